"""Press to join."""

from collections.abc import Callable

from tablebell.arbiter import Press
from tablebell.clock import NEVER, SECOND, to_ns
from tablebell.table.inputs import Input
from tablebell.table.outcomes import Joined
from tablebell.table.stage import Room, Stage
from tablebell.table.view import Cue, View, say


class Lobby(Stage):
    """Goes on by itself once nobody has joined for a while, so joining costs one press and no more."""

    def __init__(self, room: Room, fewest: int, then: Callable[[tuple[int, ...]], None]) -> None:
        self._room, self._fewest, self._then = room, fewest, then
        self._joined: set[int] = set()
        self._closes_ns = NEVER

    @property
    def wake_ns(self) -> int:
        """At each whole second of the countdown."""
        return NEVER if self._closes_ns == NEVER else self._closes_ns - (self._seconds_left() - 1) * SECOND

    def wake(self) -> None:
        if self._room.now_ns >= self._closes_ns:
            self._close()

    def press(self, press: Press) -> None:
        if press.seat in self._room.bots:
            return
        self._room.play(Cue("join", press.seat))
        if press.seat in self._joined:
            return
        self._joined.add(press.seat)
        self._room.tell(Joined(press.seat))
        if len(self._joined) >= self._fewest:
            wait_ns = to_ns(self._room.settings.menu.join_ms)
            everyone = len(self._joined | self._room.bots) == len(self._room.settings.seat)
            self._closes_ns = self._room.now_ns + (min(wait_ns, SECOND) if everyone else wait_ns)

    def intend(self, intent: Input) -> None:
        if intent.verb == "yes" and self._closes_ns != NEVER:
            self._close()
        elif intent.verb == "no":
            self._joined.clear()
            self._closes_ns = NEVER

    def view(self) -> View:
        seats = self._room.seat_views(self._joined, dict.fromkeys(self._joined, "on"))
        if not self._joined:
            return View("lobby", say("lobby.welcome"), seats, say("lobby.join"))
        if self._closes_ns == NEVER:
            return View("lobby", say("lobby.more"), seats, say("lobby.join"), no=say("key.clear"))
        detail = say("lobby.countdown", seconds=self._seconds_left())
        return View("lobby", say("lobby.more"), seats, detail, yes=say("key.start"), no=say("key.clear"))

    def _seconds_left(self) -> int:
        return -((self._room.now_ns - self._closes_ns) // SECOND)

    def _close(self) -> None:
        self._then(tuple(sorted(self._joined)))
