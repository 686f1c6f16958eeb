"""More simulated chips, and what it takes to time their edges well."""

import os
from contextlib import suppress
from pathlib import Path

CONFIG = Path("/sys/kernel/config/gpio-sim")


def add_chip(name: str, label: str) -> str:
    """Returns its name under /dev."""
    bank = CONFIG / name / "bank0"
    bank.mkdir(parents=True)
    (bank / "num_lines").write_text("54")
    (bank / "label").write_text(label)
    return set_live(name, True)


def set_live(name: str, live: bool) -> str:
    (CONFIG / name / "live").write_text(str(int(live)))
    return (CONFIG / name / "bank0" / "chip_name").read_text().strip()


def take_the_wires() -> None:
    """Puts this thread and the interrupt threads on one processor, with this one just below them.

    Each edge is then queued before the next can be written, so no bounce overwrites a first stamp. Call it
    once the lines have been requested.
    """
    for comm in Path("/proc").glob("[0-9]*/comm"):
        with suppress(OSError):
            if comm.read_text().startswith("irq/"):
                os.sched_setaffinity(int(comm.parent.name), {0})
    os.sched_setaffinity(0, {0})
    os.sched_setscheduler(0, os.SCHED_FIFO | os.SCHED_RESET_ON_FORK, os.sched_param(45))


def leave_the_wires() -> None:
    os.sched_setscheduler(0, os.SCHED_OTHER, os.sched_param(0))
    os.sched_setaffinity(0, range(os.cpu_count() or 1))
