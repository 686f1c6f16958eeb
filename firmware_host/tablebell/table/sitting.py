"""The way through a sitting, from the first press to the last rematch.

The main line is

    lobby ─► choosing ─► how to play ─► match ─► result ─► what next?

`playing.py` has the turnings that a match takes on its way.
"""

from collections.abc import Callable

from msgspec.structs import replace

from tablebell.chance import chance
from tablebell.games import GAMES
from tablebell.games.parts import UNKNOWN
from tablebell.settings import GameSettings
from tablebell.table import outcomes
from tablebell.table.choosing import Choosing
from tablebell.table.lessons import get_ready, teach
from tablebell.table.lobby import Lobby
from tablebell.table.pausing import Onward
from tablebell.table.playing import Playing
from tablebell.table.shelf import Deck
from tablebell.table.stage import Room


class Sitting:
    """`on_deal` hears of each match as it begins: the cards that the box deals, or else the real deck."""

    def __init__(self, room: Room, on_deal: Callable[[tuple[str, ...] | Deck], None]) -> None:
        self._room, self._on_deal = room, on_deal
        self._seed = room.settings.game.seed
        self._real: Deck | None = None

    def begin(self) -> None:
        if self._room.settings.game.autostart:
            self._start_unasked()
        else:
            self._lobby()

    def _lobby(self) -> None:
        room = self._room
        room.settings = room.configured
        fewest = 1 if room.has_menus else GAMES[room.settings.game.name].players.start - len(room.bots)
        room.stage = Lobby(room, fewest, self._seated)

    def _seated(self, seats: tuple[int, ...]) -> None:
        self._room.seats = tuple(sorted({*seats, *self._room.bots}))
        if self._room.has_menus:
            self._choosing(taught=True).ask_for_an_opponent()
        else:
            self._start_unasked()

    def _start_unasked(self) -> None:
        """The game that the settings name. With real cards, a tap picks the deck unless only one could be meant."""
        options, choosing = self._room.settings.game, self._choosing(taught=False)
        decks = [deck for deck in self._room.shelf.decks.values() if deck.game == options.name]
        if options.cards == "box" or not GAMES[options.name].decks:
            self._deal()
        elif len(decks) == 1:
            choosing.play_with(decks[0])
        else:
            choosing.find_deck()

    def _choosing(self, taught: bool) -> Choosing:
        def chosen(options: GameSettings, real: Deck | None) -> None:
            self._room.settings = replace(
                self._room.settings, game=replace(options, pace=self._room.settings.game.pace)
            )
            self._real = real
            if taught:
                teach(self._room, self._deal)
            else:
                self._deal()

        return Choosing(self._room, chosen, self._lobby)

    def _deal(self) -> None:
        room = self._room
        room.set_game(seed=self._seed)
        self._seed = int(chance(self._seed or 0, "next match") * 2**31)
        rules = GAMES[room.settings.game.name]
        cards = rules.deck(room.settings.game)
        self._on_deal(self._real or cards)
        room.tell(outcomes.Started(rules.name, room.seats))
        game = rules.begin(room.seats, (UNKNOWN,) * len(cards) if self._real else cards, room.settings)
        onward = Onward(self._rematch, self._choosing(taught=True).ask_whose_cards, self._lobby)
        Playing(room, game, self._real, onward).play_on()

    def _rematch(self) -> None:
        seats = self._room.seats
        began = next((seat for seat in seats if seat >= self._room.settings.game.first_seat), seats[0])
        self._room.set_game(first_seat=seats[(seats.index(began) + 1) % len(seats)])
        get_ready(self._room, self._deal)
