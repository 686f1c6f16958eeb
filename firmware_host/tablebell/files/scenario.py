"""Scenarios, read and written. `docs/scenarios.md` describes the format."""

import json
import re
from collections.abc import Iterator
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple, cast, get_args

from msgspec.structs import asdict, replace

from tablebell.clock import MS
from tablebell.errors import BadInput, quoted, suggest
from tablebell.files.checks import WrongSetting
from tablebell.files.deck import empty_deck, read_uid, tags_by_card, with_tags
from tablebell.files.settings import build_settings
from tablebell.files.text import MB, read_text
from tablebell.files.toml import TomlError, parse_toml
from tablebell.games.circus.notation import read_chain
from tablebell.games.parts import Chain
from tablebell.settings import MAX_SEATS, GameSettings, Settings, Wiring
from tablebell.table.inputs import OF_A_BELL, Input, Verb
from tablebell.table.journal import Journal
from tablebell.table.shelf import Deck, Shelf
from tablebell.table.table import Table

FORMAT = 1
LIMIT = 50 * MB
PRESS_NS = 80 * MS  # how long `press` holds the button

HEADERS = ("format", "game", "seats", "playing", "set", "deck", "tag")
VERBS = ("press", *get_args(Verb))
OF_A_SEAT = ("press", "page", "nopage", *OF_A_BELL)
KEYED = ("command", "call")
READ = ("tap", "reread")
NUMBERED = ("shown", "pick")
MAY_BE_LATE = ("down", "up", "held", "free", "aside", "lost", "shown")

_TIME = re.compile(r"([0-9]{1,12})(?:\.([0-9]{1,6}))?")


class Scenario(NamedTuple):
    settings: Settings
    playing: tuple[int, ...]
    inputs: list[Input]
    decks: list[Deck]

    def table(self) -> Table:
        return Table(self.settings, playing=self.playing, shelf=Shelf(self.decks))


class _WrongLine(BadInput):
    """`line` is given where the fault is not on the line being read."""

    def __init__(self, problem: str, line: int | None = None) -> None:
        super().__init__(problem)
        self.line = line


def load_scenario(path: Path) -> Scenario:
    return parse_scenario(read_text(path, LIMIT), str(path))


def parse_scenario(text: str, name: str = "the scenario") -> Scenario:
    header, scenario, number, latest_ns = _Header(), None, 1, 0
    try:
        for number, line in enumerate(text.split("\n"), start=1):
            words = line.partition("#")[0].lower().split()
            if not words:
                continue
            if words[0][0] not in "0123456789+-.":
                if scenario:
                    raise _WrongLine(_misplaced(words[0]))
                header.read(words, line, number)
                continue
            scenario = scenario or header.close()
            at_ns = _time(words[0])
            if at_ns < latest_ns:
                raise _WrongLine(f"{words[0]} is earlier than the line before. Sort the lines, or use `stamped`.")
            latest_ns = at_ns
            scenario.inputs.extend(_inputs(at_ns, words[1:], len(scenario.settings.seat)))
        scenario = scenario or header.close()
    except BadInput as error:
        raise BadInput(f"{name}, line {getattr(error, 'line', None) or number}: {error}") from None
    scenario.inputs.sort(key=attrgetter("at_ns"))  # the releases of `press` go to their places
    verbs = {event.verb for event in scenario.inputs}
    if not header.sets("game.answer") and verbs.isdisjoint(KEYED + READ) and verbs & {"yes", "no"}:
        settings = scenario.settings
        return scenario._replace(settings=replace(settings, game=replace(settings.game, answer="aloud")))
    return scenario


