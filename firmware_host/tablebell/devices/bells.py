"""Buttons, on gpiod: the only route to the timestamp that the kernel takes in the interrupt itself.

All the lines are in one request, with both edges. Kernel debounce stays off, because it stamps the end
of the bounce.
"""

from collections.abc import Collection, Iterator
from pathlib import Path
from select import select
from typing import NamedTuple

from tablebell.errors import BadInput

BUFFER = 1024  # the most that the kernel allows


class Edge(NamedTuple):
    pin: int
    closed: bool
    at_ns: int


class Bells:
    def __init__(self, chip: Path, pins: Collection[int]) -> None:
        import gpiod
        from gpiod import line

        wiring = gpiod.LineSettings(
            direction=line.Direction.INPUT,
            bias=line.Bias.PULL_UP,
            active_low=True,
            edge_detection=line.Edge.BOTH,
            event_clock=line.Clock.MONOTONIC,
        )
        self._pins = tuple(pins)
        self._closing, self._closed = gpiod.EdgeEvent.Type.RISING_EDGE, line.Value.ACTIVE
        try:
            self._request = gpiod.request_lines(
                str(chip), {self._pins: wiring}, consumer="tablebell", event_buffer_size=BUFFER
            )
        except OSError as error:
            mend = "Check that nothing else uses them, and that they can raise interrupts."
            raise BadInput(f"cannot watch pins {self._pins} of {chip}: {error.strerror}. {mend}") from None

    def fileno(self) -> int:
        return self._request.fd

    def edges(self) -> Iterator[Edge]:
        """All that the kernel has queued. One read takes the whole buffer."""
        if select([self], [], [], 0)[0]:
            for event in self._request.read_edge_events(BUFFER):
                yield Edge(event.line_offset, event.event_type is self._closing, event.timestamp_ns)

    def levels(self) -> dict[int, bool]:
        """Whether each switch is closed now."""
        values = self._request.get_values(self._pins)
        return {pin: value is self._closed for pin, value in zip(self._pins, values, strict=True)}

    def close(self) -> None:
        self._request.release()
