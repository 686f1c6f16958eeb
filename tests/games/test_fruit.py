from collections import Counter

import pytest

from tablebell.games.fruit import FRUITS, Fruit
from tablebell.settings import GameSettings


def test_the_deck():
    counts = Counter(Fruit.deck(GameSettings()))
    assert counts.total() == 56
    assert all([counts[f"{n}-{fruit}"] for n in range(1, 6)] == [5, 3, 3, 2, 1] for fruit in FRUITS)


@pytest.mark.parametrize(
    ("tops", "seats"),
    [
        ("5-lime", {1}),
        ("2-plum 4-lime 3-plum", {1, 3}),
        ("1-banana 1-banana 1-banana 1-banana 1-banana 2-lime", {1, 2, 3, 4, 5}),
        ("5-lime 1-lime", set()),
        ("2-plum 3-lime", set()),
    ],
)
def test_exactly_five_of_one_fruit(tops, seats):
    assert Fruit.reasons_to_ring(dict(enumerate(tops.split(), start=1))) == seats
