"""The players, clockwise round the edge of the screen. The middle is left for the news.

    1 │    │ 2
    4 │    │ 3

A seat has the same corner in play, in a ring and in the result.
"""

from collections.abc import Iterator
from typing import NamedTuple

from tablebell.games.parts import Place
from tablebell.screens.badge import BADGE, LOW_BADGE, badge
from tablebell.screens.canvas import BODY, Box, Canvas, Side
from tablebell.screens.card import draw_pile, plain_card
from tablebell.screens.fonts import DIGITS, SMALL_DIGITS, TEXT, TINY, Font, line
from tablebell.screens.sprites import Sprite, column
from tablebell.table.view import View, say
from tablebell.words import duration, spell

# How far in from its side of the screen a seat reaches.
SCORE_WIDTH, PLAIN_CARD_WIDTH, PILE_WIDTH = 38, 45, 63

HEADING = DIGITS.height + 2  # a badge and a big score side by side, and a gap under them


class Spot(NamedTuple):
    seat: int
    place: Place
    box: Box
    side: Side

    @property
    def tall(self) -> bool:
        """It has its side of the screen to itself."""
        return self.box.height == BODY.height

    @property
    def low(self) -> bool:
        """It shares its side with two others or more, which leaves no room for words under a card."""
        return self.box.height <= BODY.height // 3


def draw_scores(canvas: Canvas, view: View) -> Box:
    """Returns the room left in the middle."""
    for spot in _spots(view, SCORE_WIDTH):
        roomy = spot.box.height >= HEADING + TEXT.height
        (_draw_big_score if roomy else _draw_small_score)(canvas, view, spot)
    return _middle(SCORE_WIDTH)


def draw_piles(canvas: Canvas, view: View) -> None:
    """Cards as large as they can be, which leaves no middle."""
    for spot in _spots(view, PILE_WIDTH):
        room = _draw_player(canvas, view, spot)
        draw_pile(canvas, view, spot.place, room, name_within=None if spot.low else spot.box)


def draw_cards_rung_for(canvas: Canvas, view: View) -> Box:
    """Returns the room left in the middle."""
    for spot in _spots(view, PLAIN_CARD_WIDTH):
        room = _draw_player(canvas, view, spot)
        if spot.low:
            canvas.put(plain_card(view, spot.place, room.width, room.height), room)
            continue
        font = TEXT if spot.tall else TINY
        card = plain_card(view, spot.place, room.width, room.height - font.height - 3)
        note = line(_note(view, spot), room.width, font)
        canvas.put(column([card, note], gap=2 if spot.tall else 1), room)
    return _middle(PLAIN_CARD_WIDTH)


def is_crowded(view: View) -> bool:
    """Whether the cards leave no room for each seat's margin."""
    return any(spot.low for spot in _spots(view, PLAIN_CARD_WIDTH))


def _spots(view: View, width: int) -> Iterator[Spot]:
    places = [(seat.number, seat.place) for seat in view.seats if seat.place]
    rows = max((len(places) + 1) // 2, 1)
    pitch = (BODY.height + 1) // rows
    clockwise: list[tuple[Side, int]] = [("left", 0)]
    clockwise += [("right", row) for row in range(rows)]
    clockwise += [("left", row) for row in range(rows - 1, 0, -1)]
    for (seat, place), (side, row) in zip(places, clockwise, strict=False):
        strip, _ = BODY.split(width, side)
        yield Spot(seat, place, strip.band(row * pitch, pitch - 1), side)


def _middle(seat_width: int) -> Box:
    return Box(seat_width + 1, 0, BODY.width - 2 * (seat_width + 1), BODY.height)


def _draw_big_score(canvas: Canvas, view: View, spot: Spot) -> None:
    top = (spot.box.height - HEADING - TEXT.height) // 2
    _draw_heading(canvas, view, spot, spot.box.band(top, DIGITS.height))
    note = line(_note(view, spot), spot.box.width, TEXT, TINY)
    canvas.put(note, spot.box.band(top + HEADING, TEXT.height), spot.side)


def _draw_small_score(canvas: Canvas, view: View, spot: Spot) -> None:
    outer, inner = spot.box.band((spot.box.height - BADGE) // 2, BADGE).split(BADGE, spot.side, gap=2)
    canvas.put(_badge(view, spot), outer)
    if note := _note(view, spot):
        canvas.put(line(note, inner.width, TINY), inner.band(BADGE - TINY.height, TINY.height), spot.side)
        inner = inner.band(0, SMALL_DIGITS.height)
    canvas.put(_score(spot.place, inner.width, SMALL_DIGITS, TINY), inner, spot.side)


def _draw_player(canvas: Canvas, view: View, spot: Spot) -> Box:
    """The badge and the score. Returns the room left for a card."""
    if spot.tall:
        _draw_heading(canvas, view, spot, spot.box.band(0, DIGITS.height))
        return spot.box.band(HEADING, spot.box.height - HEADING)
    outer, inner = spot.box.split(BADGE, spot.side, gap=1)
    height, gap = (LOW_BADGE, 1) if spot.low else (BADGE, 2)
    canvas.put(_badge(view, spot, height), outer.band(0, height))
    canvas.put(_score(spot.place, BADGE, SMALL_DIGITS, TINY), outer.band(height + gap, SMALL_DIGITS.height))
    return inner


def _draw_heading(canvas: Canvas, view: View, spot: Spot, box: Box) -> None:
    outer, inner = box.split(BADGE, spot.side, gap=3)
    canvas.put(_badge(view, spot), outer)
    canvas.put(_score(spot.place, inner.width, DIGITS, SMALL_DIGITS, TINY), inner, spot.side)


def _badge(view: View, spot: Spot, height: int = BADGE) -> Sprite:
    """It is lit for whoever the screen is about."""
    bot = bool(view.seats[spot.seat - 1].bot)
    if spot.place.out or spot.place.silenced:
        return badge(spot.seat, "faint", BADGE, height, bot)
    lit = spot.seat == view.ring.seat if view.ring else spot.place.turn or spot.seat in view.winners
    return badge(spot.seat, "lit" if lit else "plain", BADGE, height, bot)


def _score(place: Place, width: int, *fonts: Font) -> Sprite:
    if place.out:
        return line(spell(say("seat.out")), width, SMALL_DIGITS, TINY)
    return line(str(place.score), width, *fonts)


def _note(view: View, spot: Spot) -> str:
    if spot.place.silenced:
        return spell(say("seat.silenced"))
    if view.ring is None:
        return ""
    if spot.seat in view.ring.tied:
        return spell(say("seat.tied"))
    return next((duration(margin.ms) for margin in view.ring.behind if margin.seat == spot.seat), "")
