"""Where games and decks are kept."""

import os
from pathlib import Path

from tablebell.errors import BadInput


def state_dir(given: Path | None) -> Path:
    if given is None:
        return Path(os.environ.get("XDG_STATE_HOME") or os.path.expanduser("~/.local/state"), "tablebell")  # noqa: PTH111
    if given.exists() and not given.is_dir():
        raise BadInput(f"--state-dir {given} is a file. Give a folder.")
    return given.absolute()
