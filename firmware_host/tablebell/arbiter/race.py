"""One race: presses in, a winner out."""

from collections.abc import Mapping
from typing import NamedTuple


class Race(NamedTuple):
    """A race with at least one press in it. A seat's time is its first contact less its head start."""

    contacts: Mapping[int, int]  # by seat, for those who have pressed
    head_starts: Mapping[int, int]  # by seat, for all who may
    dead_heat_ns: int

    def time_ns(self, seat: int) -> int:
        return self.contacts[seat] - self.head_starts[seat]

    @property
    def best_ns(self) -> int:
        return min(map(self.time_ns, self.contacts))

    @property
    def closes_ns(self) -> int:
        """The first instant at which no press could win or tie."""
        waiting = [ns for seat, ns in self.head_starts.items() if seat not in self.contacts]
        return self.best_ns + self.dead_heat_ns + max(waiting, default=0) + 1

    @property
    def leaders(self) -> tuple[int, ...]:
        """The seat with the best time. More than one is a dead heat."""
        limit_ns = self.best_ns + self.dead_heat_ns
        return tuple(sorted(seat for seat in self.contacts if self.time_ns(seat) <= limit_ns))

    def winner(self, draw: float) -> int:
        """`draw`, from 0 up to 1, gives each seat in a dead heat an equal share."""
        leaders = self.leaders
        return leaders[int(draw * len(leaders))]
