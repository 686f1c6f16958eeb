"""The RDM6300 and the ID-12LA, which only ever speak.

A frame is STX, ten hex digits, two more for the XOR of those five bytes, and ETX. The ID-12LA puts CR LF before ETX.
"""

import re

from tablebell.clock import NEVER

LONGEST_FRAME = 16
_FRAME = re.compile(rb"\x02([0-9A-Fa-f]{12})(?:\r\n)?\x03")


class Listener:
    baud = 9600
    wake_ns = NEVER
    armed = True
    given_up = False
    poll_ns: int | None = None

    def __init__(self) -> None:
        self.held = b""  # what may be the start of a frame

    def hear(self, data: bytes, now_ns: int) -> list[str]:
        data = self.held + data
        uids = []
        end = 0
        while frame := _FRAME.search(data, end):
            end = frame.end()
            digits = frame[1].decode()
            a, b, c, d, e, checksum = bytes.fromhex(digits)
            if a ^ b ^ c ^ d ^ e == checksum:
                uids.append(digits[:10].upper())
        self.held = data[end:][1 - LONGEST_FRAME :]
        return uids

    def wake(self, now_ns: int) -> bytes:
        return b""
