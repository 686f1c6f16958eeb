"""Each game's board pictures. The scenes that use them do not know one game from another."""

from collections.abc import Callable
from typing import NamedTuple

from tablebell.games.circus.game import Circus
from tablebell.screens.boards import circus
from tablebell.screens.sprites import Sprite


class BoardPictures(NamedTuple):
    position: Callable[[str], Sprite]  # 35 by 43
    labelled: Callable[[str], Sprite]  # the same, with its parts named for a lesson
    move: Callable[[str], Sprite]  # 19 by 7


BOARDS: dict[str | None, BoardPictures] = {Circus.name: BoardPictures(circus.position, circus.labelled, circus.move)}
