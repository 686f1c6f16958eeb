"""`tablebell simulate`"""

import sys
from argparse import Namespace
from statistics import mean, median
from typing import get_args

from msgspec import Struct

from tablebell.chance import chance
from tablebell.cli.report import as_json
from tablebell.clock import SECOND
from tablebell.errors import BadInput, quoted, suggest
from tablebell.games import GAMES
from tablebell.settings import GameSettings, SeatSettings, Settings, Strength
from tablebell.virtual.simulation import Played, simulate

BELL_POINTS = 10  # the plain bell has no end of its own
BAR = 30


class Summary(Struct, tag_field="event", tag="summary"):
    games: int
    wins: list[int]  # by seat. A shared win counts for each.
    shortest_s: float
    median_s: float
    longest_s: float
    rings: float  # in the average game
    wrong_rings: float


def main(arguments: Namespace) -> int:
    seats, played = _seats(arguments), []
    for number in range(arguments.games):
        seed = int(chance(arguments.seed, f"game {number}") * 2**53)
        options = GameSettings(arguments.game, True, seed, play_to=BELL_POINTS, first_seat=number % len(seats) + 1)
        played.append(simulate(Settings(options, seat=seats)))
        if arguments.json:
            print(as_json(played[-1].result), flush=True)
        if sys.stderr.isatty() and not (arguments.json and sys.stdout.isatty()):
            _progress(number + 1, arguments.games)
    summary = _summary(played, len(seats))
    print(as_json(summary) if arguments.json else _in_words(summary, seats))
    return 0


def _seats(arguments: Namespace) -> tuple[SeatSettings, ...]:
    if arguments.game not in GAMES:
        raise BadInput(f"--game {quoted(arguments.game)} is no game. {suggest(arguments.game, GAMES)}")
    players = GAMES[arguments.game].players
    if arguments.seats not in players:
        raise BadInput(f"{arguments.game} is for {players[0]} to {players[-1]} players. Change --seats.")
    if len(arguments.bots) not in (1, arguments.seats):
        raise BadInput(f"--bots has {len(arguments.bots)} strengths. Give one for all, or one for each seat.")
    for bot in arguments.bots:
        if bot not in get_args(Strength):
            raise BadInput(f"--bots {quoted(bot)} is no strength. {suggest(bot, get_args(Strength))}")
    return tuple(SeatSettings(bot=arguments.bots[seat % len(arguments.bots)]) for seat in range(arguments.seats))


def _progress(done: int, games: int) -> None:
    ending = "\n" if done == games else ""
    print(f"\r{_bar(done / games)} {done}/{games} games", end=ending, file=sys.stderr, flush=True)


def _bar(share: float) -> str:
    return f"[{'#' * round(share * BAR):.<{BAR}}]"


def _summary(played: list[Played], seats: int) -> Summary:
    lengths = [round(game.length_ns / SECOND, 1) for game in played]
    return Summary(
        games=len(played),
        wins=[sum(seat in game.result.winners for game in played) for seat in range(1, seats + 1)],
        shortest_s=min(lengths),
        median_s=round(median(lengths), 1),
        longest_s=max(lengths),
        rings=round(mean(game.rings for game in played), 1),
        wrong_rings=round(mean(game.wrong_rings for game in played), 1),
    )


def _in_words(summary: Summary, seats: tuple[SeatSettings, ...]) -> str:
    lines = [f"Wins in {summary.games} games. A shared win counts for each."]
    for number, (seat, wins) in enumerate(zip(seats, summary.wins, strict=True), start=1):
        lines.append(f"  seat {number}, {seat.bot:<5} {_bar(wins / summary.games)} {wins}")
    shortest, middle, longest = (f"{s / 60:.1f}" for s in (summary.shortest_s, summary.median_s, summary.longest_s))
    lines.append(f"A game took {shortest} to {longest} minutes, and {middle} at the median.")
    lines.append(f"On average it had {summary.rings} rings, {summary.wrong_rings} of them wrong.")
    return "\n".join(lines)
