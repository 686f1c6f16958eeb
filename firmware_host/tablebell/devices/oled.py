"""The OLED, on luma.oled and I2C. A frame takes 23 to 93 ms to send, so the judge only ever probes it."""

import errno
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from tablebell.errors import BadInput
from tablebell.settings import OledSettings

if TYPE_CHECKING:
    from PIL.Image import Image

_COMMAND, _NO_OPERATION = 0x00, 0xE3


def probe(settings: OledSettings) -> None:
    """Raises BadInput unless something answers at the OLED's address."""
    from smbus2 import SMBus

    device = f"/dev/i2c-{settings.bus}"
    try:
        with SMBus(int(settings.bus)) as bus:
            bus.write_i2c_block_data(settings.address, _COMMAND, [_NO_OPERATION])
    except OSError as error:
        if error.errno == errno.ENOENT:
            problem = f"there is no {device}. Turn I2C on with `sudo raspi-config nonint do_i2c 0`, or check oled.bus."
        elif error.errno in (errno.EACCES, errno.EPERM):
            problem = f"no permission to open {device}. Run `sudo usermod -aG i2c $USER`, then log in again."
        else:
            problem = f"nothing answers at {settings.address:#04x} on {device}. Check the wires and oled.address."
        raise BadInput(f"oled: {problem}") from None


class Oled:
    """Opens the panel when it is first needed, and again after a fault, since it may have lost power."""

    def __init__(self, settings: OledSettings, stand_in: object | None = None) -> None:
        """`stand_in` takes the place of the I2C bus."""
        self._settings, self._stand_in = settings, stand_in
        self._panel: Any = None

    def show(self, picture: "Image") -> None:
        """Returns when the whole picture is on the glass. Raises BadInput if it cannot be."""
        from luma.core.error import Error

        try:
            self._panel = self._panel or self._open()
            self._panel.display(picture)
        except (OSError, Error) as error:
            self.close()
            raise BadInput(f"oled: it stopped answering ({error}). Check the wires.") from None

    def close(self) -> None:
        """Leaves the panel dark."""
        from luma.core.error import Error

        panel, self._panel = self._panel, None
        if panel:
            with suppress(OSError, Error):
                panel.cleanup()

    def _open(self) -> Any:
        from luma.core.interface.serial import i2c
        from luma.oled import device

        settings = self._settings
        if self._stand_in is None:
            probe(settings)  # first, because luma leaks 324 KB each time that it fails to open a panel
        serial = i2c(bus=self._stand_in, port=settings.bus, address=settings.address)
        return getattr(device, settings.driver)(serial, rotate=2 if settings.upside_down else 0)
