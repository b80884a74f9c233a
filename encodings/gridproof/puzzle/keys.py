"""Types for a rule's fields. Each says how its TOML key is read and checked.

Beside these, a field may be an `int`, a `bool`, a `str`, a `Literal`, a `Direction`, a tuple of
any of them, or a union.
"""

from typing import Annotated, Literal, NamedTuple

from gridproof.board import Cell


class Length(NamedTuple):
    """How many items a list must have."""

    least: int
    most: int | None = None


class Within(NamedTuple):
    """The range of a number."""

    least: int
    most: int | None = None


class OffBoard(NamedTuple):
    """A position just outside the board, with or without the four corners."""

    corners: bool


class Open(int):
    """A number written "?". It stands in as the least that it may be, and prints as "?"."""

    span: tuple[int, int]

    def __new__(cls, least: int = -(10**12), most: int = 10**12) -> "Open":
        self = super().__new__(cls, max(least, 0))
        self.span = least, most
        return self

    def __str__(self) -> str:
        return "?"

    def __format__(self, spec: str) -> str:
        return "?"


class Spelling(NamedTuple):
    """What a string or a number may look like."""

    pattern: str
    description: str


Amount = Annotated[int, Spelling(r"-?[0-9]{1,12}\.[0-9]{1,6}", "a number")]
"""A whole number or, for use with halvers, a decimal."""
Name = Annotated[str, Spelling(r"[a-z][a-z0-9-]{0,29}", "a name in small letters")]
Numbers = tuple[int, ...]
Cells = Annotated[tuple[Cell, ...], Length(1)]
Pair = Annotated[tuple[Cell, ...], Length(2, 2)]
Side = Annotated[Cell, OffBoard(corners=False)]
Outside = Annotated[Cell, OffBoard(corners=True)]
Reads = Literal["values", "digits"]
