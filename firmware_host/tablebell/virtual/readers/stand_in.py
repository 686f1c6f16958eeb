"""A reader on a pty. Its thread alone touches the pty and the model, and sleeps while there is nothing to say."""

import os
import re
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from select import select
from tempfile import TemporaryDirectory
from threading import Event, Lock, Thread
from time import monotonic_ns, sleep
from typing import Self

from tablebell.clock import NEVER, SECOND
from tablebell.virtual.readers.cable import Cable
from tablebell.virtual.readers.chip import Chip
from tablebell.virtual.readers.faults import Faults
from tablebell.virtual.readers.pad import Pad
from tablebell.virtual.readers.talker import Talker

UID_SIZES = {"pn532": (4, 7, 10), "rdm6300": (5,), "id12": (5,)}  # in bytes
BETWEEN_PIECES_S = 0.0002


class StandIn:
    """`with StandIn("pn532") as stand_in:` gives a `port` for the driver. Any thread may call any method.

    As on a real RDM6300 or ID-12LA, what is read before the driver has opened the port is lost.
    """

    def __init__(self, driver: str) -> None:
        self._driver, self._uid_sizes = driver, UID_SIZES[driver]
        self._pad = Pad(1, repeats=False) if driver == "id12" else Pad(2, repeats=True)
        self._model = self._new_model()
        self._faults = Faults()
        self._messages = 0
        self._folder = TemporaryDirectory(prefix="tablebell-")
        self.port = str(Path(self._folder.name, driver))
        self._cable: Cable | None = Cable(Path(self.port))
        self._jobs: deque[tuple[Callable[[], None], Event]] = deque()
        self._woken, self._alarm = os.pipe()
        os.set_blocking(self._alarm, False)
        self._closed, self._closing = False, Lock()
        self._thread = Thread(target=self._run, name="reader stand-in", daemon=True)
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def present(self, uid: str) -> None:
        """Lays a tag on the reader, in the place of any other."""
        uid = self._checked(uid)
        self._post(lambda: self._pad.rest(uid))

    def remove(self) -> None:
        self._post(lambda: self._pad.rest(None))

    def tap(self, uid: str) -> None:
        """Queues one presentation, and returns at once. An unplugged reader misses it."""
        uid = self._checked(uid)
        self._post(lambda: self._pad.tap(uid) if self._cable else None)

    def unplug(self) -> None:
        self._post(self._unplug).wait()

    def plug_in(self) -> None:
        self._post(self._plug_in).wait()

    def brown_out(self) -> None:
        """The reader restarts, but its port stays."""
        self._post(self._restart).wait()

    def misbehave(self, faults: Faults) -> None:
        """Until the next call. `Faults()` mends them all."""
        self._post(lambda: setattr(self, "_faults", faults)).wait()

    def close(self) -> None:
        with self._closing:
            if self._closed:
                return
            self._closed = True
            os.close(self._alarm)
        self._thread.join()
        self._unplug()
        os.close(self._woken)
        self._folder.cleanup()

    def _checked(self, uid: str) -> str:
        if not re.fullmatch(r"([0-9A-Fa-f]{2})+", uid) or len(uid) // 2 not in self._uid_sizes:
            sizes = " or ".join(map(str, self._uid_sizes))
            raise ValueError(f"{uid!r} is not a UID for {self._driver}, which takes {sizes} bytes in hex")
        return uid.upper()

    def _post(self, job: Callable[[], None]) -> Event:
        done = Event()
        with self._closing, suppress(BlockingIOError):  # a full pipe wakes the thread just as well
            if self._closed:
                done.set()
            else:
                self._jobs.append((job, done))
                os.write(self._alarm, b"!")
        return done

    def _run(self) -> None:
        while True:
            watched = [self._woken, self._cable.descriptor] if self._cable else [self._woken]
            wake_ns = self._model.wake_ns if self._cable else NEVER
            wait_s = None if wake_ns == NEVER else max(wake_ns - monotonic_ns(), 0) / SECOND
            closed = self._woken in select(watched, [], [], wait_s)[0] and not os.read(self._woken, 4096)
            while self._jobs:
                job, done = self._jobs.popleft()
                try:
                    job()
                finally:
                    done.set()
            if closed:
                return
            if self._cable:
                self._speak(self._cable)

    def _speak(self, cable: Cable) -> None:
        for message in self._model.step(cable.read(), monotonic_ns(), self._faults):
            self._messages += 1
            for piece in self._faults.spoil(message, self._messages):
                cable.write(piece)
                if self._faults.split:
                    sleep(BETWEEN_PIECES_S)

    def _new_model(self) -> Chip | Talker:
        if self._driver == "pn532":
            return Chip(self._pad)
        return Talker(self._pad, b"\r\n" if self._driver == "id12" else b"")

    def _restart(self) -> None:
        self._model = self._new_model()

    def _unplug(self) -> None:
        if self._cable:
            self._cable.close()
        self._cable = None
        self._pad.drop_taps()

    def _plug_in(self) -> None:
        if not self._cable:
            self._restart()
            self._cable = Cable(Path(self.port))
