"""Positions and chains, as people type them."""

import re

from tablebell.errors import BadInput, quoted, suggest
from tablebell.games.circus.moves import ANIMALS, position
from tablebell.games.parts import COMMANDS, LONGEST_CHAIN, Chain

_BETWEEN = re.compile(r"[\s,\-\u2010-\u2015\u2212]+")  # any dash that a word processor makes of a hyphen


def read_position(text: str) -> str:
    sides = text.lower().replace("polar bear", "bear").split("/")
    if len(sides) != 2:
        raise BadInput(f"{quoted(text)} needs one slash. Write red's stack, then blue's, like elephant,bear/lion.")
    red, blue = (tuple(side.replace(",", " ").split()) for side in sides)
    for animal in red + blue:
        if animal not in ANIMALS:
            raise BadInput(f"{quoted(animal)} is no animal. {suggest(animal, ANIMALS)}")
    for animal in ANIMALS:
        if (red + blue).count(animal) > 1:
            raise BadInput(f"the {animal} is named twice. Name each of {', '.join(ANIMALS)} once.")
    if missing := [animal for animal in ANIMALS if animal not in red + blue]:
        raise BadInput(f"the {missing[0]} is missing. Name each of {', '.join(ANIMALS)} once.")
    return position(red, blue)


def read_chain(text: str) -> Chain:
    """In any case, with dashes, spaces, commas or nothing between commands, and perhaps a closing `!`."""
    chain = []
    for run in _BETWEEN.split(text.strip().rstrip("!").upper()):
        for start in range(0, len(run), 2):
            if (command := run[start : start + 2]) not in COMMANDS:
                raise BadInput(f"{quoted(command)} is no command. Use {', '.join(COMMANDS)}, like KI-KI-MA.")
            chain.append(command)
            if len(chain) > LONGEST_CHAIN:
                raise BadInput(f"the chain is over the limit of {LONGEST_CHAIN} commands. No task needs more than 5.")
    return tuple(chain)
