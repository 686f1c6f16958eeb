"""The decks that have stickers."""

from collections import Counter
from collections.abc import Iterable
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from tablebell.games import GAMES


class Deck(Struct, frozen=True):
    name: str
    game: str
    kind: str  # which of the game's decks it is
    tags: dict[str, str] = {}  # each sticker's card, by UID, in the order they were enrolled

    @property
    def cards(self) -> tuple[str, ...]:
        return GAMES[self.game].decks[self.kind]

    @property
    def room(self) -> Counter[str]:
        """How many of each card may have a sticker. The game's extras need none."""
        return Counter((*self.cards, *GAMES[self.game].extras))

    @property
    def by_card(self) -> dict[str, list[str]]:
        """Each kind of card, with the UIDs of its stickers."""
        return {card: [uid for uid, each in self.tags.items() if each == card] for card in self.room}

    @property
    def missing(self) -> list[str]:
        return list((self.room - Counter(self.tags.values())).elements())

    @property
    def playable(self) -> bool:
        return set(self.missing).isdisjoint(self.cards)

    def without(self, uids: Iterable[str]) -> "Deck":
        gone = set(uids)
        return replace(self, tags={uid: card for uid, card in self.tags.items() if uid not in gone})


class Shelf:
    """No sticker is in two decks, so one tap tells which deck is on the table."""

    def __init__(self, decks: Iterable[Deck] = ()) -> None:
        self.decks = {deck.name: deck for deck in decks}
        self.reserved = set(self.decks)  # names, with those of any decks that could not be read

    def put(self, deck: Deck) -> None:
        self.decks[deck.name] = deck
        self.reserved.add(deck.name)

    def owner(self, uid: str) -> Deck | None:
        return next((deck for deck in self.decks.values() if uid in deck.tags), None)

    def new_deck(self, game: str, kind: str) -> Deck:
        """It goes on the shelf with its first sticker."""
        names = (f"{GAMES[game].__name__.lower()}-{number}" for number in count(1))
        return Deck(next(name for name in names if name not in self.reserved), game, kind)
