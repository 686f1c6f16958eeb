from itertools import combinations

import pytest

from tablebell.games import GAMES
from tablebell.games.fruit import FRUITS
from tablebell.screens.cards import PICTURES
from tablebell.screens.sprites import lit_pixels, sprite
from tests.screens.views import FRUIT, fruit


def test_the_fruits_differ_in_a_quarter_of_their_pixels():
    shapes = [lit_pixels(sprite("fruit", name)) for name in FRUITS]
    assert min(len(one ^ other) for one, other in combinations(shapes, 2)) > 13 * 13 / 4


@pytest.mark.parametrize("room", [(55, 32), (41, 26), (27, 14)])
def test_all_twenty_cards_differ(room):
    assert len({PICTURES[FRUIT](face, *room).tobytes() for face in GAMES[FRUIT].faces()}) == 20


@pytest.mark.parametrize("seats", range(2, 7))
def test_every_fruit_fits_any_table(seats, flaws):
    for face in GAMES[FRUIT].faces():
        players = fruit(seats, f"{face} " * 12).turn(2 * seats)
        assert flaws(players.view()) == []
        assert flaws(players.race({seat: 100 * (seats - seat) for seat in range(1, seats + 1)}).view()) == []
