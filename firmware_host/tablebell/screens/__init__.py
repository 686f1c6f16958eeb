"""A view to a 128x64 picture."""

from PIL import Image

from tablebell.screens.canvas import BODY, Canvas
from tablebell.screens.fonts import TALL, TEXT, paragraph
from tablebell.table.view import View
from tablebell.words import spell


def draw(view: View) -> Image.Image:
    canvas = Canvas()
    canvas.put(paragraph(spell(view.title), BODY.width, BODY.height, TALL, TEXT), BODY)
    return canvas.image
