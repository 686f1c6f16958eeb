"""A lamp for each seat, on gpiozero. Blinking runs on the judge's clock, not on a thread."""

from collections.abc import Mapping
from typing import Any

from tablebell.clock import MS, NEVER
from tablebell.table.view import Lamp, View

BLINK_NS = 250 * MS  # on, then off: twice a second


class Lamps:
    def __init__(self, factory: Any, pins: Mapping[int, int]) -> None:
        """`pins` is by seat."""
        from gpiozero import DigitalOutputDevice

        self._lamps = {seat: DigitalOutputDevice(pin, pin_factory=factory) for seat, pin in pins.items()}
        self._wanted: dict[int, Lamp] = dict.fromkeys(pins, "off")
        self._lit: set[int] = set()
        self._since_ns = 0
        self.wake_ns = NEVER

    def show(self, view: View, now_ns: int) -> None:
        wanted = {seat.number: seat.lamp for seat in view.seats if seat.number in self._lamps}
        if wanted != self._wanted:
            self._wanted, self._since_ns = wanted, now_ns
            self.wake(now_ns)

    def wake(self, now_ns: int) -> None:
        beat = (now_ns - self._since_ns) // BLINK_NS
        shining = ("on",) if beat % 2 else ("on", "blink")
        lit = {seat for seat, lamp in self._wanted.items() if lamp in shining}
        for seat in lit - self._lit:  # the winner first
            self._lamps[seat].on()
        for seat in self._lit - lit:
            self._lamps[seat].off()
        self._lit = lit
        self.wake_ns = self._since_ns + (beat + 1) * BLINK_NS if "blink" in self._wanted.values() else NEVER

    def close(self) -> None:
        for lamp in self._lamps.values():
            lamp.off()
            lamp.close()
