"""A program under test, as a child process that speaks `tablebell run --json`."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from select import select
from time import monotonic
from typing import Any

Event = dict[str, Any]

ROOT = Path(__file__).parents[1]
TABLEBELL = str(Path(sys.executable).with_name("tablebell"))
PATIENCE_S = 120


class Reader:
    def __init__(self, command: Sequence[str], folder: Path) -> None:
        environment = os.environ | {"PYTHONPATH": str(ROOT)}
        started = monotonic()
        self.process = subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE, bufsize=0)
        self._unread = b""
        self._events: list[Event] = []
        self.ready = self.expect("ready")
        self.start_s = monotonic() - started

    def wait_for(self, name: str, patience_s: float) -> Event | None:
        assert self.process.stdout
        deadline = monotonic() + patience_s
        while not (found := [event for event in self._events if event["event"] == name]):
            if not select([self.process.stdout], [], [], max(0, deadline - monotonic()))[0]:
                return None
            if not (data := self.process.stdout.read(65_536)):
                raise RuntimeError(f"{self.process.args!r} has ended")
            *lines, self._unread = (self._unread + data).split(b"\n")
            self._events += map(json.loads, lines)
        return found[0]

    def expect(self, name: str) -> Event:
        if event := self.wait_for(name, PATIENCE_S):
            return event
        raise RuntimeError(f"{self.process.args!r} never said {name}")

    def report(self) -> tuple[list[Event], Event]:
        """Its rings since the last report, and its health. It answers only when it has caught up."""
        self.process.send_signal(signal.SIGUSR1)
        health = self.expect("health")
        events, self._events = self._events, []
        return [event for event in events if event["event"] == "ring"], health

    def close(self) -> None:
        self.process.terminate()
        self.process.send_signal(signal.SIGCONT)
        self.process.communicate()
