"""The rules: one game a module, each behind the interface in `game.py`."""

from tablebell.chance import shuffled
from tablebell.games.bell import PlainBell
from tablebell.games.game import Game
from tablebell.games.junior import Junior
from tablebell.settings import GameSettings

GAMES: dict[str, type[Game]] = {game.name: game for game in (PlainBell, Junior)}


def deck_for(options: GameSettings) -> tuple[str, ...]:
    """The cards that these settings ask for, in the order they will be dealt."""
    decks = GAMES[options.name].decks
    if not decks:
        return ()
    choice = options.deck or next(iter(decks))
    cards = decks[choice] if isinstance(choice, str) else choice
    return shuffled(options.seed or 0, cards) if options.shuffle else cards


def has_deck(game: type[Game], deck: str | tuple[str, ...]) -> bool:
    """Whether a deck's name, or every card in a list, belongs to this game."""
    return deck in game.decks if isinstance(deck, str) else set(faces(game)).issuperset(deck)


def faces(game: type[Game]) -> tuple[str, ...]:
    """Each kind of card that the game has, once."""
    return tuple(dict.fromkeys(card for deck in game.decks.values() for card in deck))
