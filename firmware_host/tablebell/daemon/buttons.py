"""The box's own buttons, as a source of inputs for the table."""

from tablebell.arbiter import Arbiter, Timing
from tablebell.clock import MS
from tablebell.devices.bells import Bells
from tablebell.settings import Settings
from tablebell.table.inputs import Input, Verb


def button_pins(settings: Settings) -> list[int]:
    pins = [*(seat.bell for seat in settings.seat), settings.buttons.yes, settings.buttons.no]
    return [pin for pin in pins if pin is not None]


class Buttons:
    """A bell's edges go to the table raw. Yes and No bounce too, so they get an arbiter of their own."""

    # The kernel stamps an edge at once, but queues it from a thread.
    lateness_ns = MS // 2

    def __init__(self, bells: Bells, settings: Settings) -> None:
        self._bells = bells
        self._seats = {seat.bell: number for number, seat in settings.seats.items()}
        keys: dict[int | None, Verb] = {settings.buttons.yes: "yes", settings.buttons.no: "no"}
        self._keys = {pin: verb for pin, verb in keys.items() if pin is not None}
        self._key_presses = Arbiter(dict.fromkeys(self._keys, Timing()))

    def readers(self) -> list[Bells]:
        return [self._bells]

    @property
    def wake_ns(self) -> int:
        return self._key_presses.wake_ns + self.lateness_ns

    def held_at_start(self, now_ns: int) -> list[Input]:
        inputs = []
        for pin, closed in self._bells.levels().items():
            if pin in self._keys:
                self._key_presses.level(pin, closed, now_ns)
            elif closed:
                inputs.append(Input(now_ns, "held", self._seats[pin]))
        return inputs

    def drain(self, now_ns: int) -> list[Input]:
        inputs = []
        for pin, closed, at_ns in self._bells.edges():
            if pin in self._keys:
                self._key_presses.edge(pin, closed, at_ns)
            else:
                inputs.append(Input(at_ns, "down" if closed else "up", self._seats[pin]))
        presses = self._key_presses.advance(now_ns - self.lateness_ns)
        return inputs + [Input(at_ns, self._keys[pin]) for at_ns, pin in presses]
