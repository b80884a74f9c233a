"""`to_cnf`: a puzzle as clauses for PySAT."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property
from numbers import Real
from typing import Any

from gridproof.analysis.formulas import ready
from gridproof.analysis.implied import for_export
from gridproof.backends.cnf.circuit import OFF
from gridproof.backends.cnf.handover import CnfHandover
from gridproof.backends.cnf.literal_names import literal_names
from gridproof.backends.options import Encoding, EncodingChoice, chosen_encoding
from gridproof.board import Cell
from gridproof.catalogue.plugin_mistakes import blaming_plugins
from gridproof.errors import PuzzleError, quoted
from gridproof.logic import Int
from gridproof.puzzle import Puzzle, Solution
from gridproof.puzzle.layers import require_unique_on
from gridproof.toolkit.formula import PartName, PuzzleFormula, part_names

WIDEST_VALUE = 2000
"""A value that can be more numbers than this gets a literal for each only on request."""


@blaming_plugins
def to_cnf(
    puzzle: Puzzle,
    encoding: EncodingChoice = None,
    *,
    values: Iterable[str | Cell] | None = None,
    ignore_unread: bool = False,
) -> "CnfFormula":
    """The puzzle's clauses. They have no implied facts, unless the encoding asks for those.

    `values` lists the cells about whose value you will ask. By default those are all the cells
    whose value can be at most 2,000 numbers.
    """
    chosen = chosen_encoding(encoding, default=Encoding())
    return CnfFormula(ready(puzzle, ignore_unread), chosen, values)


class CnfFormula(PuzzleFormula):
    """A puzzle as lists of DIMACS literals. `clauses` is the whole of it, and `by_rule` its parts.

    `by_rule["cells"]` and any other parts together mean just those rules. Variable 1 is true, so
    the literal for what cannot be is -1.
    """

    def __init__(
        self, puzzle: Puzzle, encoding: Encoding, values: Iterable[str | Cell] | None
    ) -> None:
        super().__init__(puzzle, for_export(encoding))
        grid, model = self._grid, self._model
        if values is None:
            wanted = [v for v in grid.all_values.values() if len(v.values) <= WIDEST_VALUE]
        else:
            wanted = list(map(self._value, values.split() if isinstance(values, str) else values))
        self.encoding = encoding
        self._cnf = CnfHandover(model, grid.named, [value.numerator for value in wanted], encoding)
        self.clauses = self._cnf.whole()
        self.pool = self._cnf.pool
        """A PySAT `IDPool` that gives variables past ours."""
        self.variables = self._cnf.literals
        """The literals of all that the solver finds, such as "r1c1=5" and "r1c1.doubler"."""

    def __repr__(self) -> str:
        return f"<CnfFormula: {self._cnf.variables:,} variables, {len(self.clauses):,} clauses>"

    @cached_property
    def by_rule(self) -> dict[PartName, list[list[int]]]:
        """Two parts that use one helper variable both have the clauses that define it."""
        return {name: self.part(name) for name in part_names(self.puzzle, self.encoding.implied)}

    def part(self, name: PartName, *, with_values: bool = False) -> list[list[int]]:
        """One of `by_rule`. `with_values` adds those definitions from "cells" that it uses."""
        cnf = self._cnf
        own = [index for index, part in enumerate(cnf.parts) if self._part_of(part.label) == name]
        return cnf.standing_alone(own, 1 if with_values else 2)

    @cached_property
    def names(self) -> dict[int, str]:
        """Names such as "r1c1>=3" and "(r1c1+r1c2)>=7", for the literals that have one."""
        values = {f"{cell}.value": value for cell, value in self._grid.all_values.items()}
        return literal_names(self._cnf.compiler, self._grid.named | values)

    def digit(self, cell: str | Cell, number: int) -> int:
        """Whether the cell's digit is this: the lower one of an s-cell, and 0 in an empty cell."""
        return self._equals(self._digit(cell), number)

    def value(self, cell: str | Cell, number: int | float | Fraction) -> int:
        """Whether clues read this number in the cell."""
        value = self._value(cell)
        if value.numerator not in self._cnf.equals:
            raise PuzzleError(
                f"the value of {cell} can be {len(value.values):,} numbers, and has no literals"
                f' in these clauses; ask for them with to_cnf(puzzle, values=["{cell}"])'
            )
        return self._equals(value, number)

    def marked(self, mark: str, cell: str | Cell) -> int:
        """Whether the cell carries the mark."""
        return self._cnf.literal(self._marked(mark, cell))

    def solution(self, model: Iterable[int], *, check: bool = True) -> Solution:
        """The grid that a PySAT model spells. If it fails the plain check, `PuzzleError`."""
        return self._solution(self._cnf.reader(model), check)

    def blocking(self, solution: Solution, unique_on: str = "marks") -> list[int]:
        """The clause that rules out this solution and no other."""
        require_unique_on(unique_on)
        literals = [
            -self._cnf.literal(self._grid.layer(name)[key], value)
            for name, layer in self.puzzle.layers.items()
            if layer.counts_under(unique_on)
            for key, value in layer.stated(solution).items()
        ]
        return [literal for literal in dict.fromkeys(literals) if literal != OFF] or [OFF]

    def _equals(self, unknown: Int, number: Any) -> int:
        if not isinstance(number, Real):
            raise PuzzleError(f"expected a number, not {quoted(number)}")
        numerator: Any = number * unknown.denominator
        return OFF if numerator % 1 else self._cnf.literal(unknown.numerator, round(numerator))
