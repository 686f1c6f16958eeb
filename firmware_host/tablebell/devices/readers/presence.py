"""Reads to presentations. Each tag is followed by itself, so two that answer in turn are one presentation each."""

from tablebell.clock import MS
from tablebell.devices.readers.events import Reread, Tap

GONE_NS = 500 * MS
MOST_TAGS = 256  # far more than a real reader can report in GONE_NS


class Presence:
    def __init__(self) -> None:
        self._tags: dict[str, tuple[int, int]] = {}  # when last read, and how many times; the stalest first

    def __len__(self) -> int:
        return len(self._tags)

    def read(self, uid: str, at_ns: int) -> Tap | Reread | None:
        tags = self._tags
        last_ns, reads = tags.pop(uid, (at_ns, 0))
        if len(tags) == MOST_TAGS:
            del tags[next(iter(tags))]
        if not reads or at_ns - last_ns >= GONE_NS:
            tags[uid] = at_ns, 1
            return Tap(uid, at_ns)
        tags[uid] = at_ns, reads + 1
        return Reread(uid, at_ns) if reads == 1 else None
