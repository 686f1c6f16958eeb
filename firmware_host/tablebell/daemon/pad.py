"""The presenter's card reader. It runs on a thread of the second process, so it can never delay a bell."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from threading import Thread
from time import monotonic_ns

from tablebell.devices.readers import Offline, Online, Reader, Reread, Tap
from tablebell.settings import ReaderSettings
from tablebell.table.inputs import Input

log = logging.getLogger(__name__)


@contextmanager
def pad(settings: ReaderSettings, tell: Callable[[list[Input]], None]) -> Iterator[Callable[[str], None] | None]:
    """Reads until the block ends. For a stand-in, it gives the way to tap a card on it."""
    loop = asyncio.get_running_loop()
    with ExitStack() as stack:
        port, tap = settings.port, None
        if port == "virtual":
            from tablebell.virtual.readers import StandIn

            stand_in = stack.enter_context(StandIn(settings.driver))
            port, tap = stand_in.port, stand_in.tap
        reader = Reader(settings.driver, port)

        def read() -> None:
            for event in read_inputs(reader.events()):
                loop.call_soon_threadsafe(tell, [event])

        thread = Thread(target=read, daemon=True)
        thread.start()
        stack.callback(thread.join, 1)
        stack.callback(reader.stop)
        yield tap


def read_inputs(events: Iterator[Tap | Reread | Online | Offline]) -> Iterator[Input]:
    for event in events:
        if isinstance(event, Tap | Reread):
            yield Input(event.at_ns, "tap" if isinstance(event, Tap) else "reread", uid=event.uid)
        elif isinstance(event, Offline):
            log.warning("%s", event.why)
            yield Input(monotonic_ns(), "noreader")
        else:
            yield Input(monotonic_ns(), "reader")
