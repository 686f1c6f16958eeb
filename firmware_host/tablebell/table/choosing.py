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
from tablebell.table.real.finding import Finding
from tablebell.table.real.workshop import Workshop
from tablebell.table.shelf import Deck
from tablebell.table.stage import Action, Room
from tablebell.table.view import Message, say


class Choosing:
    """Each question has a way back."""

    def __init__(self, room: Room, chosen: Callable[[GameSettings, Deck | None], None], to_lobby: Action) -> None:
        self._room, self._chosen, self._to_lobby = room, chosen, to_lobby

    def ask_for_an_opponent(self) -> None:
        """A lone guest may have a bot in the seat opposite."""
        count = len(self._room.settings.seat)
        if len(self._room.seats) > 1 or count == 1:
            self.ask_whose_cards()
            return
        opposite = (self._room.seats[0] - 1 + count // 2) % count + 1
        bots = [Item(say(f"menu.bot.{each}"), partial(self._seat_bot, opposite, each)) for each in get_args(Strength)]
        self._ask(say("ask.opponent"), [*bots, Item(say("menu.alone"), self.ask_whose_cards)], self._to_lobby)

    def ask_whose_cards(self) -> None:
        answers = [Item(say("cards.box"), self._ask_box_game), Item(say("cards.own"), self._ask_own_game)]
        if self._room.settings.reader:
            workshop = Workshop(self._room, self.ask_whose_cards)
            answers.append(Item(say("cards.workshop"), workshop.open))
        self._ask(say("ask.cards"), answers, self._to_lobby)

    def find_deck(self) -> None:
        self._room.stage = Finding(self._room, self.play_with, self.ask_whose_cards)

    def play_with(self, deck: Deck) -> None:
        options = replace(self._room.configured.game, name=deck.game, cards="tagged", deck=deck.kind, practice=None)
        self._chosen(options, deck)

    def _ask_box_game(self) -> None:
        self._ask_which("ask.game", self._choices(with_cards=True), self.ask_whose_cards)

    def _ask_own_game(self) -> None:
        """A bot has no hands for real cards."""
        can_read = self._room.settings.reader and self._room.shelf.decks and not self._room.bots
        first = [Item(say("cards.tagged"), self.find_deck)] if can_read else []
        self._ask_which(
            "ask.game" if first else "ask.bell", self._choices(with_cards=False), self.ask_whose_cards, first
        )

    def _choices(self, with_cards: bool) -> list[tuple[type[Game], Choice]]:
        games = [
            game for game in GAMES.values() if len(self._room.seats) in game.players and bool(game.decks) == with_cards
        ]
        return [(game, choice) for game in games for choice in game.choices(len(self._room.seats))]

    def _seat_bot(self, seat: int, strength: Strength) -> None:
        self._room.seat_bot(seat, strength)
        self.ask_whose_cards()

    def _ask_which(
        self, title: str, choices: Sequence[tuple[type[Game], Choice]], back: Action, first: Sequence[Item] = ()
    ) -> None:
        here = partial(self._ask_which, title, choices, back, first)
        items = [
            Item(Message(choice.message, choice.values), partial(self._choose, game, choice, here))
            for game, choice in choices
        ]
        self._ask(say(title), [*first, *items], back)

    def _choose(self, game: type[Game], choice: Choice, back: Action) -> None:
        if choice.more:
            self._ask_which("ask.way", [(game, each) for each in choice.more], back)
            return
        options = self._room.configured.game
        plain = options.deck is not None and game.has_deck(options.deck) and not choice.changes
        options = replace(options, name=game.name, cards="box", deck=options.deck if plain else None, **choice.changes)
        self._chosen(options, None)

    def _ask(self, title: Message, items: list[Item], back: Action) -> None:
        self._room.stage = Menu(self._room, title, [*items, Item(say("menu.back"), back)])
