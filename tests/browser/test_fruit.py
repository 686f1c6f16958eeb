"""The fruit game's cards."""

from itertools import pairwise

import pytest

from tests.browser.page import PHONE, box, expect

pytestmark = pytest.mark.browser


def test_six_players_can_count_the_fruit_on_a_phone(sit_down):
    tops = ["2-banana", "4-strawberry", "1-lime", "5-plum", "3-banana", "1-plum"]
    options = {"shuffle": False, "pace": "self", "grace_ms": 0, "pause_ms": 60_000}
    daemon, table = sit_down(box(6, name="halli-galli", autostart=True, deck=tops * 2, **options), PHONE)
    for _ in tops:
        table.turn_card()
    assert list(table.top_cards().values()) == [face.replace("-", " ") for face in tops]
    assert [table.place(seat).locator(".pip").count() for seat in range(1, 7)] == [2, 4, 1, 5, 3, 1]

    piles = [table.place(seat).locator(".open").bounding_box() for seat in range(1, 7)]
    assert all(left["x"] + left["width"] <= right["x"] for left, right in pairwise(piles))
    assert min(pile["width"] for pile in piles) >= 45
    assert table.overflow() == (0, 0)

    table.bell(6).tap()
    assert daemon.next("verdict")["right"]
    expect(table.page.locator(".mark:visible")).to_have_count(2)
