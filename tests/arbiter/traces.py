"""Switches, as the times of their edges. A trace starts with a contact, and its edges alternate."""

from tablebell.clock import MS, US

# The count, the span and the first contact are from the arcade button at
# making.arantius.com/kq-button-tester-nee-turbo-button. The edges between are ours.
ARCADE = [0, 8 * US, 150 * US, 210 * US, 390 * US, 480 * US, 572 * US]

# The lengths of bounce and chatter are from Ganssle's "A Guide to Debouncing". The edges between are ours.
LONG_BOUNCE = [n * 6200 * US // 12 for n in range(13)]
RELEASE_CHATTER = [n * 157 * MS // 28 for n in range(29)]

CLEAN = [0]


def edges(seat, at_ns, trace, held_ns=80 * MS):
    """(time, seat, closed) for a press that begins at `at_ns`."""
    times = [at_ns + offset for offset in [*trace, trace[-1] + held_ns]]
    return [(time, seat, index % 2 == 0) for index, time in enumerate(times)]
