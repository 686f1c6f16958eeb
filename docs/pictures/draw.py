"""Redraws the pictures in this folder from the product itself: `make pictures`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageOps

from tests.browser.page import LAPTOP, TablePage, box, chromium
from tests.daemon import Daemon

HERE = Path(__file__).parent
GOLDEN = HERE.parents[1] / "tests/screens/golden"


def table_in_play():
    deck = ["yellow", "sad-blue", "pink", "yellow", *["green"] * 50]
    settings = box(name="halli-galli-junior", autostart=True, deck=deck, shuffle=False, pace="self")
    with (
        TemporaryDirectory() as folder,
        Daemon(folder, settings, "--virtual", "--port", "0") as daemon,
        chromium() as browser,
    ):
        table = TablePage(browser, daemon.url, **LAPTOP, reduced_motion="reduce")
        for _ in range(4):
            table.turn_card()
        table.ring(3)
        table.ring(1)
        table.until(lambda: table.states[-1]["view"]["detail"])
        table.shows_the_picture_sent()
        table.page.screenshot(path=HERE / "table.png")


def screens(name, *goldens):
    """A strip of OLED pictures, enlarged."""
    strip = Image.new("RGB", (len(goldens) * 284, 156), "white")
    for index, golden in enumerate(goldens):
        glass = Image.open(GOLDEN / f"{golden}.png").convert("L").resize((256, 128), Image.Resampling.NEAREST)
        strip.paste(ImageOps.expand(ImageOps.colorize(glass, "black", "#cfefff"), 10), (index * 284 + 4, 4))
    strip.save(HERE / f"{name}.png", optimize=True)


if __name__ == "__main__":
    table_in_play()
    screens("sitting", "lobby-countdown", "menu-cards", "lesson-junior-1")
    screens("circus", "circus-two", "circus-answer-keyed", "circus-show-impossible")
    screens("fruit", "fruit-two", "fruit-six", "fruit-two-right")
    screens("real", "enrol-junior", "real-tapped", "real-take")
    screens("junior", "junior-four", "junior-two-right", "result-junior")
