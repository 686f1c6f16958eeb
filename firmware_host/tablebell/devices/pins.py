"""The gpiozero pin factory for lamps and buzzer. It is named outright: left alone, gpiozero falls back to
another with only a warning."""

import os
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tablebell.errors import BadInput


def open_factory(chip: Path) -> Any:
    try:
        _import_lgpio()
        from gpiozero.pins.lgpio import LGPIOFactory
    except (ImportError, AttributeError):  # what PyPI offers to Python 3.13 is an empty module
        mend = "Install Raspberry Pi OS's python3-lgpio in a --system-site-packages venv, or `pip install lgpio`."
        raise BadInput(f"lamps and the buzzer need lgpio, which is not installed. {mend}") from None
    from gpiozero.exc import PinUnknownPi

    factory = LGPIOFactory(chip=int(chip.name.removeprefix("gpiochip")))
    try:
        _ = factory.board_info
    except PinUnknownPi:
        factory.close()
        raise BadInput("gpiozero does not know this board. Upgrade it, or remove the lamps and buzzer.") from None
    return factory


def _import_lgpio() -> None:
    """On import it makes a FIFO in the working folder, and crashes if it cannot. Once open, the FIFO can go."""
    os.environ.pop("LG_WD", None)
    with TemporaryDirectory(prefix="tablebell-") as folder, chdir(folder):
        import lgpio  # noqa: F401
