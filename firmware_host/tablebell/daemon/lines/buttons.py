"""The box's own buttons, as a source of inputs for the table."""

import logging

from tablebell.arbiter import Arbiter, Timing
from tablebell.clock import MS, NEVER
from tablebell.daemon.lines.chatter import Chatter
from tablebell.daemon.lines.ledger import Ledger
from tablebell.daemon.lines.levels import PATIENCE_NS, Levels
from tablebell.devices.bells import Bells, Edge
from tablebell.settings import Settings
from tablebell.table.inputs import Input, tell_arbiter

log = logging.getLogger(__name__)

# The kernel stamps an edge at once, but queues it from a thread.
LATENESS_NS = MS // 2


class Buttons:
    """A bell's edges go to the table raw. The other buttons bounce too, so they get an arbiter of their own."""

    def __init__(self, bells: Bells, settings: Settings) -> None:
        self._bells = bells
        self._seats = {seat.bell: number for number, seat in settings.seats.items()}
        self._keys = {pin: _intent(key) for key, pin in settings.buttons.pins.items()}
        self._key_presses = Arbiter(dict.fromkeys(self._keys, Timing()))
        self._levels, self._chatter = Levels(), Chatter()
        self._unwatched: set[int] = set()
        self._drained_ns = 0
        self.ledger = Ledger(bells.pins)
        self.lateness_ns = LATENESS_NS
        self.wake_ns = 0

    def readers(self) -> list[Bells]:
        return [self._bells]

    def drain(self, now_ns: int) -> list[Input]:
        inputs = []
        for event in self._read_pins(now_ns):
            if event.number in self._seats:
                inputs.append(Input(event.at_ns, event.verb, self._seats[event.number], for_ns=event.for_ns))
            else:
                tell_arbiter(self._key_presses, event)
        keys_ns = NEVER
        if self._keys:
            presses = self._key_presses.advance(now_ns - LATENESS_NS)
            inputs += [self._keys[pin]._replace(at_ns=at_ns) for at_ns, pin in presses]
            keys_ns = self._key_presses.wake_ns + LATENESS_NS
        self.lateness_ns = PATIENCE_NS if self._levels.waiting else LATENESS_NS
        self.wake_ns = min(keys_ns, self._levels.wake_ns, self._chatter.wake_ns)
        return inputs

    def _read_pins(self, now_ns: int) -> list[Input]:
        """Inputs that are numbered by pin."""
        edges = self._bells.edges()
        events = self._take(edges) if edges else []
        if self._chatter.wake_ns <= now_ns:
            self._chatter.wake(now_ns)
        if self._chatter.aside.keys() != self._unwatched:
            self._unwatched = set(self._chatter.aside)
            self._bells.watch_all_but(self._unwatched)
        levels = self._bells.levels()
        for pin in (*self._chatter.aside, *self._chatter.on_trial):
            del levels[pin]
        self._drained_ns = now_ns
        return events + self._levels.compare(levels, now_ns)

    def _take(self, edges: list[Edge]) -> list[Input]:
        events = []
        for edge in edges:
            was_in_play = self._chatter.in_play(edge.pin)
            self._chatter.count(edge.pin, edge.at_ns)
            if self._chatter.in_play(edge.pin):
                self._levels.saw(edge)
                events.append(Input(edge.at_ns, "down" if edge.closed else "up", edge.pin))
            elif was_in_play:
                log.warning("pin %d is chattering, and is set aside until it is calm. Check its wires.", edge.pin)
                self._levels.forget(edge.pin)
                events.append(Input(edge.at_ns, "aside", edge.pin))
        for pin in filter(self._chatter.in_play, sorted(self.ledger.enter(edges))):
            if all(edge.pin != pin for edge in edges):
                self._levels.forget(pin)
            events.append(Input(self._drained_ns, "lost", pin, for_ns=max(0, edges[0].at_ns - self._drained_ns)))
        return events


def _intent(key: str) -> Input:
    if key in ("yes", "no"):
        return Input(0, "yes" if key == "yes" else "no")
    return Input(0, "command", chain=(key.upper(),))
