from itertools import combinations, pairwise

import pytest
from msgspec.structs import replace

from tablebell.games import GAMES
from tablebell.screens import draw
from tablebell.screens.boards import BOARDS
from tablebell.screens.cards import PICTURES
from tablebell.screens.fonts import TINY
from tablebell.screens.sprites import lit_pixels
from tests.screens.views import JUNIOR, junior

ROOMS = {"large": (55, 32), "medium": (41, 20), "small": (27, 16)}


def least_difference(cards, room):
    """The pixels that tell the most alike two apart, as a share of the room."""
    lit = [lit_pixels(PICTURES[JUNIOR](card, *room)) for card in cards]
    return min(len(one ^ other) for one, other in combinations(lit, 2)) / (room[0] * room[1])


def test_every_game_with_cards_has_pictures():
    assert {*PICTURES, *BOARDS} == {name for name, game in GAMES.items() if game.decks}


@pytest.mark.parametrize("room", ROOMS.values(), ids=ROOMS)
def test_all_eighteen_cards_differ_plainly(room):
    assert len(GAMES[JUNIOR].faces()) == 18
    assert least_difference(GAMES[JUNIOR].faces(), room) > 0.05


def test_two_players_get_bigger_cards_than_four():
    def square(seats):
        """The lit pixels that the square has and the ring has not."""
        red, orange = (lit_pixels(draw(junior(seats, card).turn(1).view())) for card in ("red", "orange"))
        return len(red - orange)

    assert square(2) > 1.3 * square(4)


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_a_card_that_lands_on_its_twin_moves_the_edge_of_the_pile(seats):
    view = junior(seats, "pink").turn(1).view()
    first, *others = view.seats
    piles = [replace(first, place=replace(first.place, open_cards=count)) for count in range(1, 6)]
    pictures = [draw(replace(view, seats=(pile, *others))).tobytes() for pile in piles]
    assert all(before != after for before, after in pairwise(pictures))


@pytest.mark.parametrize("seats", [2, 4])
@pytest.mark.parametrize("name", ["W" * 12, "розовый", "桃色", "وردي", "ß" * 12, "ﷺ" * 12, "a_1 ½", "\u0301", ""])
def test_an_odd_name_stays_in_its_place(seats, name, flaws):
    view = junior(seats, "pink sad-pink " * 2, colours={"pink": name}).turn(seats).view()
    assert [flaw for flaw in flaws(view) if not flaw.endswith("is cut short")] == []


def test_an_ordinary_name_of_twelve_letters_is_shown_whole(flaws):
    assert flaws(junior(4, "pink sad-pink", colours={"pink": "Mango orange"}).turn(2).view()) == []


@pytest.mark.parametrize(("name", "plain"), [("grün", "grun"), ("żółty", "zolty"), ("weiß", "weiss")])
def test_accents_are_folded(name, plain):
    assert TINY.write(name).tobytes() == TINY.write(plain).tobytes()
