"""Finding the header's GPIO chip. Its number changes between models and kernels, so it goes by its label."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from tablebell.errors import BadInput

DEV = Path("/dev")
PI_LABELS = PI_3, PI_4, PI_5 = "pinctrl-bcm2835", "pinctrl-bcm2711", "pinctrl-rp1"  # the first is a Zero's too


class Chip(NamedTuple):
    path: Path
    label: str


def is_a_pi() -> bool:
    try:
        return b"Raspberry Pi" in Path("/proc/device-tree/model").read_bytes()
    except OSError:
        return not set(PI_LABELS).isdisjoint(_labels().values())


def find_chip(wanted: str | None) -> Chip:
    """`wanted` is a label or a path. Without it, any Pi's header will do."""
    labels = _labels()
    for path, label in labels.items():
        if label and (label in PI_LABELS if wanted is None else label == wanted or path == Path(wanted).resolve()):
            return Chip(path, label)
    if locked := [str(path) for path, label in labels.items() if label is None]:
        mend = "Run `sudo usermod -aG gpio $USER`, then log in again."
        raise BadInput(f"no permission to open {', '.join(locked)}. {mend}")
    if not labels:
        raise BadInput(f"there is no GPIO chip ({DEV}/gpiochip*). Run this on a Raspberry Pi, or add --virtual.")
    found = ", ".join(f"{path} ({label})" for path, label in labels.items())
    sought = f"gpio.chip is {wanted!r}, but there is no such chip" if wanted else "no GPIO chip is a Pi's"
    raise BadInput(f"{sought}. Found: {found}. Set gpio.chip to the label of the one with the buttons.")


def check_free(path: Path, pins: Mapping[str, int]) -> None:
    """`pins` is by the key that lists each."""
    import gpiod

    with gpiod.Chip(str(path)) as chip:
        lines = chip.get_info().num_lines
        for key, pin in pins.items():
            if pin >= lines:
                raise BadInput(f"{key} is pin {pin}, but {path} has only {lines} lines. Check gpio.chip.")
            if (line := chip.get_line_info(pin)).used:
                holder = repr(line.consumer) if line.consumer else "the kernel"
                mend = "Stop that program or turn off that interface, or use another pin."
                raise BadInput(f"{key} is pin {pin}, which is held by {holder}. {mend}")


def _labels() -> dict[Path, str | None]:
    """None for a chip that this user may not open."""
    labels: dict[Path, str | None] = {}
    for path in sorted({path.resolve() for path in DEV.glob("gpiochip*")}):
        import gpiod

        try:
            with gpiod.Chip(str(path)) as chip:
                labels[path] = chip.get_info().label
        except PermissionError:
            labels[path] = None
        except OSError:
            continue
    return labels
