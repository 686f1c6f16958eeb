"""A menu is data: a title, and items that each have a label and an action."""

from collections.abc import Sequence
from typing import NamedTuple

from tablebell.arbiter import Press
from tablebell.clock import MS, NEVER, to_ns
from tablebell.table.inputs import Input
from tablebell.table.stage import Action, Room, Stage
from tablebell.table.view import Cue, MenuView, Message, View, say

# Nobody reads a screen this fast, so an earlier press was meant for the screen before.
READING_NS = 350 * MS

# A scan ticks for this many rounds, and then goes on in silence.
AUDIBLE_ROUNDS = 3

# After some hours of it, nobody is coming.
MOST_STEPS = 10_000


class Item(NamedTuple):
    label: Message
    action: Action


class Menu(Stage):
    """Yes picks and No moves on. Where menus scan, the choice also moves by itself and any bell picks."""

    def __init__(self, room: Room, title: Message, items: Sequence[Item], undo: Action | None = None) -> None:
        self._room, self._title, self._items, self._undo = room, title, items, undo
        self._opened_ns = self._moved_ns = room.now_ns
        self._steps = 0

    @property
    def wake_ns(self) -> int:
        if not self._room.scanning or self._steps >= MOST_STEPS:
            return NEVER
        return self._moved_ns + to_ns(self._room.settings.menu.scan_ms)

    def wake(self) -> None:
        self._step(audible=self._steps < AUDIBLE_ROUNDS * len(self._items))

    def press(self, press: Press) -> None:
        if self._room.scanning and press.at_ns >= self._opened_ns + READING_NS:
            self._pick(self._chosen)

    def intend(self, intent: Input) -> None:
        if intent.verb == "yes":
            self._pick(self._chosen)
        elif intent.verb == "no":
            self._step(audible=True)
        elif intent.verb == "pick" and 1 <= intent.number <= len(self._items):
            self._pick(intent.number - 1)
        elif intent.verb == "undo" and self._undo:
            self._undo()

    def view(self) -> View:
        menu = MenuView(tuple(item.label for item in self._items), self._chosen, self._room.scanning)
        return View(
            "menu",
            self._title,
            self._room.seat_views(self._room.seats),
            detail=say("menu.scan") if self._room.scanning else None,
            menu=menu,
            yes=say("key.pick"),
            no=say("key.next"),
        )

    @property
    def _chosen(self) -> int:
        return self._steps % len(self._items)

    def _step(self, audible: bool) -> None:
        self._steps += 1
        self._moved_ns = self._room.now_ns
        if audible:
            self._room.play(Cue("step"))

    def _pick(self, index: int) -> None:
        self._room.play(Cue("step"))
        self._items[index].action()
