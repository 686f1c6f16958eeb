"""Bots play a whole game on virtual time, through the same inbox, arbiter and table as people do."""

from typing import NamedTuple

from tablebell.settings import Settings
from tablebell.table.inbox import Inbox
from tablebell.table.outcomes import GameOver, Verdict
from tablebell.table.table import Table
from tablebell.virtual.bots import Bots


class Played(NamedTuple):
    result: GameOver
    length_ns: int
    rings: int
    wrong_rings: int


def simulate(settings: Settings) -> Played:
    """Every seat must be a bot."""
    table, bots = Table(settings), Bots(settings.game.seed or 0)
    inbox, verdicts, changes = Inbox(table), [], -1
    while True:
        if changes != table.changes:
            changes = table.changes
            bots.show(table.view(), table.now_ns)
        now_ns = min(inbox.wake_ns, bots.wake_ns)
        for event in bots.drain(now_ns):
            inbox.put(event)
        inbox.release(now_ns)
        for at_ns, outcome in table.outcomes():
            if isinstance(outcome, Verdict):
                verdicts.append(outcome.right)
            elif isinstance(outcome, GameOver):
                return Played(outcome, at_ns, len(verdicts), verdicts.count(False))
