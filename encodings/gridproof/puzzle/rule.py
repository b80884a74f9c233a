"""The base classes of rules. A rule's fields are its TOML keys, and its docstring is its help."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, dataclass_transform

from gridproof.board import Cell
from gridproof.errors import PuzzleError
from gridproof.puzzle.keys import Reads

if TYPE_CHECKING:
    from gridproof.logic import Bool, Int
    from gridproof.puzzle.grid import Grid
    from gridproof.puzzle.puzzle import Puzzle
    from gridproof.puzzle.shapes import Shape
    from gridproof.puzzle.solution import Solution

RULE_TYPES: dict[str, type[Rule]] = {}


@dataclass_transform(frozen_default=True, kw_only_default=True)
class _Declared:
    """Makes each subclass a frozen dataclass, and files it under its `type`."""

    type: ClassVar[str]

    def __init_subclass__(cls, type: str | None = None) -> None:
        dataclass(frozen=True, kw_only=True)(cls)
        if type is not None and issubclass(cls, Rule):
            if type in RULE_TYPES:
                raise PuzzleError(f"there is already a rule of type {type!r}")
            cls.type = type
            RULE_TYPES[type] = cls


class Rule(_Declared):
    """Something that is true or false of a filled grid."""

    example: ClassVar[str] = ""
    """The rule's keys, in TOML, for a 4x4 board."""
    square_only: ClassVar[bool] = False
    single_digits_only: ClassVar[bool] = False

    def encode(self, grid: Grid) -> Bool:
        """The rule's truth. Building it must constrain nothing."""
        raise NotImplementedError

    def holds(self, grid: Grid, solution: Solution) -> bool:
        """The plain check. `grid` shows the solution as constants, so `encode` just computes.

        A rule whose encoding is not its own definition overrides this and plays itself out.
        """
        return bool(self.encode(grid))

    def validate(self, puzzle: Puzzle) -> None:
        """Raise `PuzzleError` if the rule has no meaning in this puzzle."""

    def draw(self, puzzle: Puzzle) -> Iterable[Shape]:
        """The rule as it is printed in the puzzle."""
        return ()

    def draw_solved(self, puzzle: Puzzle, solution: Solution) -> Iterable[Shape]:
        """What the rule adds to the picture of a solution: a path, a ray, an attack."""
        return ()

    def explain(self, grid: Grid, solution: Solution) -> Iterable[str]:
        """The rule's working on a filled grid, line by line."""
        return ()

    def refuse(self, other: Rule, why: str) -> PuzzleError:
        return PuzzleError(f"{self.type} and {other.type} have no joint meaning: {why}")


class Clue(Rule):
    """A rule that reads values, or digits where it says `reads = "digits"`."""

    reads: Reads = "values"

    def read(self, grid: Grid, cells: Iterable[Cell]) -> list[Int]:
        return grid.digits(cells) if self.reads == "digits" else grid.values(cells)


class Marker(Rule):
    """A rule that has the solver mark some cells. `encode` says where marks may stand."""

    mark: ClassVar[str]


class Modifier(Marker):
    """A marker whose marks change values. No cell carries the marks of two modifiers."""

    stage: ClassVar[int] = 1
    """Modifiers act on values in rising order of stage."""
    two_digits: ClassVar[bool] = False
    """Whether a marked cell holds a second digit."""

    def worth(self, value: Int) -> Int:
        """A marked cell's value, where that follows from its unmarked value alone."""
        raise NotImplementedError

    def revalue(self, grid: Grid, values: Mapping[Cell, Int]) -> Mapping[Cell, Int]:
        """The values after this modifier has acted."""
        return grid.where_marked(self.mark, values, lambda cell: self.worth(values[cell]))

    @property
    def is_local(self) -> bool:
        """Whether `worth` tells all that the modifier does."""
        return type(self).revalue is Modifier.revalue


def cell_names(cells: Sequence[Cell]) -> str:
    return " ".join(map(str, cells))
