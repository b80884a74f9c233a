"""The ways in which a question can fail to get an answer."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class PuzzleError(ValueError):
    """Bad input, or a rule that cannot be honoured. The message gives the place and the cause."""


class UnreadError(PuzzleError):
    """A puzzle has parts that we cannot read as rules. `parts` lists them."""

    def __init__(self, parts: list[str], message: str) -> None:
        super().__init__(message)
        self.parts = parts


class TooLarge(PuzzleError):
    """A formula would expand past a limit."""


class GaveUp(PuzzleError):
    """Z3 stopped without an answer, and not for lack of time."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"Z3 gave up, with the reason {quoted(reason)}")


class InternalError(RuntimeError):
    """A fault of ours, such as a solution that fails the plain check."""


class OutOfTime(Exception):
    """The deadline passed. Questions catch this and answer with what they know."""


@contextmanager
def place(name: str) -> Iterator[None]:
    """Say where a `PuzzleError` raised inside the block was found."""
    try:
        yield
    except PuzzleError as error:
        raise PuzzleError(f"{name}: {error}") from None


def quoted(value: object) -> str:
    """A user's value, cut short and with control characters escaped, for a message."""
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


def unknown_name(kind: str, name: str, known: Iterable[str]) -> PuzzleError:
    """The error for a misspelt name, which offers the nearest known one."""
    from difflib import get_close_matches

    nearest = get_close_matches(name[:80].lower(), list(known), n=1, cutoff=0)
    hint = f"; the nearest known one is {nearest[0]!r}" if nearest else ""
    return PuzzleError(f"unknown {kind} {quoted(name)}{hint}")
