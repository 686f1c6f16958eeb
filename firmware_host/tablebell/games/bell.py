"""The plain bell, for any game played with its own cards. The box says who was first; the players judge."""

from typing import Self

from tablebell.games.claims import ClaimGame
from tablebell.games.parts import Choice, Lesson
from tablebell.settings import GameSettings, Settings


class PlainBell(ClaimGame, frozen=True):
    name = "bell"
    players = range(1, 9)

    quiz: bool  # otherwise slap
    play_to: int  # 0 plays for ever

    @classmethod
    def choices(cls, players: int) -> tuple[Choice, ...]:
        return Choice("game.slap", {"lock": False}), Choice("game.quiz", {"lock": True})

    @classmethod
    def lessons(cls, options: GameSettings) -> tuple[Lesson, ...]:
        names = ("quiz.ring", "quiz.judge") if options.lock else ("slap.ring", "slap.score")
        return tuple(map(Lesson, names))

    @classmethod
    def begin(cls, seats: tuple[int, ...], deck: tuple[str, ...], settings: Settings) -> Self:
        return cls(seats, dict.fromkeys(seats, 0), frozenset(), settings.game.lock, settings.game.play_to)

    def locks(self) -> bool:
        return self.quiz

    def is_over(self) -> bool:
        return 0 < self.play_to <= max(self.points.values())
