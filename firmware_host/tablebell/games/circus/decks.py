"""The order of the tasks.

In a game the animals stay where the last card put them, so a deck is a path: its first card sets them, and
each of the others is a round. In practice they are set afresh each time, so a deck is pairs: a start and a task.
"""

from itertools import permutations

from tablebell.chance import shuffled
from tablebell.games.circus.moves import BLUE_ROUND, POSITIONS, Rules

PUZZLES = 5


def within_reach(cards: tuple[str, ...], rules: Rules, longest: int) -> tuple[str, ...]:
    """The same number of cards, each within so many moves of the last. One comes again only when it must."""
    path, unused = [cards[0]], list(cards[1:])
    while len(path) < len(cards):
        near = (card for card in (*unused, *path) if 0 < rules.distance(path[-1], card) <= longest)
        path.append(next(near, None) or next(card for card in POSITIONS if rules.distance(path[-1], card) == 1))
        if path[-1] in unused:
            unused.remove(path[-1])
    return tuple(path)


def puzzles(rules: Rules, moves: int, seed: int, count: int) -> tuple[str, ...]:
    """Pairs whose shortest chain is exactly this long."""
    pairs = (f"{start} {goal}" for start, goal in permutations(POSITIONS, 2) if rules.distance(start, goal) == moves)
    return tuple(card for pair in shuffled(seed, pairs)[:count] for card in pair.split())


def tutorial(rules: Rules) -> tuple[str, ...]:
    """One pair for each command."""
    return tuple(card for command in rules.moves for card in example(rules, command))


def example(rules: Rules, command: str) -> list[str]:
    start = "elephant/bear,lion" if rules.moves[command] == BLUE_ROUND else "bear,lion/elephant"
    return rules.follow(start, (command,))
