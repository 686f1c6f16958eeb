"""What a page is sent: the view with its messages spelt, its notes, and the OLED's picture."""

from base64 import b64encode

import msgspec
from PIL.Image import Image

from tablebell.table.view import Message, View
from tablebell.tunes import tune
from tablebell.words import card_name, spell


def page_state(view: View, picture: Image) -> str:
    """`oled` is 128 by 64 bits in base64, a row at a time, with the leftmost pixel in a byte's top bit."""
    faces = {*view.cards, *(seat.place.card for seat in view.seats if seat.place and seat.place.card)}
    state = {
        "view": _spelt(view),
        "names": {face: card_name(face, view.renamed) for face in sorted(faces)},
        "reading": view.reading,
        "sound": {"id": str(view.sound.at_ns), "notes": tune(view.sound.cues)},
        "oled": b64encode(picture.tobytes()).decode(),
    }
    return msgspec.json.encode(state).decode()


def _spelt(value: object) -> object:
    if isinstance(value, Message):
        return spell(value)
    if isinstance(value, msgspec.Struct):
        return {name: _spelt(field) for name, field in msgspec.structs.asdict(value).items()}
    return [_spelt(each) for each in value] if isinstance(value, tuple) else value
