"""A large rule in parts, since a person uses a part of it at a time."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from gridproof.board import Cell
from gridproof.logic import TRUE, Bool, all_of
from gridproof.logic.bools import And
from gridproof.puzzle import Rule
from gridproof.puzzle.symbolic_grid import SymbolicGrid

LARGEST_CLUE = 20
"""A rule on more cells than this is taken apart."""


class Part(NamedTuple):
    """Some of a rule. A rule holds if all its parts do."""

    formula: Bool


def parts_of(
    grid: SymbolicGrid,
    rule: Rule | None,
    formula: Bool,
    cells_of: Callable[[Bool], Sequence[Cell]],
    unsaid: Bool,
) -> list[Part]:
    """The parts of the rule's formula, less what goes without saying. Found regions have no rule."""
    most = min(LARGEST_CLUE, len(grid.candidates) - 1)

    def split(whole: Bool) -> Iterator[Bool]:
        if whole is unsaid or whole is TRUE:
            return
        if isinstance(whole, And) and len(cells_of(whole)) > most:
            yield from (part for operand in whole.operands for part in split(operand))
        else:
            yield whole

    alike: dict[tuple[Cell, ...], list[Bool]] = {}
    for part in split(formula):
        cells = tuple(cells_of(part))
        alike.setdefault(
            cells if len(cells) <= most else (*cells, *cells[: len(alike)]), []
        ).append(part)
    return [Part(all_of(formulas)) for formulas in alike.values()]
