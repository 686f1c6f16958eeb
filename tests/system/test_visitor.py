"""A page's clock, mapped to the box's."""

from tablebell.clock import MS, SECOND
from tablebell.table.inputs import Input
from tablebell.web.visitor import LATENESS_NS, SHORTEST_PRESS_NS, Gesture, Visitor

BOX = 1000 * SECOND  # the box's clock when the page's reads 0


def synced():
    visitor = Visitor(seats=2)
    for sent_ms, delay_ms in (0, 30), (100, 1), (200, 9):
        visitor.hear(Gesture("sync", sent_ms), BOX + (sent_ms + delay_ms) * MS)
    return visitor


def test_a_press_is_timed_by_its_own_timestamp_and_the_quickest_sync():
    visitor = synced()
    assert not visitor.seats
    assert visitor.hear(Gesture("down", 5020, 5000, 2), BOX + 5040 * MS) == [Input(BOX + 5001 * MS, "down", 2)]
    assert visitor.seats == {2}


def test_a_page_cannot_claim_the_distant_past_or_the_future():
    visitor, now_ns = synced(), BOX + 5000 * MS
    assert visitor.hear(Gesture("down", 5000, 0, 1), now_ns)[0].at_ns == now_ns - LATENESS_NS
    assert visitor.hear(Gesture("down", 5000, 9999, 2), now_ns)[0].at_ns == now_ns


def test_a_sync_in_the_middle_of_a_race_does_not_move_the_clock():
    visitor = synced()
    (first,) = visitor.hear(Gesture("down", 5000, 5000, 1), BOX + 5010 * MS)
    visitor.hear(Gesture("sync", 5011), BOX + 5011 * MS)
    (second,) = visitor.hear(Gesture("down", 5012, 5000.75, 2), BOX + 5013 * MS)
    assert second.at_ns - first.at_ns == 750_000


def test_an_instant_tap_is_held_long_enough_to_ring():
    visitor = synced()
    (down,) = visitor.hear(Gesture("down", 5000, 5000, 1), BOX + 5002 * MS)
    (up,) = visitor.hear(Gesture("up", 5000, 5000, 1), BOX + 5002 * MS)
    assert up.at_ns - down.at_ns == SHORTEST_PRESS_NS


def test_seats_that_do_not_exist_are_ignored_and_a_page_that_leaves_lets_go():
    visitor = synced()
    assert visitor.hear(Gesture("down", 5000, 5000, 3), BOX + 5002 * MS) == []
    visitor.hear(Gesture("down", 5000, 5000, 1), BOX + 5002 * MS)
    assert visitor.leave(BOX + 9 * SECOND) == [Input(BOX + 9 * SECOND, "up", 1)]
