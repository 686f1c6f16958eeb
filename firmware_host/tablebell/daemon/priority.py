"""Getting the judge to run when it wants to. It is no less fair without this, only later.

docs/fairness.md has what each step was measured to save.
"""

import gc
import os
from contextlib import suppress

PRIORITY = 40  # below the kernel's interrupt threads, at 50, which must queue an edge before we can read it


def put_the_judge_first() -> None:
    """Call it once everything is imported and open. No thread or process started later inherits the priority."""
    gc.freeze()  # or else a full collection walks every module, perhaps in the middle of a race
    if hasattr(os, "sched_setscheduler"):
        with suppress(OSError):  # it takes root, or a real-time limit
            os.sched_setscheduler(0, os.SCHED_FIFO | os.SCHED_RESET_ON_FORK, os.sched_param(PRIORITY))
