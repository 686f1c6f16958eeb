"""A sitting is always at one stage: the lobby, a menu, a notice, a match or its result."""

from collections.abc import Callable, Collection, Mapping

from tablebell.arbiter import Press
from tablebell.clock import NEVER
from tablebell.games.game import Place
from tablebell.settings import Settings
from tablebell.table.inputs import Input
from tablebell.table.outcomes import Outcome
from tablebell.table.view import Cue, Lamp, SeatView, Sound, View

Action = Callable[[], None]


class Room:
    """What every stage shares: the settings, the time, and the way out for outcomes and sounds."""

    def __init__(self, settings: Settings, now_ns: int) -> None:
        self.settings = settings
        self.now_ns = now_ns
        self.outcomes: list[tuple[int, Outcome]] = []
        self.sound = Sound()

    @property
    def scanning(self) -> bool:
        return self.settings.menu.style == "scan"

    def tell(self, outcome: Outcome, at_ns: int = 0) -> None:
        self.outcomes.append((max(self.now_ns, at_ns), outcome))

    def play(self, *cues: Cue) -> None:
        """Cues of one instant are heard one after another. Later ones cut them short."""
        earlier = self.sound.cues if self.sound.at_ns == self.now_ns else ()
        self.sound = Sound(self.now_ns, earlier + cues)

    def seat_views(
        self,
        playing: Collection[int],
        lamps: Mapping[int, Lamp] | None = None,
        place: Callable[[int], Place] | None = None,
    ) -> tuple[SeatView, ...]:
        return tuple(
            SeatView(seat, True, (lamps or {}).get(seat, "off"), place(seat) if place else None)
            if seat in playing
            else SeatView(seat)
            for seat in self.settings.seats
        )


class Stage:
    """Hears presses, intents and its own alarm, in time order. It ignores whatever it does not override."""

    @property
    def wake_ns(self) -> int:
        return NEVER

    @property
    def pending(self) -> bool:
        """Whether a result or a pause is still to run its course."""
        return False

    def wake(self) -> None:
        pass

    def press(self, press: Press) -> None:
        pass

    def revoke(self, press: Press) -> None:
        """Edges that came very late show that it was no press after all, or began earlier."""

    def hold(self, press: Press) -> None:
        """That press has become a long hold."""

    def lose(self, seat: int, until_ns: int) -> None:
        """From now until then, this seat may have pressed unseen."""

    def intend(self, intent: Input) -> None:
        pass

    def view(self) -> View:
        raise NotImplementedError
