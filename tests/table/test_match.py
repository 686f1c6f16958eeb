from itertools import pairwise

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablebell.clock import MS, NEVER, US, to_ms
from tablebell.files.scenario.lines import KEYED, NUMBERED, OF_A_SEAT
from tablebell.games.parts import COMMANDS
from tablebell.table import journal, outcomes
from tablebell.table.history import UNDO_DEPTH
from tablebell.table.inbox import Inbox
from tablebell.table.inputs import Input
from tablebell.table.view import Margin
from tests.properties import seeded
from tests.telling import Players, play, recorded

JUNIOR = "game halli-galli-junior\nseats 2\n"


@pytest.mark.parametrize(("head_start_ms", "interval_ms"), [(0, 2000), (700, 2700)])
def test_timed_cards_turn_every_two_seconds_plus_the_largest_head_start_with_jitter(head_start_ms, interval_ms):
    players = Players(f"{JUNIOR}set seat.2.head_start_ms {head_start_ms}")
    players.wait(100_000)
    times = [to_ms(at_ns) for at_ns, told in players.table.outcomes() if isinstance(told, outcomes.Card)]
    gaps = [later - earlier for earlier, later in pairwise(times)]
    assert all(abs(gap - interval_ms) <= 250 for gap in gaps)
    assert len(set(gaps)) > 30


def test_the_view_shows_nothing_of_a_press_while_a_head_start_could_still_win():
    players = Players(f"{JUNIOR}set seat.2.head_start_ms 2000\ndeck red red blue green")
    players.do("flip")
    players.do("flip")
    before = players.view
    players.press(1)
    assert players.view == before
    players.wait(1600)
    assert players.view.ring.seat == 1


def test_the_view_holds_no_covered_card_and_does_not_point_out_a_pair():
    players = Players(f"{JUNIOR}deck red red turquoise turquoise")
    players.do("flip")
    players.do("flip")
    assert b"turquoise" not in msgspec.json.encode(players.view)
    assert not any(seat.place.marked for seat in players.view.seats)
    players.press(1)
    assert all(seat.place.marked for seat in players.view.seats)


def test_a_card_waits_to_be_shown_and_no_other_follows_it():
    players = Players(f"{JUNIOR}set game.await_shown true")
    players.wait(60_000)
    assert players.view.unshown == 1
    assert players.table.wake_ns == NEVER
    players.do("shown", 1)
    assert players.view.unshown == 0


def test_the_slap_bell_shows_margins_and_keeps_the_winners_lamp_lit():
    players = Players("game bell\nseats 3")
    players.do("down", 3, then_ms=31)
    players.do("down", 1, then_ms=100)
    players.do("down", 2, then_ms=60_000)
    assert players.view.ring.behind == (Margin(1, 31), Margin(2, 131))
    assert (players.lamps, players.view.live) == (["off", "off", "on"], True)
    assert players.table.wake_ns == NEVER


def test_a_wrong_ring_blinks_its_lamp_and_has_its_own_sound():
    players = Players(f"{JUNIOR}deck red blue green pink")
    players.do("flip")
    players.press(2)
    assert players.lamps == ["off", "blink"]
    assert [(cue.name, cue.seat) for cue in players.view.sound.cues] == [("ding", 2), ("wrong", 0)]


def test_undoing_a_quiz_verdict_lets_the_table_judge_again():
    players = Players("game bell\nseats 2\nset game.lock true")
    players.press(1)
    players.do("yes")
    players.do("undo")
    players.do("no")
    assert players.told[1:] == ["right 1 scores 1 0", "undone scores 0 0", "wrong 1 scores 0 0"]


def test_undo_is_bounded():
    players = Players("game bell\nseats 1")
    for _ in range(UNDO_DEPTH + 6):
        players.press(1)
        players.do("yes", then_ms=2000)
    for _ in range(UNDO_DEPTH + 6):
        players.do("undo")
    assert players.scores == [6]


def test_the_journal_is_bounded(monkeypatch):
    monkeypatch.setattr(journal, "LIMIT", 10)
    players = Players("game bell\nseats 1\nset game.pause_ms 0")
    for _ in range(20):
        players.press(1)
    assert (len(players.table.journal.inputs), len(players.told)) == (10, 20)


def test_a_match_begun_in_the_lobby_is_recorded_from_its_deal():
    players = Players("game bell\nseats 3\nset game.autostart false\nset game.seed 5")
    players.press(3)
    players.do("down", 2)  # and never lets go
    players.do("yes")
    players.choose("The box deals")
    players.choose("Halli Galli Junior")
    players.wait_for(lambda: players.cards.count(None) == 1)
    players.do("down", 2)
    players.press(3)
    players.wait_for_scene("result")
    judged = (outcomes.Card, outcomes.Verdict, outcomes.Out, outcomes.GameOver)
    again = play(recorded(players.table))
    assert [each for each in again if isinstance(each, judged)] == [
        each for each in players.outcomes if isinstance(each, judged)
    ]


VERBS = "down down down up up free lost flip yes no undo shown pick command call page tap tap reader noreader"
happenings = st.tuples(
    st.sampled_from([0, 40 * US, 300 * US, MS, 3 * MS, 30 * MS, 400 * MS, 1700 * MS]),
    st.sampled_from(VERBS.split()),
    st.integers(1, 3),
    st.sampled_from([0, 0, 0, 0, MS, 20 * MS]),
)
headers = st.tuples(
    st.sampled_from(
        [
            "game bell",
            "game halli-galli-junior\ntag red 00000001 00000002\ntag blue 00000003",
            "game crazy-circus\ntag lion,bear/elephant 00000001\ntag lion/elephant,bear 00000002\n"
            "tag KI 00000003\nset game.rounds 1",
            "game bell\nset game.lock true",
            "game halli-galli-junior\ndeck red red red blue",
            "game crazy-circus\nset game.rounds 3\nset game.longest 1",
            'game crazy-circus\nset game.practice "tutorial"\nset seat.1.answer "scan"\nset game.answer "aloud"',
        ]
    ),
    st.sampled_from(["", "set seat.2.head_start_ms 500", "set seat.3.closure_ms 200"]),
    st.sampled_from(["", 'set menu.style "scan"\nset menu.offer true', "set game.await_shown true"]),
    st.sampled_from(["", 'set game.pace "timed"', "set game.play_to 2"]),
).map(lambda lines: "\n".join([*lines, "seats 3"]))


@seeded(300)
@given(headers, st.lists(happenings, min_size=30, max_size=120))
def test_any_mashing_at_all_replays_from_its_journal_to_the_same_outcomes(header, mashing):
    """The live table is woken whenever it asks, as by the daemon. The replay jumps from input to input."""
    players = Players(header)
    inbox, now_ns, first = Inbox(players.table), 100 * MS, players.table.journal
    for gap_ns, verb, number, late_ns in mashing:
        now_ns += gap_ns
        while inbox.wake_ns <= now_ns:
            inbox.release(inbox.wake_ns)
            view = players.view
            assert view.live or view.yes or view.no or inbox.wake_ns < NEVER, "nobody could get out of this"
        inbox.release(now_ns)
        chain = COMMANDS[number - 1 : number] if verb in KEYED else ()
        numbered = verb in OF_A_SEAT or verb in NUMBERED
        inbox.put(Input(now_ns - late_ns, verb, number * numbered, chain=chain, uid=f"{number:08}" * (verb == "tap")))
    inbox.release(now_ns + 10_000 * MS)
    if players.table.journal is first:
        assert play(recorded(players.table))[: len(players.outcomes)] == players.outcomes
