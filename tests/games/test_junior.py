from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablebell.games.junior import Junior
from tablebell.games.parts import UNKNOWN
from tablebell.settings import GameSettings, Settings
from tests.properties import seeded


def options(**changes):
    return GameSettings(name=Junior.name, **changes)


def deal(cards, seats=(1, 2, 3), **changes):
    return Junior.begin(seats, tuple(cards.split()), Settings(options(**changes)))


@pytest.mark.parametrize(("deck", "colours", "happy"), [(None, 9, 5), ("nine-colours", 9, 5), ("eight-colours", 8, 6)])
def test_the_decks_that_were_sold(deck, colours, happy):
    counts = Counter(Junior.deck(options(deck=deck)))
    assert [count for card, count in counts.items() if card.startswith("sad-")] == [1] * colours
    assert [count for card, count in counts.items() if not card.startswith("sad-")] == [happy] * colours


def test_a_deck_of_ones_own_is_shuffled_by_the_seed():
    own = ("red", "red", "blue", "blue", "green", "sad-green")
    orders = {Junior.deck(options(deck=own, seed=seed)) for seed in range(20)}
    assert len(orders) > 10
    assert all(sorted(order) == sorted(own) for order in orders)
    assert Junior.deck(options(deck=own, seed=3)) == Junior.deck(options(deck=own, seed=3))


def test_two_of_four_players_get_one_card_more():
    game = Junior.begin((1, 2, 3, 4), Junior.deck(options()), Settings(options()))
    assert [game.place(seat).score for seat in game.seats] == [14, 14, 13, 13]


def test_the_winner_takes_their_own_pile_first_then_clockwise_each_as_it_was_laid():
    game = deal("pink blue green red yellow red lilac brown orange")
    for _ in range(6):
        game = game.after_turn()
    won = game.after_verdict(2, right=True)
    assert won.covered[2] == ("brown", "blue", "yellow", "green", "red", "pink", "red")
    assert won.turn == 2


def test_a_penalty_comes_off_the_top_and_goes_underneath_clockwise():
    paid = deal("pink blue green red yellow lilac").after_turn().after_verdict(3, right=False)
    assert paid.covered == {1: ("red", "green"), 2: ("blue", "yellow", "lilac"), 3: ()}


def test_a_seat_that_is_out_is_paid_nothing():
    game = deal("pink blue green red yellow lilac", first_seat=2).after_turn().after_verdict(3, right=False)
    game = game.after_turn()
    assert game.out == {3}
    assert [game.after_verdict(1, right=False).place(seat).score for seat in (1, 2, 3)] == [1, 3, 0]


def test_a_covered_pile_may_be_only_a_count():
    game = Junior.begin((1, 2), (UNKNOWN,) * 6, Settings(options())).after_turn("red").after_turn("red")
    assert game.ring_is_right()
    assert [game.after_verdict(1, right=True).place(seat).score for seat in (1, 2)] == [4, 2]


def test_someone_who_leaves_has_their_cards_dealt_round_and_starts_no_last_round():
    game = deal("red red green pink yellow lilac").after_turn().after_turn().after_leaving(3)
    assert game.covered == {1: ("pink", "green"), 2: ("yellow", "lilac")}
    assert game.turn == 1
    assert not game.after_verdict(1, right=True).is_over()


@seeded(150)
@given(st.integers(2, 4), st.integers(1, 54), st.integers(0, 999), st.lists(st.integers(0, 99), max_size=200))
def test_no_card_is_ever_lost_or_made(players, size, seed, moves):
    deck = Junior.deck(options(seed=seed))[:size]
    game = Junior.begin(tuple(range(1, players + 1)), deck, Settings(options()))
    for move in moves:
        if move == 99:
            game = game.after_leaving(game.seats[seed % len(game.seats)])
        elif move < 30 and game.ringers():
            game = game.after_verdict(game.ringers()[move % len(game.ringers())], game.ring_is_right())
        else:
            game = game.after_turn()
        piles = [*game.covered.values(), *game.open.values()]
        assert Counter(card for pile in piles for card in pile) == Counter(deck)
        if game.is_over():
            break
    assert sum(map(game.final_score, game.seats)) == size


def test_the_last_round_goes_on_when_whoever_is_out_leaves():
    game = deal("red red green pink blue", first_seat=3).after_turn().after_turn().after_turn().after_turn()
    assert game.out == {3}
    assert game.after_leaving(3).after_verdict(1, right=True).is_over()
