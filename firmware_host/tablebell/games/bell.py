"""The plain bell, for any game played with its own cards. The box says who was first; the players judge."""

from typing import Self

from msgspec.structs import replace

from tablebell.games.game import Game, Lesson, Place
from tablebell.settings import GameSettings


class PlainBell(Game, frozen=True):
    name = "bell"
    players = range(1, 9)

    points: dict[int, int]
    quiz: bool  # otherwise slap
    play_to: int  # 0 plays for ever
    silenced: frozenset[int] = frozenset()

    @classmethod
    def begin(cls, seats: tuple[int, ...], deck: tuple[str, ...], options: GameSettings) -> Self:
        return cls(seats, dict.fromkeys(seats, 0), quiz=options.lock, play_to=options.play_to)

    @classmethod
    def lessons(cls, options: GameSettings) -> tuple[Lesson, ...]:
        names = ("quiz.ring", "quiz.judge") if options.lock else ("slap.ring", "slap.score")
        return tuple(map(Lesson, names))

    def place(self, seat: int) -> Place:
        return Place(self.points[seat], silenced=seat in self.silenced)

    def ringers(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.seats if seat not in self.silenced)

    def locks(self) -> bool:
        return self.quiz

    def after_verdict(self, seat: int, right: bool) -> Self:
        if right:
            return replace(self, points=self.points | {seat: self.points[seat] + 1}, silenced=frozenset())
        return self._silencing(self.silenced | {seat}) if self.quiz else self

    def after_leaving(self, seat: int) -> Self:
        staying = tuple(other for other in self.seats if other != seat)
        return replace(self, seats=staying)._silencing(self.silenced)

    def is_over(self) -> bool:
        return not self.seats or 0 < self.play_to <= max(self.points.values())

    def _silencing(self, seats: frozenset[int]) -> Self:
        """When all are silenced, all come back in."""
        return replace(self, silenced=frozenset() if seats.issuperset(self.seats) else seats)