class _Header:
    def __init__(self) -> None:
        self._lines: dict[str, int] = {}  # where each header and each setting was given
        self._values: dict[str, Any] = {}
        self._defaults: dict[str, Any] = {"game.autostart": True}
        self._tags: list[tuple[int, str, list[str]]] = []  # each line's number, card and UIDs
        self._seats = 0
        self._playing: tuple[int, ...] = ()

    def read(self, words: list[str], line: str, number: int) -> None:
        word, rest = words[0], words[1:]
        if word not in HEADERS:
            raise _WrongLine(_misplaced(word))
        if word not in ("set", "tag") and word in self._lines:
            raise _WrongLine(f"`{word}` was given on line {self._lines[word]} already. Remove one.")
        self._lines[word] = number
        match word, rest:
            case "format", [version]:
                if version != str(FORMAT):
                    raise _WrongLine(f"this Tablebell reads format {FORMAT}, not {quoted(version)}. Upgrade it.")
            case "game", [game]:
                self._set("game.name", game, number)
            case "seats", [count]:
                self._seats = _number(count, "the number of seats", MAX_SEATS)
            case "playing", [_, *_]:
                self._playing = tuple(sorted({_number(seat, "a seat", MAX_SEATS) for seat in rest}))
            case "deck", [_, *_]:
                self._set("game.deck", rest, number)
                self._defaults |= {"game.shuffle": False, "game.pace": "self"}
            case "tag", [card, _, *_]:
                self._tags.append((number, card, rest[1:]))
                self._defaults["game.cards"] = "tagged"
            case "set", [key, _, *_]:
                self._set(key, _value(line.split(None, 2)[2]), number)
            case _:
                examples = ("format 1", "game bell", "seats 2", "playing 1 3", "set game.seed 7", "deck red blue")
                raise _WrongLine(f"write `{word}` like this: {(*examples, 'tag red 04A1B2C3')[HEADERS.index(word)]}")

    def sets(self, key: str) -> bool:
        return key in self._values

    def close(self) -> Scenario:
        for word, example in ("game", "game bell"), ("seats", "seats 2"):
            if word not in self._lines:
                raise _WrongLine(f"there is no `{word}` line. Put one like `{example}` before the first time.")
        if self._playing and self._playing[-1] > self._seats:
            problem = f"there is no seat {self._playing[-1]}. Use seats from 1 to {self._seats}."
            raise _WrongLine(problem, self._lines["playing"])
        playing = self._playing or tuple(range(1, self._seats + 1))
        try:
            settings = build_settings(self._tables(), len(playing))
        except WrongSetting as error:
            given = (line for key, line in self._lines.items() if f"{key}.".startswith(f"{error.key}."))
            near = (line for key, line in self._lines.items() if error.key.startswith(f"{key}.") and "." in key)
            raise _WrongLine(str(error), next(given, None) or next(near, None)) from None
        return Scenario(settings, playing, [], [self._deck(settings.game)] if self._tags else [])

    def _deck(self, options: GameSettings) -> Deck:
        number = self._tags[0][0]
        try:
            deck = empty_deck("scenario", options.name, options.deck if isinstance(options.deck, str) else None)
            for number, card, uids in self._tags:  # noqa: B007
                deck = with_tags(deck, card, uids)
        except BadInput as error:
            raise _WrongLine(str(error), number) from None
        return deck

    def _set(self, key: str, value: object, number: int) -> None:
        self._values[key], self._lines[key] = value, number

    def _tables(self) -> dict[str, Any]:
        seats: dict[str, Any] = {str(seat): {} for seat in range(1, self._seats + 1)}
        tables: dict[str, Any] = {"seat": seats}
        for key, value in (self._defaults | self._values).items():
            *path, last = key.split(".")
            if key.partition(".")[0] == "seat" and (len(path) != 2 or path[1] not in seats):
                raise WrongSetting(key, f"names no seat from 1 to {self._seats}. Write it like seat.1.head_start_ms.")
            table = tables
            for part in path:
                table = table.setdefault(part, {})
                if not isinstance(table, dict) or len(path) > 2:
                    raise WrongSetting(key, "is not a setting. Write it like game.seed.")
            table[last] = value
        return tables | {"seat": list(seats.values())}


def _value(text: str) -> object:
    try:
        return parse_toml("value = " + text.removeprefix("="))["value"]
    except TomlError as error:
        raise _WrongLine(error.problem.replace("key = value", "a TOML value")) from None


