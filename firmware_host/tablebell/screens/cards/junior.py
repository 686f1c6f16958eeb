"""Halli Galli Junior's cards: a clown, beside the symbol that stands for its colour.

The symbol is solid and the clown an outline, so that a pair of symbols is what the eye finds first.
"""

from functools import cache

from tablebell.games.junior import SAD
from tablebell.screens.sprites import Sprite, enlarged, row, sprite

# Largest first: a sheet of art, how many times to enlarge it, and the gap between clown and symbol.
SIZES = (("junior-small", 2, 3), ("junior-medium", 1, 2), ("junior-small", 1, 1))


@cache
def picture(face: str, width: int, height: int) -> Sprite:
    """The largest that fits."""
    names = ("sad" if face.startswith(SAD) else "happy", face.removeprefix(SAD))
    for sheet, times, gap in SIZES:
        clown, symbol = parts = [sprite(sheet, name) for name in names]
        if (clown.width + symbol.width) * times + gap <= width and clown.height * times <= height:
            break
    return row([enlarged(part, times) if times > 1 else part for part in parts], gap)
