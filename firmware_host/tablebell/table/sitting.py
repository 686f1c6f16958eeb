"""The way through a sitting, from the first press to the last rematch.

The main line is

    lobby ─► choosing ─► how to play ─► match ─► result ─► what next?

A match turns aside for the pause menu, for an answer, and for the show that acts the answer out.
"""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from tablebell.chance import chance
from tablebell.clock import NEVER, SECOND, to_ns
from tablebell.games import GAMES
from tablebell.games.parts import UNKNOWN, Act, Lesson, Real
from tablebell.settings import GameSettings
from tablebell.table import outcomes
from tablebell.table.answer import Answer
from tablebell.table.choosing import Choosing
from tablebell.table.lobby import Lobby
from tablebell.table.match import Match
from tablebell.table.menu import Item, Menu
from tablebell.table.notice import Notice
from tablebell.table.real.match import RealMatch
from tablebell.table.scenes import result_view
from tablebell.table.shelf import Deck
from tablebell.table.show import Show
from tablebell.table.stage import Action, Room, Stage
from tablebell.table.view import Cue, Message, View, say

LESSON_NS = 5 * SECOND
READY_NS = 1 * SECOND
RESULT_NS = 8 * SECOND


class Sitting:
    """`on_deal` hears of each match as it begins: its seats, its cards, and their stickers if they are real."""

    stage: Stage
    _match: Match

    def __init__(
        self,
        room: Room,
        playing: tuple[int, ...],
        on_deal: Callable[[tuple[int, ...], tuple[str, ...], Deck | None], None],
    ) -> None:
        self._room, self._on_deal = room, on_deal
        self._options = room.settings.game
        self._seats = playing
        self._has_menus = room.settings.menu.style != "none"
        self._real: Deck | None = None
        if self._options.autostart:
            self._start_unasked()
        else:
            self._lobby()

    # Before a match

    def _lobby(self) -> None:
        self._room.settings = self._room.configured
        self._options = replace(self._room.settings.game, seed=self._options.seed)
        fewest = 1 if self._has_menus else GAMES[self._options.name].players.start - len(self._bots())
        self.stage = Lobby(self._room, fewest, self._seated)

    def _bots(self) -> set[int]:
        return {number for number, seat in self._room.settings.seats.items() if seat.bot}

    def _seated(self, seats: tuple[int, ...]) -> None:
        self._seats = tuple(sorted({*seats, *self._bots()}))
        if self._has_menus:
            self._choosing().ask_for_an_opponent()
        else:
            self._start_unasked()

    def _start_unasked(self) -> None:
        """The game that the settings name. With real cards, a tap picks the deck unless only one could be meant."""
        if self._options.cards == "box" or not GAMES[self._options.name].decks:
            self._deal()
            return
        choosing = self._choosing(teach=False)
        match [deck for deck in self._room.shelf.decks.values() if deck.game == self._options.name]:
            case [deck]:
                choosing.play_with(deck)
            case _:
                choosing.find_deck()

    def _choosing(self, teach: bool = True) -> Choosing:
        def chosen(seats: tuple[int, ...], options: GameSettings, real: Deck | None) -> None:
            self._seats, self._real = seats, real
            self._options = replace(options, seed=self._options.seed, pace=self._options.pace)
            self._teach(self._deal) if teach else self._deal()

        return Choosing(self._room, self._seats, partial(setattr, self, "stage"), chosen, self._lobby)

    def _teach(self, then: Action, page: int = 1) -> None:
        lessons = GAMES[self._options.name].lessons(self._options)
        lessons += (Lesson("real.tap"), Lesson("real.mend")) if self._real else ()
        lesson, start = lessons[page - 1], partial(self._get_ready, then)
        onward = start if page == len(lessons) else partial(self._teach, then, page + 1)
        view = replace(
            self._notice(*(Message(f"lesson.{lesson.message}{part}", lesson.values) for part in ("", ".detail"))),
            cards=lesson.cards,
            board=lesson.board,
            page=(page, len(lessons)),
            yes=say("key.next"),
            no=say("key.skip"),
        )
        self.stage = Notice(self._room, view, LESSON_NS, onward, bell=onward, yes=onward, no=start)

    def _get_ready(self, then: Action) -> None:
        """Hands come off the buttons, and whoever worked the menu gets no start on the others."""
        self.stage = Notice(self._room, self._notice(say("notice.ready")), READY_NS, then)

    def _deal(self) -> None:
        options, rules = self._options, GAMES[self._options.name]
        deck = (UNKNOWN,) * len(rules.deck(options)) if self._real else rules.deck(options)
        self._room.settings = replace(self._room.settings, game=options)
        self._on_deal(self._seats, deck, self._real)
        self._room.tell(outcomes.Started(options.name, self._seats))
        game = rules.begin(self._seats, deck, self._room.settings)
        if self._real:
            self._match = RealMatch(self._room, self, replace(game, real=Real()), self._real)
        else:
            self._match = Match(self._room, self, game)
        self._options = replace(options, seed=int(chance(options.seed or 0, "next match") * 2**31))
        self.play_on()

    # During a match

    def play_on(self) -> None:
        self._seats = self._match.game.seats
        self.stage = self._match
        self._match.open()

    def open_menu(self) -> None:
        if self._has_menus:
            self._room.tell(outcomes.Paused())
            self._ask_paused()

    def offer_menu(self) -> None:
        menu = self._room.settings.menu
        if menu.offer and self._has_menus:
            view = replace(self._notice(say("notice.menu"), say("notice.menu.detail")), yes=say("key.menu"))
            opens = dict.fromkeys(("bell", "yes", "no"), self.open_menu)
            self.stage = Notice(self._room, view, to_ns(menu.scan_ms), self.play_on, **opens)

    def ask_verdict(self) -> None:
        """A quiz needs a Yes or a No, so where menus scan it asks for one."""
        items = [Item(say("key.right"), partial(self._rule, True)), Item(say("key.wrong"), partial(self._rule, False))]
        self._ask(say("ask.verdict", seat=self._match.claimant or 0), [*items, Item(say("key.menu"), self.open_menu)])

    def _rule(self, right: bool) -> None:
        self.play_on()
        self._match.rule(right)

    def take_answer(self, seat: int) -> None:
        self.stage = Answer(self._room, self._match, seat, partial(self._answered, seat), self.open_menu)

    def _answered(self, seat: int, right: bool, acts: tuple[Act, ...]) -> None:
        self._match.rule(right)
        self._show(say("ring.right" if right else "ring.wrong", seat=seat), acts)

    def _show(self, title: Message, acts: tuple[Act, ...]) -> None:
        self.stage = Show(self._room, self._match, title, acts, self._cut_show, self._end_show)

    def _cut_show(self) -> None:
        if self._match.game.is_over():
            self.show_result()
        elif self._match.racing:
            self.stage = self._match
        else:
            self.play_on()

    def _end_show(self) -> None:
        self._cut_show()
        if self.stage is self._match and not self._match.racing:
            self.offer_menu()

    def _take_offer(self, offer: str) -> None:
        self._room.tell(outcomes.Resumed())
        if acts := self._match.take_offer(offer):
            self._show(say(f"offer.{offer}"), acts)

    def _ask_paused(self) -> None:
        offers = [Item(say(f"menu.{offer}"), partial(self._take_offer, offer)) for offer in self._match.game.offers()]
        items = [Item(say("menu.resume"), self._resume), *offers, *self._undo_item()]
        if self._room.scanning and (seat := self._match.claimant) and not self._match.game.locks():
            items.append(Item(say("menu.point", seat=seat), partial(self._rule, True)))
        if self._match.can_overrule:
            items.insert(1, Item(say("menu.overrule"), self._overrule))
        items.append(Item(say("menu.lessons"), partial(self._teach, self._resumed)))
        if self._match.dealer.deals and not (self._room.scanning and self._match.dealer.timed):
            label = say("menu.pace.self" if self._match.dealer.timed else "menu.pace.timed")
            items.append(Item(label, self._change_pace))
        items.append(Item(say("menu.rematch"), self._rematch))
        if len(set(self._seats) - self._bots()) > 1:
            items.append(Item(say("menu.leave"), self._ask_who_leaves))
        items.append(Item(say("menu.quit"), self._quit))
        self._ask(say("ask.paused"), items, self._undo)

    def _overrule(self) -> None:
        self._room.tell(outcomes.Resumed())
        self.stage = self._match
        self._match.overrule()

    def _resume(self) -> None:
        self._get_ready(self._resumed)

    def _resumed(self) -> None:
        self._room.tell(outcomes.Resumed())
        self.play_on()

    def _undo_item(self) -> list[Item]:
        return [Item(say("menu.undo"), self._undo)] if self._match.history.can_undo else []

    def _undo(self) -> None:
        if self._match.history.can_undo:
            self._match.undo()
            self._resume()

    def _change_pace(self) -> None:
        timed = self._match.dealer.timed = not self._match.dealer.timed
        self._options = replace(self._options, pace="timed" if timed else "self")
        self._resume()

    def _ask_who_leaves(self) -> None:
        items = [Item(say("menu.seat", seat=seat), partial(self._leave, seat)) for seat in self._seats]
        self._ask(say("ask.leave"), [Item(say("menu.back"), self._ask_paused), *items])

    def _leave(self, seat: int) -> None:
        self._match.leave(seat)
        self._seats = self._match.game.seats
        if self._match.game.is_over():
            self.show_result()
        else:
            self._resume()

    def _quit(self) -> None:
        self._match.quit()
        self.show_result()

    # After a match

    def show_result(self) -> None:
        game, winners = self._match.game, self._match.history.winners()
        self._room.play(Cue("winner"))
        if self._room.settings.oled is None:
            self._room.play(*(Cue("count", seat, game.final_score(seat)) for seat in game.seats))
        view = result_view(self._room, game, winners)
        onward = self._ask_what_next if self._has_menus else self._rematch
        if self._room.settings.menu.style == "buttons":
            self.stage = Notice(self._room, view, NEVER, onward, yes=onward, undo=self._match.undo)
        else:
            stays_ns = RESULT_NS if self._has_menus else NEVER
            self.stage = Notice(self._room, view, stays_ns, onward, bell=onward, yes=onward, undo=self._match.undo)

    def _ask_what_next(self) -> None:
        enough = len(self._seats) in self._match.game.players
        items = [Item(say("menu.rematch"), self._rematch)] if enough else []
        items += [Item(say("menu.other-game"), self._choosing().ask_whose_cards), Item(say("menu.lobby"), self._lobby)]
        self._ask(say("ask.next"), [*items, *self._undo_item()], self._undo)

    def _rematch(self) -> None:
        began = next((seat for seat in self._seats if seat >= self._options.first_seat), self._seats[0])
        first = self._seats[(self._seats.index(began) + 1) % len(self._seats)]
        self._options = replace(self._options, first_seat=first)
        self._get_ready(self._deal)

    # Screens

    def _ask(self, title: Message, items: list[Item], undo: Action | None = None) -> None:
        self.stage = Menu(self._room, self._seats, title, items, undo)

    def _notice(self, title: Message, detail: Message | None = None) -> View:
        return View("notice", title, self._room.seat_views(self._seats), detail, self._options.name)
