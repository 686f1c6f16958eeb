"""The rules: one game a module, each behind the interface in `game.py`."""

from tablebell.games.bell import PlainBell
from tablebell.games.circus.game import Circus
from tablebell.games.fruit import Fruit
from tablebell.games.game import Game
from tablebell.games.junior import Junior

GAMES: dict[str, type[Game]] = {game.name: game for game in (PlainBell, Junior, Circus, Fruit)}
