"""Halli Galli's cards: the count beside one fruit. From across a table, digits add up faster than tiny pips."""

from functools import cache

from tablebell.games.fruit import read_card
from tablebell.screens.fonts import DIGITS, HUGE_DIGITS
from tablebell.screens.sprites import Sprite, enlarged, row, sprite


@cache
def picture(face: str, width: int, height: int) -> Sprite:
    """The largest that fits."""
    count, name = read_card(face)
    fruit = sprite("fruit", name)
    sizes = ((HUGE_DIGITS, enlarged(fruit, 2), 4), (DIGITS, enlarged(fruit, 2), 2), (DIGITS, fruit, 2))
    pictures = [row([font.write(str(count)), shape], gap) for font, shape, gap in sizes]
    return next((each for each in pictures if each.width <= width and each.height <= height), pictures[-1])
