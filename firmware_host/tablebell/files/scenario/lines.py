"""The lines of a scenario that start with a time, read and written."""

import re
from typing import cast, get_args

from tablebell.clock import MS
from tablebell.errors import BadInput, quoted, suggest
from tablebell.files.deck import read_uid
from tablebell.games.circus.notation import read_chain
from tablebell.games.parts import Chain
from tablebell.table.inputs import OF_A_BELL, Input, Verb

PRESS_NS = 80 * MS  # how long `press` holds the button

VERBS = ("press", *get_args(Verb))
OF_A_SEAT = ("press", "page", "nopage", *OF_A_BELL)
KEYED = ("command", "call")
READ = ("tap", "reread")
NUMBERED = ("shown", "pick")
MAY_BE_LATE = ("down", "up", "held", "free", "aside", "lost", "shown")

_TIME = re.compile(r"([0-9]{1,12})(?:\.([0-9]{1,6}))?")


def read_time(word: str) -> int:
    found = _TIME.fullmatch(word)
    if not found:
        raise BadInput(f"{quoted(word)} is not a time. Give milliseconds with up to six decimals, like 2400.25.")
    return int(found[1]) * MS + int((found[2] or "").ljust(6, "0"))


def read_number(word: str, what: str, most: int) -> int:
    if not (word.isascii() and word.isdigit() and len(word) < 12 and 1 <= int(word) <= most):
        raise BadInput(f"{what} is {quoted(word)}. It must be a whole number from 1 to {most}.")
    return int(word)


def _chain(verb: str, words: list[str]) -> Chain:
    chain = read_chain(" ".join(words))
    if not chain or (verb == "command" and len(chain) > 1):
        raise BadInput("write one command like `command KI`, or a whole answer like `call KI-KI-MA`.")
    return chain


def read_inputs(at_ns: int, words: list[str], seats: int) -> list[Input]:
    if not words:
        raise BadInput("nothing follows the time. Add what happens, like `press 1`.")
    verb, *rest = words
    if verb not in VERBS:
        raise BadInput(f"{quoted(verb)} is nothing that can happen. {suggest(verb, VERBS)}")
    if verb in READ:
        return [Input(at_ns, cast(Verb, verb), uid=read_uid("".join(rest)))]
    if verb in KEYED:
        return [Input(at_ns, cast(Verb, verb), chain=_chain(verb, rest))]
    number = late_ns = for_ns = 0
    if verb in OF_A_SEAT or verb in NUMBERED:
        if not rest:
            raise BadInput(f"`{verb}` needs a number. Write it like `{verb} 1`.")
        word, *rest = rest
        number = read_number(word, "the seat", seats) if verb in OF_A_SEAT else read_number(word, "the number", 10**9)
    if verb == "lost" and len(rest) >= 2 and rest[0] == "for":
        for_ns, rest = read_time(rest[1]), rest[2:]
    if verb in MAY_BE_LATE and len(rest) == 2 and rest[0] == "stamped":
        late_ns, rest = at_ns - read_time(rest[1]), []
        if late_ns < 0:
            raise BadInput("it is stamped later than it arrives. Make the stamp the earlier of the two.")
    if rest:
        raise BadInput(f"{quoted(' '.join(rest))} does not belong after `{verb}`. Remove it, or put # before it.")
    if verb == "press":
        return [Input(at_ns, "down", number), Input(at_ns + PRESS_NS, "up", number)]
    return [Input(at_ns, cast(Verb, verb), number, late_ns, for_ns)]


def input_line(event: Input) -> str:
    words = [_milliseconds(event.at_ns), event.verb]
    if event.number:
        words.append(str(event.number))
    if event.chain or event.uid:
        words.append(event.uid or "-".join(event.chain))
    if event.for_ns:
        words += ["for", _milliseconds(event.for_ns)]
    if event.late_ns and event.verb in MAY_BE_LATE:
        words += ["stamped", _milliseconds(event.stamp_ns)]
    return " ".join(words)


def _milliseconds(ns: int) -> str:
    return f"{ns // MS}.{ns % MS:06}".rstrip("0").rstrip(".")
