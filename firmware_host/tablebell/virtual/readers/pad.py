"""What lies on a reader: a tag that rests there, and a queue of tags to tap."""

from collections import deque

from tablebell.clock import LONG_AGO, MS, NEVER

AWAY_NS = 650 * MS  # the driver's 0.5 s, and some for a driver that was late to the last read


class Pad:
    def __init__(self, reads_per_tap: int, repeats: bool) -> None:
        self._reads_per_tap, self._repeats = reads_per_tap, repeats
        self._resting: str | None = None
        self._taps: deque[str] = deque()
        self._reads = 0  # of the tap at the head of the queue
        self._read_ns: dict[str, int] = {}

    def rest(self, uid: str | None) -> None:
        self._resting = uid

    def tap(self, uid: str) -> None:
        self._taps.append(uid)

    def drop_taps(self) -> None:
        self._taps.clear()
        self._reads = 0

    @property
    def ready_ns(self) -> int:
        """When there is next a tag to read."""
        if self._taps:
            return LONG_AGO if self._reads else self._read_ns.get(self._taps[0], LONG_AGO) + AWAY_NS
        return LONG_AGO if self._resting else NEVER

    def tag(self, now_ns: int) -> str | None:
        """The one that a read would find."""
        if self.ready_ns > now_ns:
            return None
        return self._taps[0] if self._taps else self._resting

    def read(self, now_ns: int) -> str | None:
        if not (uid := self.tag(now_ns)):
            return None
        self._read_ns = {tag: at_ns for tag, at_ns in self._read_ns.items() if now_ns - at_ns < AWAY_NS}
        self._read_ns[uid] = now_ns
        if self._taps:
            self._reads = (self._reads + 1) % self._reads_per_tap
            if not self._reads:
                self._taps.popleft()
        elif not self._repeats:
            self._resting = None
        return uid
