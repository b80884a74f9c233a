"""A puzzle as its setter states it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from gridproof.board import Board, Cell, Regions
from gridproof.puzzle.rule import Marker, Modifier, Rule

Kind = TypeVar("Kind")


@dataclass(frozen=True)
class Puzzle:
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

    @cached_property
    def houses(self) -> Regions:
        """The fixed sets of cells in which no digit repeats. Hex rows are not among them."""
        lines = () if self.board.is_hex else self.board.rows + self.board.columns
        return lines + self.regions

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
