"""Getting the judge to run when it wants to. It is no less fair without this, only later."""

import os
from contextlib import suppress

PRIORITY = 40  # below the kernel's interrupt threads, at 50, which must queue an edge before we can read it


def put_the_judge_first() -> None:
    """Real-time priority, where it is allowed. The presenter and the buzzer's thread do not inherit it."""
    if hasattr(os, "sched_setscheduler"):
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_FIFO | os.SCHED_RESET_ON_FORK, os.sched_param(PRIORITY))
