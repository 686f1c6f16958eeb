"""Scenarios. `docs/scenarios.md` describes the format."""

from operator import attrgetter
from pathlib import Path

from msgspec.structs import replace

from tablebell.errors import BadInput
from tablebell.files.scenario.header import Header, Scenario, misplaced
from tablebell.files.scenario.lines import KEYED, read_inputs, read_time
from tablebell.files.text import MB, read_text

LIMIT = 50 * MB


def load_scenario(path: Path) -> Scenario:
    return parse_scenario(read_text(path, LIMIT), str(path))


def parse_scenario(text: str, name: str = "the scenario") -> Scenario:
    header, scenario, number, latest_ns = Header(), None, 1, 0
    try:
        for number, line in enumerate(text.split("\n"), start=1):
            words = line.partition("#")[0].lower().split()
            if not words:
                continue
            if words[0][0] not in "0123456789+-.":
                if scenario:
                    raise BadInput(misplaced(words[0]))
                header.read(words, line, number)
                continue
            scenario = scenario or header.close()
            at_ns = read_time(words[0])
            if at_ns < latest_ns:
                raise BadInput(f"{words[0]} is earlier than the line before. Sort the lines, or use `stamped`.")
            latest_ns = at_ns
            scenario.inputs.extend(read_inputs(at_ns, words[1:], len(scenario.settings.seat)))
        scenario = scenario or header.close()
    except BadInput as error:
        raise BadInput(f"{name}, line {getattr(error, 'line', None) or number}: {error}") from None
    scenario.inputs.sort(key=attrgetter("at_ns"))  # the releases of `press` go to their places
    verbs = {event.verb for event in scenario.inputs}
    if not header.sets("game.answer") and verbs.isdisjoint(KEYED) and verbs & {"yes", "no"}:
        settings = scenario.settings
        return scenario._replace(settings=replace(settings, game=replace(settings.game, answer="aloud")))
    return scenario
