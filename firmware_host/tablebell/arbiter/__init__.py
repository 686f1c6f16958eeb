"""Who rang first.

    edges ──► Switch ──► Arbiter ──► presses, in order ──► Race ──► a winner
             one button  every button

Invariants:

- A press is timed from its first contact. Bounce delays the news of a press, never its time.
- Nothing depends on a seat's number, or on the order in which edges are delivered.
- There is no clock, thread or device here. Time is an argument, and `wake_ns` says when it next matters.
"""

from tablebell.arbiter.presses import Arbiter, Press
from tablebell.arbiter.race import Race
from tablebell.arbiter.switch import Timing

__all__ = ["Arbiter", "Press", "Race", "Timing"]
