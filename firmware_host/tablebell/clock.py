"""Time is integer nanoseconds of CLOCK_MONOTONIC, in names that end in `_ns`. Nothing here reads it."""

US = 1_000
MS = 1_000_000
SECOND = 1_000_000_000

LONG_AGO = -(2**62)
NEVER = 2**62


def to_ns(ms: float) -> int:
    return round(ms * MS)


def to_ms(ns: int) -> float:
    return ns / MS
