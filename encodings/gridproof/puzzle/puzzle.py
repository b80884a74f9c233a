"""A puzzle as its setter states it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeVar

from gridproof.board import Board, Cell, Regions
from gridproof.puzzle.display import SelfDrawing
from gridproof.puzzle.rule import Marker, Modifier, Rule

Kind = TypeVar("Kind")


class Unread(NamedTuple):
    """A part of an imported puzzle that may be a rule, and that we cannot read as one."""

    what: str
    cells: tuple[Cell, ...] = ()

    def __str__(self) -> str:
        return self.what + (f" on {' '.join(map(str, self.cells))}" if self.cells else "")


@dataclass(frozen=True)
class Puzzle(SelfDrawing):
    """A board, its digits, regions and givens, and the rules. `gridproof.load` makes one.

    A given is one digit, or a rising pair for an s-cell. Where `region_size` is set, `regions`
    is empty and the solver finds connected regions of that size.
    """

    board: Board
    digits: range
    regions: Regions = ()
    region_size: int | None = None
    givens: Mapping[Cell, tuple[int, ...]] = field(default_factory=dict)
    rules: tuple[Rule, ...] = ()
    title: str = ""
    author: str = ""
    source: str = ""
    notes: str = ""
    """The rules in prose, for people. They are never read as rules."""
    latin: bool = True
    """Whether the rows and columns of a square board hold no repeats."""
    unread: tuple[Unread, ...] = ()
    imported_from: str = field(default="", compare=False)
    stored_solution: Mapping[Cell, int] = field(default_factory=dict, compare=False)

    @cached_property
    def houses(self) -> Regions:
        """The fixed sets of cells in which no digit repeats. Hex rows are not among them."""
        return self.lines + self.regions

    @property
    def lines(self) -> Regions:
        """The rows and columns, where they are houses."""
        return self.board.rows + self.board.columns if self.latin and not self.board.is_hex else ()

    def rules_of(self, kind: type[Kind]) -> list[Kind]:
        return [rule for rule in self.rules if isinstance(rule, kind)]

    @cached_property
    def marks(self) -> list[str]:
        return [marker.mark for marker in self.rules_of(Marker)]

    @cached_property
    def modifiers(self) -> list[Modifier]:
        """The modifiers, in the order in which they act."""
        return sorted(self.rules_of(Modifier), key=lambda modifier: modifier.stage)

    @cached_property
    def two_digit_modifier(self) -> Modifier | None:
        return next((modifier for modifier in self.modifiers if modifier.two_digits), None)
