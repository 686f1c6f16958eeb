"""Real cards on the virtual table: every tap goes through the stand-in reader and its driver."""

import pytest

from tablebell.games.circus.moves import Rules
from tablebell.virtual.stickers import virtual_decks
from tests.browser.page import PHONE, box, expect

pytestmark = pytest.mark.browser

DECKS = virtual_decks("pn532")

# A shuffle may hold no pair at all. This one leaves the deck in order, with twins on top.
LOADED_DICE = "() => { Math.random = () => 0.5; }"


def reading_box(**game):
    return box(2, "answer_ms = 0", pause_ms=0, grace_ms=0, tap_ms=0, **game) + '[reader]\nport = "virtual"\n'


def begin_enrolling(table, kind):
    table.join(1)
    table.ring(2)
    for item in ("Set up stickers", "A new deck", kind):
        table.pick(item)


def enrol_the_rest_and_deal(daemon, table, deck):
    table.page.get_by_role("button", name="Tap them all for me").click()
    table.pick("We have cards")
    table.pick("Cards with stickers")
    table.page.get_by_role("button", name=f"Tap a card of {deck}").click()
    table.page.get_by_role("button", name="No: Skip").click()
    daemon.next("started")
    return {event["uid"]: event["card"] for event in daemon.heard if event["event"] == "enrolled"}


def tap(table, left, key="t"):
    """Taps the next of the `left` cards in the stack, and gives its sticker."""
    expect(table.page.locator("#left")).to_have_text(str(left))
    expect(table.page.locator("#pad")).to_be_enabled()
    table.press(key)
    expect(table.page.locator("#left")).to_have_text(str(left - 1))
    return [each["uid"] for each in table.sent if each["verb"] == "tap"][-1]


def test_junior_is_enrolled_and_played(sit_down):
    daemon, table = sit_down(reading_box())
    table.page.evaluate(LOADED_DICE)
    deck, prompt, layout = DECKS["halli-galli-junior"], table.page.locator("#prompt"), table.layout()
    begin_enrolling(table, "Junior, 54 cards")
    expect(table.page.locator("#lesson").get_by_role("img", name="green")).to_be_visible()
    table.page.locator("#spread [aria-current=true]").click()
    expect(prompt).to_have_text("1 of 54")
    table.press("Space")
    expect(prompt).to_have_text("2 of 54")
    table.press("u")
    expect(prompt).to_have_text("1 of 54")
    assert (table.layout(), table.overflow()) == (layout, (0, 0))
    assert enrol_the_rest_and_deal(daemon, table, "Junior") == deck

    # An undone card is the next to be tapped, and a skipped seat's card stays unknown.
    first = tap(table, 54, "Space")
    assert daemon.next("card") == {"event": "card", "seat": 1, "card": deck[first]}
    table.press("u")
    assert tap(table, 54) == first
    daemon.next("card")
    table.page.get_by_role("button", name="Yes: Skip").click()
    expect(table.place(2).get_by_role("img", name="An unknown card")).to_have_text("?")
    table.press("u")
    expect(table.place(2).locator(".card")).to_have_count(0)

    laid = [first]
    for _ in range(2):
        laid.append(tap(table, 54 - len(laid)))
        assert daemon.next("card")["card"] == deck[laid[-1]]
    assert len(set(laid)) == len(laid)
    table.ring(2)
    verdict = daemon.next("verdict")
    assert (verdict["seat"], verdict["right"]) == (2, True)
    expect(prompt).to_have_text(f"Take {len(laid)} cards")
    expect(table.page.locator("#left")).to_have_text("54")
    assert table.scores() == verdict["scores"]

    table.page.get_by_role("button", name="No: Not so").click()
    overruled = daemon.next("verdict")
    assert (overruled["seat"], overruled["right"]) == (2, False)
    expect(prompt).to_have_text("Give 1 to each")
    assert table.scores() == overruled["scores"]
    assert tap(table, 54 - len(laid)) not in laid
    assert (table.layout(), table.overflow()) == (layout, (0, 0))


def test_a_circus_answer_is_tapped_on_the_pad(sit_down):
    daemon, table = sit_down(reading_box(), PHONE)
    deck, layout = DECKS["crazy-circus"], table.layout()
    begin_enrolling(table, "Crazy Circus")
    expect(table.page.locator("#lesson .card")).to_be_in_viewport(ratio=0.99)
    expect(table.page.locator(".ring")).to_be_hidden()
    assert (table.layout(), table.overflow()) == (layout, (0, 0))
    assert enrol_the_rest_and_deal(daemon, table, "Crazy Circus") == deck

    now, card = deck[tap(table, 24)], deck[tap(table, 23)]
    assert daemon.next("task") == {"event": "task", "now": now, "card": card}
    table.shows("Card 1 of 23")
    table.ring(1)
    table.shows("Seat 1 answers")
    table.sent.clear()
    chain = Rules().solve(now, card)[0]
    table.command(chain[0]).tap()
    table.page.keyboard.type("".join(command[0] for command in chain[1:]) + "y")
    assert daemon.next("answered")["chain"] == list(chain)
    assert daemon.next("verdict")["right"]
    table.has_sent(*[("tap", None)] * len(chain), ("yes", None))
    assert (table.layout(), table.overflow()) == (layout, (0, 0))


def test_there_is_no_pad_without_a_stand_in(sit_down):
    _, table = sit_down(box(2, autostart=True))
    table.press("t")
    table.press("u")
    table.has_sent(("undo", None))
    expect(table.page.locator("#pad")).to_be_hidden()
