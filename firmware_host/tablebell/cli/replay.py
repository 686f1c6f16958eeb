"""`tablebell replay`"""

from argparse import Namespace

from tablebell.cli.report import as_json, as_sentence
from tablebell.clock import SECOND
from tablebell.files.scenario import load_scenario
from tablebell.table.replay import replay
from tablebell.table.table import Table


def main(arguments: Namespace) -> int:
    settings, playing, inputs = load_scenario(arguments.file)
    for at_ns, outcome in replay(Table(settings, playing=playing), inputs):
        told = as_json(outcome) if arguments.json else f"{at_ns / SECOND:9.3f} s  {as_sentence(outcome, settings)}"
        print(told, flush=True)
    return 0
