"""The presenter's screen: a view is drawn, and sent to the OLED if one is fitted."""

import logging
from threading import Lock

from PIL.Image import Image

from tablebell.devices.oled import Oled
from tablebell.errors import BadInput
from tablebell.screens import draw
from tablebell.settings import OledSettings
from tablebell.table.view import View
from tablebell.virtual.panel import Panel

log = logging.getLogger(__name__)


class Screen:
    def __init__(self, settings: OledSettings | None) -> None:
        self._panel = Panel(settings) if settings and settings.bus == "virtual" else None
        self._oled = Oled(settings, self._panel) if settings else None
        self._on_glass: Image | None = None
        self._failing = False
        self._lock = Lock()  # `show` runs on a thread, and may still be sending when it is time to close

    def show(self, view: View) -> tuple[Image, bool]:
        """The picture, and whether it could be shown. From a stand-in, the picture is what it decoded."""
        picture = draw(view)
        with self._lock:
            if self._oled and picture != self._on_glass:
                try:
                    self._oled.show(picture)
                except BadInput as error:
                    if not self._failing:
                        log.warning("%s", error)
                    self._on_glass, self._failing = None, True
                else:
                    self._on_glass, self._failing = picture, False
        return self._panel.picture() if self._panel else picture, not self._failing

    def close(self) -> None:
        with self._lock:
            if self._oled:
                self._oled.close()
            self._oled = None
