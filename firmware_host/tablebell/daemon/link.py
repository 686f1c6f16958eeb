"""The judge's end of the line to the presenter: starting it, feeding it, hearing it, and replacing it."""

import logging
import socket
import subprocess
import sys
from contextlib import suppress
from select import select

from msgspec import json
from msgspec.structs import replace

from tablebell.clock import NEVER, SECOND
from tablebell.daemon.outlet import Outlet
from tablebell.daemon.wire import Frame, News, Record, Setup, line
from tablebell.files.scenario.header import header_lines
from tablebell.table.inputs import Input
from tablebell.table.journal import Journal
from tablebell.table.shelf import Deck, Shelf
from tablebell.table.table import Table
from tablebell.table.view import View

log = logging.getLogger(__name__)

RESTART_NS = 1 * SECOND  # doubles while presenters keep dying young
LONGEST_RESTART_NS = 32 * SECOND
GOODBYE_S = 10  # long enough for a presenter that is still starting, on a slow Pi
INPUTS_A_FRAME = 500  # so that catching a new presenter up never holds up a race


class Link:
    def __init__(self, setup: Setup, shelf: Shelf) -> None:
        self._setup = setup
        self._loaded_decks, self._sent_decks = dict(shelf.decks), dict(shelf.decks)
        self._decoder = json.Decoder(News)
        self._process: subprocess.Popen[bytes] | None = None
        self._socket: socket.socket | None = None
        self._restart_ns = RESTART_NS
        self._journal: Journal | None = None
        self._matches = 0
        self._on_page: set[int] = set()
        self._started_ns = 0
        self._unread = b""
        self._sent_view: View | None = None
        self._sent_inputs: int | None = None  # None until the header has gone
        self.outlet: Outlet | None = None
        self.lateness_ns = 0
        self.wake_ns = 0  # when to start a presenter

    def readers(self) -> list[socket.socket]:
        return [self._socket] if self._socket else []

    def drain(self, now_ns: int) -> list[Input]:
        if self._socket is None:
            if now_ns >= self.wake_ns:
                self._start(now_ns)
            return []
        if not select([self._socket], [], [], 0)[0]:
            return []
        try:
            data = self._socket.recv(65_536)
        except OSError:
            data = b""
        if not data:
            self._bury(now_ns)
            return self._seat_pages(set(), now_ns)
        *lines, self._unread = (self._unread + data).split(b"\n")
        inputs = []
        for news in map(self._decoder.decode, lines):
            inputs += self._seat_pages(news.on_page, min([now_ns, *(event.at_ns for event in news.inputs)]))
            inputs += news.inputs
            self.lateness_ns = news.lateness_ns
        return inputs

    def send(self, view: View, table: Table) -> None:
        """A presenter that is behind skips straight to the latest view."""
        if self.outlet is None:
            return
        self.outlet.flush()
        while not self.outlet.behind and (view is not self._sent_view or self._unsent_inputs() >= INPUTS_A_FRAME):
            self._sent_view = view
            self.outlet.write(line(Frame(view, self._records(table), self._decks(table))))

    def close(self, table: Table) -> None:
        """The presenter takes the end of the line as its sign to store the game, clear the OLED and go."""
        if self._socket and self.outlet:
            self.outlet.write(line(Frame(table.view(), self._records(table, most=None), self._decks(table))))
            self.outlet.flush(patience_s=GOODBYE_S)
            # Only half is closed. Closing it all, with its news unread, would reset the line and lose that frame.
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_WR)
        if self._process:
            try:
                self._process.wait(GOODBYE_S)
            except subprocess.TimeoutExpired:
                self._process.kill()
                self._process.wait()
        if self._socket:
            self._socket.close()

    def _seat_pages(self, on_page: set[int], at_ns: int) -> list[Input]:
        before, self._on_page = self._on_page, on_page
        return [Input(at_ns, "page" if seat in on_page else "nopage", seat) for seat in sorted(before ^ on_page)]

    def _start(self, now_ns: int) -> None:
        if self._process:
            self._process.poll()
        self._started_ns, self.wake_ns = now_ns, NEVER
        self._socket, theirs = socket.socketpair()
        with theirs:
            try:
                self._process = subprocess.Popen(
                    [sys.executable, "-P", "-m", "tablebell.daemon.presenter"],
                    stdin=theirs.fileno(),
                    stdout=subprocess.DEVNULL,
                    pass_fds=[] if self._setup.listener is None else [self._setup.listener],
                    process_group=0,  # Ctrl-C is for the judge, which then says goodbye
                )
            except OSError as error:  # its end of the line closes, so the next drain tries again
                log.warning("cannot start the presenter: %s", error)
        self._socket.setblocking(False)
        self._unread = b""
        self._sent_view = self._sent_inputs = None
        self._sent_decks = self._loaded_decks
        self.outlet = Outlet(self._socket.fileno())
        self.outlet.write(line(self._setup))
        self._setup = replace(self._setup, open_url=None)

    def _bury(self, now_ns: int) -> None:
        if self._socket:
            self._socket.close()
        if self._process:
            self._process.kill()
        if now_ns - self._started_ns > LONGEST_RESTART_NS:
            self._restart_ns = RESTART_NS
        log.warning("the screen and page stopped; play goes on, and they restart in %d s", self._restart_ns // SECOND)
        self._socket, self.outlet, self.lateness_ns = None, None, 0
        self.wake_ns = now_ns + self._restart_ns
        self._restart_ns = min(2 * self._restart_ns, LONGEST_RESTART_NS)

    def _decks(self, table: Table) -> list[Deck]:
        sent, self._sent_decks = self._sent_decks, dict(table.shelf.decks)
        return [deck for name, deck in self._sent_decks.items() if deck is not sent.get(name)]

    def _unsent_inputs(self) -> int:
        return len(self._journal.inputs) - (self._sent_inputs or 0) if self._journal else 0

    def _records(self, table: Table, most: int | None = INPUTS_A_FRAME) -> list[Record]:
        records = []
        if table.journal is not self._journal:
            if self._journal:
                records.append(self._record(self._journal, until_ns=0, most=None))
            self._journal, self._sent_inputs = table.journal, None
            self._matches += 1
        if self._journal:
            records.append(self._record(self._journal, table.now_ns - self._journal.start_ns, most))
        return records

    def _record(self, journal: Journal, until_ns: int, most: int | None) -> Record:
        header = tuple(header_lines(journal)) if self._sent_inputs is None else ()
        first = self._sent_inputs or 0
        inputs = journal.inputs[first : first + most if most else None]
        self._sent_inputs = first + len(inputs)
        return Record(self._matches, header, inputs, until_ns)
