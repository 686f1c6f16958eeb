"""The other ways to read a bell: `python -m bench.peers NAME CHIP`.

Each prints what `tablebell run --json` would, lights the winner's lamp, ignores the bells for the pause, and
runs at the same real-time priority as Tablebell's judge.
"""

import json
import os
import select
import signal
import sys
import time
from collections.abc import Callable
from functools import partial
from threading import Thread
from typing import Any

import gpiod
from gpiod.line import Bias, Direction, Edge, Value

from bench.races import PAUSE_MS
from tablebell.arbiter import Timing
from tablebell.clock import MS, NEVER, SECOND, to_ns
from tablebell.daemon.lines.buttons import LATENESS_NS
from tablebell.daemon.priority import PRIORITY
from tablebell.settings import GameSettings

BELLS = dict(enumerate((16, 17, 22, 23, 24, 25, 26, 27), start=1))
LAMPS = dict(enumerate((4, 5, 6, 9, 10, 11, 12, 13), start=1))
SEAT_OF = {pin: seat for seat, pin in BELLS.items()}

health = {"event": "health", "merged_edges": 0}


def say(event: dict[str, Any]) -> None:
    os.write(1, f"{json.dumps(event)}\n".encode())


class Bell:
    """The first call wins."""

    def __init__(self, light: Callable[[int, bool], None]) -> None:
        self._light, self._lit, self.opens_ns = light, 0, 0

    def ring(self, seat: int, at_ns: int) -> None:
        if at_ns >= self.opens_ns:
            self._light(seat, True)
            if self._lit not in (0, seat):
                self._light(self._lit, False)
            self._lit, self.opens_ns = seat, at_ns + PAUSE_MS * MS
            say({"event": "ring", "seat": seat, "at_ms": at_ns / MS, "tied": []})


def with_gpiozero(chip: str, bounce_time: float | None) -> None:
    from gpiozero import LED, Button
    from gpiozero.pins.lgpio import LGPIOFactory

    factory = LGPIOFactory(chip=int(chip.removeprefix("gpiochip")))
    lamps = {seat: LED(pin, pin_factory=factory) for seat, pin in LAMPS.items()}
    bell = Bell(lambda seat, lit: lamps[seat].on() if lit else lamps[seat].off())
    buttons = [Button(pin, bounce_time=bounce_time, pin_factory=factory) for pin in BELLS.values()]
    for button in buttons:
        button.when_pressed = lambda pressed: bell.ring(SEAT_OF[pressed.pin._number], time.monotonic_ns())
    say({"event": "ready"})
    while True:
        signal.pause()


def _gpiod(chip: str, edges: Edge) -> tuple[gpiod.LineRequest, Bell]:
    wiring = gpiod.LineSettings(Direction.INPUT, edges, Bias.PULL_UP, active_low=True)
    bells = gpiod.request_lines(f"/dev/{chip}", {tuple(BELLS.values()): wiring}, event_buffer_size=1024)
    lamps = gpiod.request_lines(f"/dev/{chip}", {tuple(LAMPS.values()): gpiod.LineSettings(Direction.OUTPUT)})
    say({"event": "ready"})
    return bells, Bell(lambda seat, lit: lamps.set_value(LAMPS[seat], Value(lit)))


def polling(chip: str) -> None:
    bells, bell = _gpiod(chip, Edge.NONE)
    before = bells.get_values()
    while True:
        time.sleep((MS - time.monotonic_ns() % MS) / SECOND)
        now = bells.get_values()
        if now != before:
            for seat, was, level in zip(BELLS, before, now, strict=True):
                if level is Value.ACTIVE and was is Value.INACTIVE:
                    bell.ring(seat, time.monotonic_ns())
        before = now


def floor(chip: str) -> None:
    """The least that a fair reader can do: the earliest contact wins, once it has stayed closed."""
    bells, bell = _gpiod(chip, Edge.BOTH)
    timing, dead_heat_ns = Timing(), to_ns(GameSettings().dead_heat_ms)
    contacts: dict[int, int] = {}
    closed_since: dict[int, int] = {}
    received, due_ns = 0, NEVER
    while True:
        timeout = None if due_ns == NEVER else max(0, due_ns + LATENESS_NS - time.monotonic_ns()) / SECOND
        select.select([bells.fd], [], [], timeout)
        final_ns = time.monotonic_ns() - LATENESS_NS
        for event in bells.read_edge_events(1024) if bells.wait_edge_events(0) else ():
            received += 1
            health["merged_edges"] = event.global_seqno - received
            pin, at_ns = event.line_offset, event.timestamp_ns
            if event.event_type is event.Type.RISING_EDGE and at_ns >= bell.opens_ns:
                contacts.setdefault(pin, at_ns)
                closed_since[pin] = at_ns
            elif at_ns - closed_since.get(pin, at_ns) < timing.closure_ns:
                closed_since.pop(pin, None)
        due_ns = NEVER
        for pin in sorted(contacts, key=contacts.__getitem__):
            if pin in closed_since:
                due_ns = max(closed_since[pin] + timing.closure_ns, contacts[pin] + dead_heat_ns)
            else:
                due_ns = contacts[pin] + timing.bounce_ns
            if due_ns > final_ns:
                break
            due_ns = NEVER
            if pin in closed_since:
                bell.ring(SEAT_OF[pin], contacts[pin])
                contacts, closed_since = {}, {}
                break
            del contacts[pin]


PEERS: dict[str, Callable[[str], None]] = {
    "floor": floor,
    "gpiozero-debounced": partial(with_gpiozero, bounce_time=0.01),
    "gpiozero-raw": partial(with_gpiozero, bounce_time=None),
    "polling": polling,
}


def answer_signals() -> None:
    """On a thread, because Python can miss a signal that comes just before it blocks."""
    while signal.sigwait([signal.SIGUSR1]):
        say(health)


if __name__ == "__main__":
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1])
    os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(PRIORITY))
    Thread(target=answer_signals, daemon=True).start()
    PEERS[sys.argv[1]](sys.argv[2])
