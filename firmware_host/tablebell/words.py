"""Every word that the box shows. The view names a message, and this module spells it."""

from collections.abc import Mapping

from tablebell.table.view import Message

WORDS = {
    # The lobby and its questions
    "lobby.welcome": "Tablebell",
    "lobby.join": "Press your button to join",
    "lobby.more": "Anyone else?",
    "lobby.countdown": "Starting in {seconds}",
    "ask.cards": "Your cards or mine?",
    "cards.box": "The box deals",
    "cards.own": "We have cards",
    "ask.game": "Which game?",
    "ask.bell": "Which bell?",
    "game.bell": "The plain bell",
    "game.slap": "Slap: who was first",
    "game.quiz": "Quiz: ring to answer",
    "game.halli-galli-junior": "Halli Galli Junior",
    # How to play
    "lesson.slap.ring": "Slap your button",
    "lesson.slap.ring.detail": "The first one lights up. Turn cards away from you.",
    "lesson.slap.score": "Keeping score?",
    "lesson.slap.score.detail": "Yes gives the ring a point. Nobody has to.",
    "lesson.quiz.ring": "Ring, then answer",
    "lesson.quiz.ring.detail": "The first ring locks the others out.",
    "lesson.quiz.judge": "The table judges",
    "lesson.quiz.judge.detail": "Yes scores a point. No lets the others try.",
    "lesson.junior.pair": "Happy twins? Ring!",
    "lesson.junior.pair.detail": "Both happy, one colour",
    "lesson.junior.sad": "Sad? Don't ring!",
    "lesson.junior.sad.detail": "No hat, no pair",
    "lesson.piles.stakes": "Most cards wins",
    "lesson.piles.stakes.detail": "Right: take the open cards. Wrong: give everyone a card.",
    "lesson.piles.manners": "Play fair",
    "lesson.piles.manners.detail": "Hands by your cards, not on your button. Turn cards away from you.",
    "notice.ready": "Get ready",
    "notice.menu": "Menu?",
    "notice.menu.detail": "Press now to open it",
    # Play
    "play.turn": "Seat {seat} is next",
    "play.slap": "Slap!",
    "play.quiz": "Ring to answer",
    "ring.first": "Seat {seat} first!",
    "ring.right": "Seat {seat}: right!",
    "ring.wrong": "Seat {seat}: wrong",
    "ring.dead-heat": "Dead heat: luck decides",
    "ring.margin": "{gap_ms} before seat {seat}",
    "void": "No race",
    "void.detail": "The box missed something. Nobody pays.",
    "fault.stuck": "Seat {seat} stuck",
    "fault.chatter": "Seat {seat} faulty",
    "result.winner": "Seat {seat} wins!",
    "result.shared": "A shared win!",
    "ring.armed": "Ready",
    # Under a seat's number, drawn large
    "call.first": "First!",
    "call.right": "Right!",
    "call.wrong": "Wrong",
    "call.dead-heat": "Dead heat",
    "call.winner": "Wins!",
    # Beside a seat's score
    "seat.out": "Out",
    "seat.silenced": "Waits",
    "seat.tied": "Tied",
    # Menus
    "ask.paused": "Paused",
    "ask.verdict": "Is seat {seat} right?",
    "ask.leave": "Who is leaving?",
    "ask.next": "What next?",
    "menu.scan": "Any button picks",
    "menu.back": "Back",
    "menu.resume": "Play on",
    "menu.undo": "Undo",
    "menu.point": "A point for seat {seat}",
    "menu.lessons": "How to play",
    "menu.pace.self": "Turn cards with Yes",
    "menu.pace.timed": "Turn cards by timer",
    "menu.rematch": "Rematch",
    "menu.leave": "Someone leaves",
    "menu.quit": "End the game",
    "menu.seat": "Seat {seat}",
    "menu.other-game": "Another game",
    "menu.lobby": "New players",
    # What Yes and No would do
    "key.yes": "Yes",
    "key.no": "No",
    "key.start": "Start",
    "key.clear": "Clear",
    "key.pick": "Pick",
    "key.next": "Next",
    "key.skip": "Skip",
    "key.right": "Right",
    "key.wrong": "Wrong",
    "key.turn": "Turn",
    "key.menu": "Menu",
    "key.go-on": "Go on",
}


def spell(message: Message) -> str:
    """A value whose name ends in `_ms` is spelt as a length of time."""
    values = {name: duration(float(value)) if name.endswith("_ms") else value for name, value in message.values.items()}
    return WORDS[message.name].format_map(values)


def duration(ms: float) -> str:
    """As many digits as anyone at a table cares for: 0.7 ms, 31 ms, 1.2 s."""
    if ms < 9.95:
        return f"{ms:.1f} ms"
    return f"{ms:.0f} ms" if ms < 999.5 else f"{ms / 1000:.1f} s"


def card_name(face: str, renamed: Mapping[str, str]) -> str:
    """`sad-lilac` is "sad lilac", or "sad purple" where the settings say so."""
    return " ".join(renamed.get(part, part) for part in face.split("-"))
