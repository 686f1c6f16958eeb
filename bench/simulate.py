"""How fast bots play: `python -m bench.simulate`."""

import json
import subprocess
from time import monotonic

from bench.reader import TABLEBELL


def main() -> None:
    for seats in "2", "4":
        command = [TABLEBELL, "simulate", "--game", "halli-galli-junior", "--seats", seats, "--games", "100", "--json"]
        started = monotonic()
        summary = json.loads(subprocess.check_output(command).splitlines()[-1])
        took_s = monotonic() - started
        ratio = summary["median_s"] / (took_s / summary["games"])
        print(f"100 games of Junior for {seats}: {took_s:.1f} s, or {ratio:,.0f} times as fast as the median game")


if __name__ == "__main__":
    main()
