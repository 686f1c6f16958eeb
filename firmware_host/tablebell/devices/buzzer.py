"""The buzzer, on gpiozero. Tunes run on the judge's clock, not on a thread.

A passive buzzer is given a square wave at each note's pitch. An active one makes its own, and plays only
the rhythm.
"""

from collections import deque
from typing import Any

from tablebell.clock import MS, NEVER
from tablebell.settings import BuzzerSettings
from tablebell.table.view import Sound, View
from tablebell.tunes import Note, tune


class Buzzer:
    def __init__(self, factory: Any, settings: BuzzerSettings) -> None:
        from gpiozero import DigitalOutputDevice, PWMOutputDevice

        self._passive = settings.kind == "passive"
        self._device = (PWMOutputDevice if self._passive else DigitalOutputDevice)(settings.pin, pin_factory=factory)
        self._heard = Sound()
        self._notes: deque[Note] = deque()
        self._sound(0)
        self.wake_ns = NEVER

    def show(self, view: View, now_ns: int) -> None:
        if view.sound != self._heard:
            self._heard, self._notes = view.sound, deque(tune(view.sound.cues))
            self.wake(now_ns)

    def wake(self, now_ns: int) -> None:
        note = self._notes.popleft() if self._notes else None
        self.wake_ns = now_ns + note.ms * MS if note else NEVER
        self._sound(note.hz if note else 0)

    def close(self) -> None:
        self._sound(0)
        self._device.close()

    def _sound(self, hz: int) -> None:
        if not self._passive:
            self._device.value = bool(hz)
        elif hz:
            self._device.frequency = hz
            self._device.value = 0.5
        else:  # the wave is made in software, which keeps a core awake even at a duty of nothing
            self._device.frequency = None
            self._device.pin.state = False  # not `value`, which is a float, and RPi.GPIO refuses those
