"""What the table needs from a game.

A game is an immutable value: the state of play. A move returns the next state, so undo is an earlier one.
A game knows nothing of time, buttons or who was quicker. It is told who rang, and whether that was right.
"""

from collections.abc import Mapping
from typing import ClassVar, Self

from msgspec import Struct

from tablebell.settings import GameSettings


class Lesson(Struct, frozen=True):
    """One screen of how to play: the name of its message, and some cards to go with it."""

    message: str
    cards: tuple[str, ...] = ()


class Place(Struct, frozen=True):
    """What everyone can see in front of one seat."""

    score: int
    card: str | None = None  # the top of the open pile
    open_cards: int = 0
    marked: bool = False  # this card is a reason to ring
    turn: bool = False  # the next card is this seat's
    out: bool = False
    silenced: bool = False


class Game(Struct, frozen=True):
    name: ClassVar[str]
    players: ClassVar[range]
    decks: ClassVar[Mapping[str, tuple[str, ...]]] = {}  # by name, the default first; none if it has no cards

    seats: tuple[int, ...]  # who plays, clockwise

    @classmethod
    def begin(cls, seats: tuple[int, ...], deck: tuple[str, ...], options: GameSettings) -> Self:
        raise NotImplementedError

    @classmethod
    def lessons(cls, options: GameSettings) -> tuple[Lesson, ...]:
        raise NotImplementedError

    def place(self, seat: int) -> Place:
        raise NotImplementedError

    def ringers(self) -> tuple[int, ...]:
        """The seats whose press counts now."""
        raise NotImplementedError

    def ring_is_right(self) -> bool | None:
        """Whether a ring would be right now. None makes it a claim, which the players judge."""
        return None

    def locks(self) -> bool:
        """Whether a claim holds up play until it is judged."""
        return False

    def after_verdict(self, seat: int, right: bool) -> Self:
        raise NotImplementedError

    def after_turn(self, face: str | None = None) -> Self:
        """The next card is due. `face` says what it is, for a pile of which only the count is known."""
        raise NotImplementedError

    def after_leaving(self, seat: int) -> Self:
        raise NotImplementedError

    def is_over(self) -> bool:
        raise NotImplementedError

    def final_score(self, seat: int) -> int:
        return self.place(seat).score
