"""How to play, in a few screens that move on by themselves."""

from functools import partial

from msgspec.structs import replace

from tablebell.clock import SECOND
from tablebell.games import GAMES
from tablebell.games.parts import Lesson
from tablebell.table.notice import Notice
from tablebell.table.scenes import notice_view
from tablebell.table.stage import Action, Room
from tablebell.table.view import Message, say

LESSON_NS = 5 * SECOND
READY_NS = 1 * SECOND


def teach(room: Room, then: Action, page: int = 1) -> None:
    options = room.settings.game
    lessons = GAMES[options.name].lessons(options)
    lessons += (Lesson("real.tap"), Lesson("real.mend")) if options.cards == "tagged" else ()
    lesson, start = lessons[page - 1], partial(get_ready, room, then)
    onward = start if page == len(lessons) else partial(teach, room, then, page + 1)
    view = replace(
        notice_view(room, *(Message(f"lesson.{lesson.message}{part}", lesson.values) for part in ("", ".detail"))),
        cards=lesson.cards,
        board=lesson.board,
        page=(page, len(lessons)),
        yes=say("key.next"),
        no=say("key.skip"),
    )
    room.stage = Notice(room, view, LESSON_NS, onward, bell=onward, yes=onward, no=start)


def get_ready(room: Room, then: Action) -> None:
    """Hands come off the buttons, and whoever worked the menu gets no start on the others."""
    room.stage = Notice(room, notice_view(room, say("notice.ready")), READY_NS, then)
