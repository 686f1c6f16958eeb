"""What a reader reports. These are tuples, so tell them apart by type: a Tap equals a Reread of the same fields."""

from typing import NamedTuple


class Tap(NamedTuple):
    """A presentation's first read."""

    uid: str  # upper-case hex
    at_ns: int


class Reread(NamedTuple):
    """A presentation's second read. An ID-12LA reads a tag only once, and so gives none."""

    uid: str
    at_ns: int


class Online(NamedTuple):
    """The reader is armed: at the start, and after each outage."""

    poll_ns: int | None = None  # from a poll to its answer, on a reader that is polled


class Offline(NamedTuple):
    """An outage has begun."""

    why: str  # the cause and the mend


Event = Tap | Reread | Online | Offline
