"""What must hold for any bytes from a reader. The seeded properties run the same checks."""

from collections import Counter

from tablebell.clock import MS
from tablebell.devices.readers import frames, listener
from tablebell.devices.readers.pn532 import Pn532


def check(data: bytes) -> None:
    """The first byte sets the size of the pieces in which the rest arrives."""
    size, stream = int.from_bytes(data[:1]) % 32 + 1, data[1:]
    pieces = [stream[start : start + size] for start in range(0, len(stream), size)]
    _check_listener(pieces)
    _check_frames(pieces)
    _check_conversation(pieces)
    # A fuzzer seldom guesses two checksums, so it also gets each piece as the body of a sound frame.
    _check_conversation([frames.encode(piece) for piece in pieces])


def _check_listener(pieces: list[bytes]) -> None:
    talk, uids = listener.Listener(), []
    for piece in pieces:
        uids += talk.hear(piece, 0)
        assert len(talk.held) < listener.LONGEST_FRAME
    assert uids == listener.Listener().hear(b"".join(pieces), 0)
    assert talk.hear(b"\x021F00644BB686\x03", 0) == ["1F00644BB6"]


def _check_frames(pieces: list[bytes]) -> None:
    decoder, bodies = frames.Decoder(), []
    for piece in pieces:
        bodies += decoder.feed(piece)
        assert len(decoder.held) < frames.LONGEST_FRAME
    assert Counter(bodies) == Counter(frames.Decoder().feed(b"".join(pieces)))
    assert b"\xd5\x15" in decoder.feed(frames.encode(b"\xd5\x15"))


def _check_conversation(pieces: list[bytes]) -> None:
    talk, now_ns = Pn532(), 0
    for piece in pieces:
        if talk.wake_ns <= now_ns:
            talk.wake(now_ns)
            assert talk.wake_ns > now_ns
        assert all(len(uid) in (8, 14, 20) for uid in talk.hear(piece, now_ns))
        assert talk.wake_ns <= now_ns + 250 * MS
        now_ns += piece[-1] * MS + 30 * MS
