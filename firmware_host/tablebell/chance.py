"""Randomness with no state: the same seed and the same question always give the same answer.

Only `Random.random` is used, because it is the one sequence that Python promises never to change.
"""

from collections.abc import Iterable
from random import Random


def chance(seed: int, question: str) -> float:
    """An even draw from 0 up to, but not including, 1."""
    return Random(f"{seed}/{question}").random()


def shuffled(seed: int, cards: Iterable[str]) -> tuple[str, ...]:
    dice = Random(f"{seed}/shuffle")
    return tuple(sorted(cards, key=lambda _: dice.random()))
