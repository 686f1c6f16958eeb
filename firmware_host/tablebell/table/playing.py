"""The turnings that a match takes: to an answer, to the show that acts it out, to a menu, and to its result."""

from functools import partial

from msgspec.structs import replace

from tablebell.clock import NEVER, SECOND, to_ns
from tablebell.games.game import Game
from tablebell.games.parts import Act, Real
from tablebell.table import outcomes
from tablebell.table.answer import Answer
from tablebell.table.match import Match
from tablebell.table.menu import Item, Menu
from tablebell.table.notice import Notice
from tablebell.table.pausing import Onward, Pausing
from tablebell.table.real.match import RealMatch
from tablebell.table.scenes import notice_view, result_view
from tablebell.table.shelf import Deck
from tablebell.table.show import Show
from tablebell.table.stage import Room
from tablebell.table.view import Cue, Message, say

RESULT_NS = 8 * SECOND


class Playing:
    def __init__(self, room: Room, game: Game, real: Deck | None, onward: Onward) -> None:
        self._room, self._onward = room, onward
        self.match = RealMatch(room, self, replace(game, real=Real()), real) if real else Match(room, self, game)
        self._menus = Pausing(room, self.match, self, onward)

    def play_on(self) -> None:
        self._room.stage, self._room.seats = self.match, self.match.game.seats
        self.match.open()
        if self.match.game.is_over() and self._room.stage is self.match:
            self.show_result()

    def open_menu(self) -> None:
        if self._room.has_menus:
            self._room.tell(outcomes.Paused())
            self._menus.ask_paused()

    def offer_menu(self) -> None:
        room = self._room
        if room.settings.menu.offer and room.has_menus:
            view = replace(notice_view(room, say("notice.menu"), say("notice.menu.detail")), yes=say("key.menu"))
            opens = dict.fromkeys(("bell", "yes", "no"), self.open_menu)
            room.stage = Notice(room, view, to_ns(room.settings.menu.scan_ms), self.play_on, **opens)

    def ask_verdict(self) -> None:
        """A claim needs a Yes or a No, so where menus scan it asks for one."""
        items = [Item(say("key.right"), partial(self.rule, True)), Item(say("key.wrong"), partial(self.rule, False))]
        items.append(Item(say("key.menu"), self.open_menu))
        self._room.stage = Menu(self._room, say("ask.verdict", seat=self.match.claimant or 0), items)

    def rule(self, right: bool) -> None:
        self.play_on()
        self.match.rule(right)

    def take_answer(self, seat: int) -> None:
        def judged(right: bool, acts: tuple[Act, ...]) -> None:
            self.match.rule(right)
            self.show(say("ring.right" if right else "ring.wrong", seat=seat), acts)

        self._room.stage = Answer(self._room, self.match, seat, judged, self.open_menu)

    def show(self, title: Message, acts: tuple[Act, ...]) -> None:
        self._room.stage = Show(self._room, self.match, title, acts, self._cut_show, self._end_show)

    def show_result(self) -> None:
        room, game = self._room, self.match.game
        room.play(Cue("winner"))
        if room.settings.oled is None:
            room.play(*(Cue("count", seat, game.final_score(seat)) for seat in game.seats))
        then = self._menus.ask_what_next if room.has_menus else self._onward.rematch
        on = {"yes": then, "undo": self.match.undo} | ({} if room.settings.menu.style == "buttons" else {"bell": then})
        view = result_view(room, game, self.match.history.winners())
        if self.match.can_overrule:
            on["no"], view = self._menus.overrule, replace(view, no=say("key.overrule"))
        room.stage = Notice(room, view, RESULT_NS if room.scanning else NEVER, then, **on)

    def _cut_show(self) -> None:
        if self.match.racing:
            self._room.stage = self.match
        else:
            self.play_on()

    def _end_show(self) -> None:
        self._cut_show()
        if self._room.stage is self.match and not self.match.racing:
            self.offer_menu()
