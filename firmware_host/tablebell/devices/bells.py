"""Buttons, on gpiod: the only route to the timestamp that the kernel takes in the interrupt itself.

All the lines are in one request, with both edges. Kernel debounce stays off, because it stamps the end
of the bounce. However a switch is wired, "closed" here means that its button is pressed.
"""

from collections.abc import Collection, Mapping
from pathlib import Path
from select import POLLIN, poll
from typing import TYPE_CHECKING, NamedTuple

from tablebell.errors import BadInput
from tablebell.settings import Wiring

if TYPE_CHECKING:
    from gpiod import LineSettings

BUFFER = 1024  # the most that the kernel allows. When it is full, the oldest edge is dropped.


class Edge(NamedTuple):
    pin: int
    closed: bool
    at_ns: int
    number: int  # counts the interrupts of every line
    number_on_line: int  # counts the edges queued for this one


class Bells:
    def __init__(self, chip: Path, wiring: Mapping[int, Wiring]) -> None:
        """`wiring` is by pin."""
        import gpiod

        self.pins = tuple(wiring)
        self._wiring = wiring
        self._closing, self._closed = gpiod.EdgeEvent.Type.RISING_EDGE, gpiod.line.Value.ACTIVE
        try:
            self._request = gpiod.request_lines(
                str(chip),
                {pin: _line(wiring[pin], watched=True, set_pull=True) for pin in wiring},
                consumer="tablebell",
                event_buffer_size=BUFFER,
            )
        except OSError as error:
            mend = "Check that nothing else uses them, and that they can raise interrupts."
            raise BadInput(f"cannot watch pins {self.pins} of {chip}: {error.strerror}. {mend}") from None
        self._descriptor = self._request.fd
        self._queued = poll()
        self._queued.register(self._descriptor, POLLIN)

    def fileno(self) -> int:
        return self._descriptor

    def edges(self) -> list[Edge]:
        """All that the kernel has queued. One read takes the whole buffer."""
        if not self._queued.poll(0):
            return []
        return [
            Edge(e.line_offset, e.event_type is self._closing, e.timestamp_ns, e.global_seqno, e.line_seqno)
            for e in self._request.read_edge_events(BUFFER)
        ]

    def levels(self) -> dict[int, bool]:
        """Whether each switch is closed now."""
        return {pin: value is self._closed for pin, value in zip(self.pins, self._request.get_values(), strict=True)}

    def watch_all_but(self, pins: Collection[int]) -> None:
        """Turns edge detection off for these. The kernel leaves the other lines' interrupts as they are."""
        self._request.reconfigure_lines({pin: _line(self._wiring[pin], pin not in pins) for pin in self.pins})

    def close(self) -> None:
        self._request.release()


def _line(wiring: Wiring, watched: bool, set_pull: bool = False) -> "LineSettings":
    from gpiod import LineSettings, line

    to_ground = wiring.closes_to == "ground"
    pull = (line.Bias.PULL_UP if to_ground else line.Bias.PULL_DOWN) if wiring.pull else line.Bias.DISABLED
    return LineSettings(
        direction=line.Direction.INPUT,
        bias=pull if set_pull else line.Bias.AS_IS,
        active_low=to_ground != wiring.normally_closed,
        edge_detection=line.Edge.BOTH if watched else line.Edge.NONE,
        event_clock=line.Clock.MONOTONIC,
    )
