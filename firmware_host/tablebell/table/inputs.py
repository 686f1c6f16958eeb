"""Everything that can happen to a table. Each is also one line of a scenario."""

from typing import Literal, NamedTuple

Verb = Literal[
    "down",  # an edge on bell `number`
    "up",
    "held",  # a level read from bell `number`
    "free",
    "flip",  # the next card is due
    "shown",  # an output has shown the card with this `number`
    "yes",
    "no",
    "undo",
    "pick",  # item `number` of the menu, from 1
    "wait",  # nothing but time
]


class Input(NamedTuple):
    at_ns: int  # when it reached the table
    verb: Verb
    number: int = 0
    late_ns: int = 0  # how long before that it happened

    @property
    def stamp_ns(self) -> int:
        return self.at_ns - self.late_ns
