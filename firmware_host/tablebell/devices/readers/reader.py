"""The loop that joins a port to a protocol, and opens the port again after any fault."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing
from select import select
from threading import RLock
from time import monotonic_ns

from tablebell.clock import NEVER, SECOND
from tablebell.devices.readers.events import Event, Offline, Online
from tablebell.devices.readers.listener import Listener
from tablebell.devices.readers.pn532 import Pn532
from tablebell.devices.readers.port import Fault, Port
from tablebell.devices.readers.presence import Presence
from tablebell.devices.readers.talk import Talk
from tablebell.errors import BadInput, quoted, suggest

_TALKS: dict[str, Callable[[], Talk]] = {"pn532": Pn532, "rdm6300": Listener, "id12": Listener}
DRIVERS = tuple(_TALKS)

REOPEN_S = 0.25
POLLS_KEPT = 100


class Reader:
    """`for event in Reader("pn532", "/dev/ttyUSB0").events():` blocks, so give it a thread of its own."""

    def __init__(self, driver: str, port: str) -> None:
        if driver not in _TALKS:
            raise BadInput(f"there is no reader driver {quoted(driver)}. {suggest(driver, DRIVERS)}")
        self.has_opened = False  # whether the port ever has, even if nothing answered
        self.polls_ns: deque[int] = deque(maxlen=POLLS_KEPT)  # how long the latest polls took
        self._new_talk, self._path = _TALKS[driver], port
        self._presence = Presence()
        self._stopped = self._offline = False
        self._alarm: int | None = None  # the end of a pipe that `stop` writes to
        self._alarm_lock = RLock()  # re-entrant, since a signal handler may call `stop`

    def events(self) -> Iterator[Event]:
        """Ends after `stop`, and never raises for a fault of the device."""
        woken, self._alarm = os.pipe()
        try:
            while not self._stopped:
                talk = self._new_talk()
                try:
                    with closing(Port(self._path, talk.baud)) as port:
                        self.has_opened = True
                        yield from self._converse(port, talk, woken)
                except Fault as fault:
                    if not self._offline:
                        self._offline = True
                        yield Offline(str(fault))
                    select([woken], [], [], REOPEN_S)
        finally:
            with self._alarm_lock:
                alarm, self._alarm = self._alarm, None
                os.close(alarm)
            os.close(woken)

    def stop(self) -> None:
        """From any thread, or a signal handler."""
        with self._alarm_lock:
            already, self._stopped = self._stopped, True
            if self._alarm is not None and not already:
                os.write(self._alarm, b"!")

    def _converse(self, port: Port, talk: Talk, woken: int) -> Iterator[Event]:
        watched = port.descriptor, woken
        online = talk.armed
        if online:
            yield self._came_online(talk)
        while not self._stopped:
            wait_s = None if talk.wake_ns == NEVER else max(talk.wake_ns - monotonic_ns(), 0) / SECOND
            readable = select(watched, (), (), wait_s)[0]
            now_ns = monotonic_ns()
            uids = talk.hear(port.read(), now_ns) if port.descriptor in readable else ()
            if not online and talk.armed:
                online = True
                yield self._came_online(talk)
            for uid in uids:
                if event := self._presence.read(uid, now_ns):
                    yield event
            if talk.poll_ns is not None:
                self.polls_ns.append(talk.poll_ns)
                talk.poll_ns = None
            if talk.wake_ns <= now_ns:
                port.write(talk.wake(monotonic_ns()))
            if talk.given_up:
                mend = "Check that its switches are set to HSU, that it has power, and that TX and RX are crossed."
                raise Fault(f"no PN532 answers on {port.name}. {mend}")

    def _came_online(self, talk: Talk) -> Online:
        self._offline = False
        return Online(talk.poll_ns)
