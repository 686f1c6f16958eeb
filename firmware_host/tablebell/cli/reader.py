"""`tablebell reader watch`"""

import json
import signal
from argparse import Namespace
from collections.abc import Iterator
from statistics import median_low
from typing import Any

from tablebell.clock import to_ms
from tablebell.devices.readers import Offline, Online, Reader, Tap
from tablebell.errors import BadInput

_SENTENCES = {
    "ready": "Ready. Tap a card, or press Ctrl-C to stop.",
    "tag": "{uid}",
    "offline": "Offline: {why}",
    "online": "Online again.",
    "polls": "The last {count} polls took {median_ms} ms at the median, and {worst_ms} ms at worst.",
}


def main(arguments: Namespace) -> int:
    reader = Reader(arguments.driver, arguments.port)
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, lambda *_: reader.stop())
    for news in _news(reader):
        print(json.dumps(news) if arguments.json else _sentence(news), flush=True)
    return 0


def _news(reader: Reader) -> Iterator[dict[str, Any]]:
    ready = False
    for event in reader.events():
        if isinstance(event, Tap):
            yield {"event": "tag", "uid": event.uid}
        elif isinstance(event, Online):
            poll = {} if event.poll_ns is None else {"poll_ms": _ms(event.poll_ns)}
            yield {"event": "online" if ready else "ready", **poll}
        elif isinstance(event, Offline):
            if not reader.has_opened:
                raise BadInput(event.why)
            if not ready:  # the port is right as far as can be known, so keep watching while the wires are mended
                yield {"event": "ready"}
            yield {"event": "offline", "why": event.why}
        ready = True
    if polls := reader.polls_ns:
        yield {"event": "polls", "count": len(polls), "median_ms": _ms(median_low(polls)), "worst_ms": _ms(max(polls))}


def _sentence(news: dict[str, Any]) -> str:
    poll = f" A poll took {news['poll_ms']} ms." if "poll_ms" in news else ""
    return _SENTENCES[news["event"]].format_map(news) + poll


def _ms(ns: int) -> float:
    return round(to_ms(ns), 2)
