"""What the loop needs from a protocol. A protocol is pure: it is told the time, and says when to wake it."""

from collections.abc import Sequence
from typing import Protocol


class Talk(Protocol):
    baud: int
    wake_ns: int
    armed: bool  # the reader is known to work, as far as its protocol can show
    given_up: bool
    poll_ns: int | None  # how long the last answered poll took, until the loop takes it

    def hear(self, data: bytes, now_ns: int) -> Sequence[str]:
        """The UIDs that these bytes complete."""

    def wake(self, now_ns: int) -> bytes:
        """What to send."""
