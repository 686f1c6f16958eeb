"""Bitmap fonts, so that a word is the same pixels under every version of Pillow."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache

from PIL import Image

from tablebell.screens.sprites import Sprite, blank, column, enlarged, lit_pixels, plot, sheet, sprite

ELLIPSIS = "…"

# Unicode does not take these apart into a plain letter and an accent.
PLAIN = str.maketrans(
    {"ß": "ss", "æ": "ae", "Æ": "AE", "œ": "oe", "Œ": "OE", "þ": "th", "Þ": "Th"}
    | dict(zip("øØłŁđĐðÐ\N{LATIN SMALL LETTER DOTLESS I}’–", "oOlLdDdDi'-", strict=True))
)


@dataclass(frozen=True, eq=False)
class Font:
    sheet: str
    height: int  # tails included
    styles: tuple[Callable[[Sprite], Sprite], ...] = ()
    spacing: int = 1
    capitals: bool = False

    def width(self, text: str) -> int:
        return max(sum(glyph.width + self.spacing for glyph in self.glyphs(text)) - self.spacing, 0)

    def write(self, text: str) -> Sprite:
        return _written(self, text)

    def glyphs(self, text: str) -> list[Sprite]:
        """Accents are dropped, and a letter of another script becomes a box."""
        plain = unicodedata.normalize("NFKD", text).translate(PLAIN).replace("...", ELLIPSIS)
        letters = plain.upper() if self.capitals else plain
        names = ("space" if each == " " else each for each in letters if not unicodedata.combining(each))
        return [_glyph(self, name if name in sheet(self.sheet) else "unknown") for name in names]


@cache
def _glyph(font: Font, name: str) -> Sprite:
    glyph = sprite(font.sheet, name)
    for style in font.styles:
        glyph = style(glyph)
    return glyph


@lru_cache(maxsize=256)
def _written(font: Font, text: str) -> Sprite:
    written, x = blank(font.width(text), font.height), 0
    for glyph in font.glyphs(text):
        written.paste(glyph, (x, 0))
        x += glyph.width + font.spacing
    return written


def _thicker(glyph: Sprite) -> Sprite:
    """Each stroke spreads to the right, unless that would close a gap."""
    lit = lit_pixels(glyph)
    spread = lit | {(x + 1, y) for x, y in lit if (x + 2, y) not in lit}
    return plot(glyph.width + 1, glyph.height, lambda x, y: (x, y) in spread)


def _taller(glyph: Sprite) -> Sprite:
    return glyph.resize((glyph.width, glyph.height * 2), Image.Resampling.NEAREST)


def _doubled(glyph: Sprite) -> Sprite:
    return enlarged(glyph, 2)


def _trebled(glyph: Sprite) -> Sprite:
    return enlarged(glyph, 3)


TINY = Font("tiny", 5, capitals=True)
TEXT = Font("text", 9)
BOLD = Font("text", 9, (_thicker,))
TALL = Font("text", 18, (_thicker, _taller))
BIG = Font("text", 18, (_thicker, _doubled))

# These are for numbers and commands, which have no tails.
SMALL_DIGITS = Font("text", 7, (_thicker,))
CAPITALS = Font("text", 7, (_thicker,), capitals=True)
DIGITS = Font("digits", 14, spacing=2)
HUGE_DIGITS = Font("digits", 28, (_doubled,))
GIANT_DIGITS = Font("digits", 42, (_trebled,))


def line(text: str, width: int, *fonts: Font) -> Sprite:
    """In the first of these fonts that fits, or else cut short in the last."""
    font = next((font for font in fonts if font.width(text) <= width), fonts[-1])
    return font.write(text if font.width(text) <= width else _cut_short(text, width, font))


def paragraph(text: str, width: int, height: int, *fonts: Font) -> Sprite:
    """Centred lines, in the first of these fonts that fits, or else cut short in the last."""
    for font in fonts:
        lines, most = _wrapped(text, width, font), max((height + 1) // (font.height + 1), 1)
        if len(lines) <= most and all(font.width(each) <= width for each in lines):
            break
    kept = [*lines[: most - 1], " ".join(lines[most - 1 :])] if len(lines) > most else lines
    return column([line(each, width, font) for each in kept], gap=1)


def _cut_short(text: str, width: int, font: Font) -> str:
    while text and font.width(text + ELLIPSIS) > width:
        text = text[:-1]
    return text + ELLIPSIS


def _wrapped(text: str, width: int, font: Font) -> list[str]:
    """Each sentence starts a new line."""
    lines: list[str] = []
    for word in text.split():
        if lines and not lines[-1].endswith(".") and font.width(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
