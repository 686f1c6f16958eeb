"""Card readers on a serial port: bytes to reads, and reads to taps. Only `port` and `reader` do any I/O."""

from tablebell.devices.readers.events import Event, Offline, Online, Reread, Tap
from tablebell.devices.readers.reader import DRIVERS, Reader

__all__ = ["DRIVERS", "Event", "Offline", "Online", "Reader", "Reread", "Tap"]
