"""How long the daemon takes to start, and what it uses while nobody plays."""

import subprocess
import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from statistics import median
from time import monotonic, sleep

from bench.reader import Reader


def footprint(command: Sequence[str], folder: Path, starts: int, idle_s: float) -> dict[str, float]:
    bare, whole = [], []
    for _ in range(starts):
        started = monotonic()
        subprocess.run([sys.executable, "-c", "import gpiod"], check=True)
        bare.append(monotonic() - started)
        with closing(Reader(command, folder)) as daemon:
            whole.append(daemon.start_s)
    with closing(Reader(command, folder)) as daemon:
        sleep(idle_s / 2)
        judge = Path(f"/proc/{daemon.process.pid}")
        both = [judge, *_children(daemon.process.pid)]
        ticks, wakes = sum(map(_ticks, both)), _field(judge / "status", "voluntary_ctxt_switches")
        sleep(idle_s)
        return {
            "bare_start_ms": 1000 * median(bare),
            "start_ms": 1000 * median(whole),
            "idle_s": idle_s,
            "idle_percent": (sum(map(_ticks, both)) - ticks) / idle_s,
            "judge_wakes": _field(judge / "status", "voluntary_ctxt_switches") - wakes,
            "pss_mb": sum(_field(each / "smaps_rollup", "Pss") for each in both) * 1024 / 1e6,
        }


def resident_mb() -> float:
    return _field(Path("/proc/self/status"), "VmRSS") * 1024 / 1e6


def _children(pid: int) -> list[Path]:
    found = []
    for status in Path("/proc").glob("[0-9]*/status"):
        with suppress(OSError):
            if _field(status, "PPid") == pid:
                found.append(status.parent)
    return found


def _field(path: Path, name: str) -> int:
    return next(int(line.split()[1]) for line in path.read_text().splitlines() if line.startswith(f"{name}:"))


def _ticks(process: Path) -> int:
    """Hundredths of a second on a processor, over all its threads."""
    user, system = (process / "stat").read_text().rpartition(")")[2].split()[11:13]
    return int(user) + int(system)