def _misplaced(word: str) -> str:
    if word in HEADERS:
        return f"`{word}` is a header. Move it above the first line that has a time."
    if word in VERBS:
        return f"`{word}` needs a time. Start the line with one in milliseconds, like `1000 {word}`."
    return f"{quoted(word)} is neither a time nor a header. {suggest(word, HEADERS)}"


def _time(word: str) -> int:
    found = _TIME.fullmatch(word)
    if not found:
        raise _WrongLine(f"{quoted(word)} is not a time. Give milliseconds with up to six decimals, like 2400.25.")
    return int(found[1]) * MS + int((found[2] or "").ljust(6, "0"))


def _number(word: str, what: str, most: int) -> int:
    if not (word.isascii() and word.isdigit() and len(word) < 12 and 1 <= int(word) <= most):
        raise _WrongLine(f"{what} is {quoted(word)}. It must be a whole number from 1 to {most}.")
    return int(word)


def _chain(verb: str, words: list[str]) -> Chain:
    chain = read_chain(" ".join(words))
    if not chain or (verb == "command" and len(chain) > 1):
        raise _WrongLine("write one command like `command KI`, or a whole answer like `call KI-KI-MA`.")
    return chain


def _inputs(at_ns: int, words: list[str], seats: int) -> list[Input]:
    if not words:
        raise _WrongLine("nothing follows the time. Add what happens, like `press 1`.")
    verb, *rest = words
    if verb not in VERBS:
        raise _WrongLine(f"{quoted(verb)} is nothing that can happen. {suggest(verb, VERBS)}")
    if verb in READ:
        return [Input(at_ns, cast(Verb, verb), uid=read_uid("".join(rest)))]
    if verb in KEYED:
        return [Input(at_ns, cast(Verb, verb), chain=_chain(verb, rest))]
    number = late_ns = for_ns = 0
    if verb in OF_A_SEAT or verb in NUMBERED:
        if not rest:
            raise _WrongLine(f"`{verb}` needs a number. Write it like `{verb} 1`.")
        word, *rest = rest
        number = _number(word, "the seat", seats) if verb in OF_A_SEAT else _number(word, "the number", 10**9)
    if verb == "lost" and len(rest) >= 2 and rest[0] == "for":
        for_ns, rest = _time(rest[1]), rest[2:]
    if verb in MAY_BE_LATE and len(rest) == 2 and rest[0] == "stamped":
        late_ns, rest = at_ns - _time(rest[1]), []
        if late_ns < 0:
            raise _WrongLine("it is stamped later than it arrives. Make the stamp the earlier of the two.")
    if rest:
        raise _WrongLine(f"{quoted(' '.join(rest))} does not belong after `{verb}`. Remove it, or put # before it.")
    if verb == "press":
        return [Input(at_ns, "down", number), Input(at_ns + PRESS_NS, "up", number)]
    return [Input(at_ns, cast(Verb, verb), number, late_ns, for_ns)]


def header_lines(journal: Journal) -> Iterator[str]:
    """Every setting that play depends on is written out, so that a later default cannot change the game."""
    settings = journal.settings
    yield f"format {FORMAT}"
    yield f"game {settings.game.name}"
    yield f"seats {len(settings.seat)}"
    yield f"playing {' '.join(map(str, journal.playing))}"
    if isinstance(journal.deck, Deck):
        yield f'set game.deck "{journal.deck.kind}"'
        yield from (f"tag {card} {' '.join(uids)}" for card, uids in tags_by_card(journal.deck).items() if uids)
    elif journal.deck:
        yield f"deck {' '.join(journal.deck)}"
    tables = {"game": asdict(settings.game), "menu": asdict(settings.menu)}
    tables |= {f"seat.{n}": asdict(seat) for n, seat in settings.seats.items()}
    tables["game.colours"] = tables["game"].pop("colours")
    for name, table in tables.items():
        for key, value in table.items():
            if value is not None and key not in _LEFT_OUT:
                yield f"set {name}.{key} {json.dumps(value, ensure_ascii=False)}"


# What the other headers give, and the wiring.
_LEFT_OUT = ("name", "deck", "shuffle", "autostart", "bell", "lamp", *Wiring.__struct_fields__)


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
