"""The questions between the lobby and the deal: who else plays, whose cards, and which game."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import get_args

from msgspec.structs import replace

from tablebell.games import GAMES
from tablebell.games.game import Game
from tablebell.games.parts import Choice
from tablebell.settings import GameSettings, Strength
from tablebell.table.menu import Item, Menu
from tablebell.table.stage import Action, Room, Stage
from tablebell.table.view import Message, say


class Choosing:
    """Each question has a way back."""

    def __init__(
        self,
        room: Room,
        seats: tuple[int, ...],
        go_to: Callable[[Stage], None],
        chosen: Callable[[tuple[int, ...], GameSettings], None],
        to_lobby: Action,
    ) -> None:
        self._room, self._seats, self._go_to, self._chosen, self._to_lobby = room, seats, go_to, chosen, to_lobby

    def ask_for_an_opponent(self) -> None:
        """A lone guest may have a bot in the seat opposite."""
        count = len(self._room.settings.seat)
        if len(self._seats) > 1 or count == 1:
            self.ask_whose_cards()
            return
        opposite = (self._seats[0] - 1 + count // 2) % count + 1
        bots = [Item(say(f"menu.bot.{each}"), partial(self._seat_bot, opposite, each)) for each in get_args(Strength)]
        self._ask(say("ask.opponent"), [*bots, Item(say("menu.alone"), self.ask_whose_cards)], self._to_lobby)

    def ask_whose_cards(self) -> None:
        fitting = [game for game in GAMES.values() if len(self._seats) in game.players]
        answers = []
        for label, title, boxed in ("cards.box", "ask.game", True), ("cards.own", "ask.bell", False):
            games = [game for game in fitting if bool(game.decks) == boxed]
            choices = [(game, choice) for game in games for choice in game.choices(len(self._seats))]
            answers.append(Item(say(label), partial(self._ask_which, title, choices, self.ask_whose_cards)))
        self._ask(say("ask.cards"), answers, self._to_lobby)

    def _seat_bot(self, seat: int, strength: Strength) -> None:
        self._room.seat_bot(seat, strength)
        self._seats = tuple(sorted((*self._seats, seat)))
        self.ask_whose_cards()

    def _ask_which(self, title: str, choices: Sequence[tuple[type[Game], Choice]], back: Action) -> None:
        here = partial(self._ask_which, title, choices, back)
        items = [
            Item(Message(choice.message, choice.values), partial(self._choose, game, choice, here))
            for game, choice in choices
        ]
        self._ask(say(title), items, back)

    def _choose(self, game: type[Game], choice: Choice, back: Action) -> None:
        if choice.more:
            self._ask_which("ask.way", [(game, each) for each in choice.more], back)
            return
        options = self._room.configured.game
        plain = options.deck is not None and game.has_deck(options.deck) and not choice.changes
        self._chosen(
            self._seats, replace(options, name=game.name, deck=options.deck if plain else None, **choice.changes)
        )

    def _ask(self, title: Message, items: list[Item], back: Action) -> None:
        self._go_to(Menu(self._room, self._seats, title, [*items, Item(say("menu.back"), back)]))
