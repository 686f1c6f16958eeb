"""Each game's card pictures. Nothing else in `screens` knows one game from another."""

from collections.abc import Callable

from tablebell.games.fruit import Fruit
from tablebell.games.junior import Junior
from tablebell.screens.cards import fruit, junior
from tablebell.screens.sprites import Sprite

# From a card's face, and the width and height there is room for.
Pictures = Callable[[str, int, int], Sprite]

PICTURES: dict[str | None, Pictures] = {Junior.name: junior.picture, Fruit.name: fruit.picture}
