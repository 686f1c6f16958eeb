"""Crazy Circus's animals on their pedestals: red on the left, blue on the right."""

from functools import cache

from tablebell.games.circus.moves import ANIMALS, stacks
from tablebell.screens.fonts import TINY
from tablebell.screens.sprites import Sprite, blank, centred, column, row, sprite
from tablebell.table.view import say
from tablebell.words import spell

PEDESTALS = ("red", "blue")
ANIMAL = (17, 12)


@cache
def position(of: str) -> Sprite:
    return _stacks(of, [blank(*ANIMAL)] * len(PEDESTALS))


@cache
def labelled(of: str) -> Sprite:
    """Each pedestal's colour is written above it, unless an animal is in the way."""
    return _stacks(of, [centred(TINY.write(spell(say(f"pedestal.{each}"))), *ANIMAL) for each in PEDESTALS])


def move(name: str) -> Sprite:
    return sprite("circus", name)


def _stacks(of: str, headings: list[Sprite]) -> Sprite:
    columns = []
    for pedestal, stack, heading in zip(PEDESTALS, stacks(of), headings, strict=True):
        air = [heading, *[blank(*ANIMAL)] * len(ANIMALS)][: len(ANIMALS) - len(stack)]
        columns.append(column([*air, *(sprite("circus", each) for each in (*reversed(stack), pedestal))], gap=1))
    return row(columns, gap=1)
