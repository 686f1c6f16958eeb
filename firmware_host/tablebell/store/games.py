"""The last few games, each as a scenario that replays to the same result."""

import logging
from collections.abc import Sequence
from pathlib import Path

from tablebell.files.scenario.lines import input_line
from tablebell.store.atomic import write_whole
from tablebell.table.inputs import Input
from tablebell.table.journal import LIMIT

log = logging.getLogger(__name__)

KEPT = 20
PATTERN = "game-" + "[0-9]" * 6 + ".scenario"


class GameFolder:
    """Gathers a match in memory, and writes it when it ends, to spare the SD card."""

    def __init__(self, state_dir: Path) -> None:
        self._folder = state_dir / "games"
        self._number = 0
        self._header: Sequence[str] = ()
        self._inputs: list[Input] = []
        self._until_ns = 0
        self._path: Path | None = None
        self._failed = False

    def add(self, number: int, header: Sequence[str], inputs: Sequence[Input], until_ns: int) -> None:
        if number != self._number:
            self.save()
            self._number, self._header, self._inputs, self._until_ns, self._path = number, header, [], 0, None
        self._inputs += inputs
        self._until_ns = max(self._until_ns, until_ns)

    def save(self) -> None:
        """A disk that is full or read-only never stops play."""
        if not self._inputs:
            return
        lines = [*self._header, *map(input_line, self._inputs)]
        if len(self._inputs) >= LIMIT:
            lines.append("# The record is full. Play went on.")
        elif self._until_ns > self._inputs[-1].at_ns:
            lines.append(input_line(Input(self._until_ns, "wait")))
        try:
            self._write("\n".join(lines) + "\n")
        except OSError as error:
            if not self._failed:
                log.warning("games are not being recorded in %s: %s", self._folder, error.strerror)
            self._failed = True

    def _write(self, text: str) -> None:
        if self._path is None:  # numbered, not dated: a Pi without a network does not know the date
            earlier = sorted(self._folder.glob(PATTERN))
            last = int(earlier[-1].stem.removeprefix("game-")) if earlier else 0
            self._path = self._folder / f"game-{last + 1:06}.scenario"
        write_whole(self._path, text)
        for old in sorted(self._folder.glob(PATTERN))[:-KEPT]:
            old.unlink()
