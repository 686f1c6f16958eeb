import pytest
from PIL import ImageChops

from tablebell.screens import draw, fonts
from tablebell.screens.canvas import HEIGHT, WIDTH, Canvas


@pytest.fixture
def flaws(monkeypatch):
    """Draws a view, and lists whatever was cut short, spilt out of its box or landed on something else."""
    found = []
    put, cut_short = Canvas.put, fonts._cut_short

    def checked_put(canvas, picture, box, side="centre"):
        alone = Canvas()
        put(alone, picture, box, side)
        if picture.width > box.width or picture.height > box.height:
            found.append(f"{picture.size} spills out of {box}")
        if alone.image.histogram()[0] != WIDTH * HEIGHT - sum(picture.histogram()[1:]):
            found.append(f"{box} runs off the screen")
        if ImageChops.logical_and(alone.image, canvas.image).getbbox():
            found.append(f"{box} overlaps something")
        put(canvas, picture, box, side)

    def noted_cut(text, width, font):
        found.append(f"{text} is cut short")
        return cut_short(text, width, font)

    def flaws_in(view):
        found.clear()
        draw(view)
        return list(found)

    monkeypatch.setattr(Canvas, "put", checked_put)
    monkeypatch.setattr(fonts, "_cut_short", noted_cut)
    return flaws_in
