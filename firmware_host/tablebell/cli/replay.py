"""`tablebell replay`"""

from argparse import Namespace

from tablebell.cli.report import as_json, as_sentence
from tablebell.clock import SECOND
from tablebell.files.scenario import load_scenario
from tablebell.table.replay import replay


def main(arguments: Namespace) -> int:
    scenario = load_scenario(arguments.file)
    settings = scenario.settings
    for at_ns, outcome in replay(scenario.table(), scenario.inputs):
        told = as_json(outcome) if arguments.json else f"{at_ns / SECOND:9.3f} s  {as_sentence(outcome, settings)}"
        print(told, flush=True)
    return 0
