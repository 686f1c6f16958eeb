"""A seat's number, drawn as its button. Scores are bare numbers, so the two are never confused."""

from functools import cache
from typing import Literal

from PIL import ImageChops

from tablebell.screens.fonts import DIGITS, SMALL_DIGITS
from tablebell.screens.sprites import Sprite, centred, frame, slab

BADGE = 13

Look = Literal["lit", "plain", "faint"]


@cache
def badge(seat: int, look: Look, width: int = BADGE, height: int = BADGE) -> Sprite:
    font = DIGITS if height > BADGE and look != "faint" else SMALL_DIGITS
    radius = (width - 1) // 2
    rim = slab(width, height, radius) if look == "lit" else frame(width, height, radius, look == "faint")
    return ImageChops.logical_xor(centred(font.write(str(seat)), width, height), rim)
