"""Playing inputs on virtual time."""

from collections.abc import Iterable, Iterator

from tablebell.table.inputs import Input
from tablebell.table.outcomes import Outcome
from tablebell.table.table import Table


def replay(table: Table, inputs: Iterable[Input]) -> Iterator[tuple[int, Outcome]]:
    """After the last input the clock runs on until no result or pause is pending."""
    for event in inputs:
        table.take(event)
        yield from table.outcomes()
    while table.pending:
        table.advance(table.wake_ns)
    yield from table.outcomes()
