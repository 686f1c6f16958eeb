"""What the cards of every game share: an edge, a name, and the pile beneath."""

from collections.abc import Mapping

from PIL import ImageChops

from tablebell.games.parts import Place
from tablebell.screens.canvas import Box, Canvas, Side
from tablebell.screens.cards import PICTURES
from tablebell.screens.fonts import BOLD, TINY, line
from tablebell.screens.sprites import Sprite, centred, frame, slab
from tablebell.table.view import View
from tablebell.words import card_name

CORNER = 2
PILE_EDGE = 2  # kept free on each side of a pile's top card
NAME_DROP = 2  # a name sits astride the bottom edge, and hangs this far below it
SIDES: tuple[Side, Side] = ("right", "left")


def plain_card(view: View, place: Place, width: int, height: int) -> Sprite:
    """Without its name. A reason to ring is picked out dark on light."""
    if place.card is None:
        return _faceless(place, width, height)
    picture = PICTURES[view.game](place.card, width - 4, height - 3)
    edge = (slab if place.marked else frame)(width, height, CORNER)
    return ImageChops.logical_xor(centred(picture, width, height), edge)


def draw_pile(canvas: Canvas, view: View, place: Place, box: Box, name_within: Box | None) -> None:
    """The top card. The card beneath peeps out on alternate sides, so even a twin is seen to land."""
    card = Box(box.x + PILE_EDGE, box.y, box.width - 2 * PILE_EDGE, box.height - (NAME_DROP if name_within else 0))
    if place.card is None:
        canvas.put(_faceless(place, card.width, card.height), card)
        return
    canvas.put(frame(card.width, card.height, CORNER), card)
    inside = card.band(2, box.height - (TINY.height + 3 if name_within else 4))
    canvas.put(PICTURES[view.game](place.card, inside.width - 4, inside.height), inside)
    if place.open_cards > 1:
        canvas.put(slab(1, inside.height - 2, 0), box.band(2, inside.height), SIDES[place.open_cards % 2])
    if name_within:
        _draw_name(canvas, view, place.card, box, name_within)


def _faceless(place: Place, width: int, height: int) -> Sprite:
    """An empty place, or a real card that the box has not read or may not yet show."""
    if not place.open_cards:
        return frame(width, height, CORNER, dotted=True)
    return ImageChops.logical_or(centred(BOLD.write("?"), width, height), frame(width, height, CORNER))


def _draw_name(canvas: Canvas, view: View, face: str, box: Box, name_within: Box) -> None:
    name = _name(face, view.renamed, name_within.width - 2)
    width = min(name.width + 4, name_within.width)
    x = min(max(box.x + (box.width - width) // 2, name_within.x), name_within.x + name_within.width - width)
    label = Box(x, box.y + box.height - name.height, width, name.height)
    canvas.clear(label)
    canvas.put(name, label)


def _name(face: str, renamed: Mapping[str, str], width: int) -> Sprite:
    """Where the whole name is too long, its last part tells most."""
    name = card_name(face, renamed)
    if TINY.width(name) > width:
        name = card_name(face.rpartition("-")[2], renamed)
    return line(name, width, TINY)
