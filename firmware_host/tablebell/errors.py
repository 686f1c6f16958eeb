"""The one error that is meant for people."""

from collections.abc import Iterable


class BadInput(Exception):
    """Something that the user can mend. The message gives the cause and the mend; the command exits 2."""


def quoted(value: object) -> str:
    """A user's value, short and with nothing in it that a terminal would obey."""
    try:
        text = repr(value).lower() if isinstance(value, bool) else repr(value)
    except (ValueError, RecursionError):  # thousands of digits, or of brackets
        text = "far too long"
    return text if len(text) <= 40 else text[:37] + "..."


def suggest(word: str, known: Iterable[str]) -> str:
    """The mend for a word that is not known: the nearest one, or else all of them."""
    from difflib import get_close_matches

    choices = list(known)
    if near := get_close_matches(word[:40].lower(), choices, n=1, cutoff=0.7):
        return f"Did you mean {near[0]}?"
    return f"Use one of: {', '.join(choices)}."
