"""The strip along the bottom: what No does on the left, what Yes does on the right, and a hint between."""

from tablebell.screens.canvas import FOOT, Canvas
from tablebell.screens.fonts import TINY
from tablebell.screens.sprites import Sprite, icon, row
from tablebell.table.view import Message, View
from tablebell.words import spell


def draw_keys(canvas: Canvas, view: View) -> None:
    if view.no:
        canvas.put(row([icon("no"), label(view.no)], gap=2), FOOT, "left")
    if view.yes:
        canvas.put(row([icon("yes"), label(view.yes)], gap=2), FOOT, "right")


def draw_warning(canvas: Canvas, view: View) -> None:
    """It takes the place of the hint."""
    if view.warning:
        canvas.clear(FOOT)
        draw_hint(canvas, label(view.warning))


def draw_hint(canvas: Canvas, hint: Sprite) -> None:
    canvas.put(hint, FOOT)


def label(message: Message) -> Sprite:
    return TINY.write(spell(message))
