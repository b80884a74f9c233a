"""A filled grid, in plain Python values."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from gridproof.board import Cell, Regions
from gridproof.board.cell import EXTRA_ROW
from gridproof.puzzle.digit_layers import NO_DIGIT
from gridproof.puzzle.display import SelfDrawing

if TYPE_CHECKING:
    from gridproof.puzzle.puzzle import Puzzle


@dataclass(frozen=True)
class Solution(SelfDrawing):
    """What the solver wrote, and the values that follow from it.

    `digits` has one digit for each cell, a rising pair for an s-cell, or none for an empty cell.
    `values` may also hold positions outside the board, and a halved value is a `Fraction`.
    `regions` is set only where the solver had to find them. `layers` has all else that it found.
    """

    digits: Mapping[Cell, tuple[int, ...]]
    marks: Mapping[str, frozenset[Cell]] = field(default_factory=dict)
    prey: Mapping[Cell, Cell] = field(default_factory=dict)
    regions: Regions | None = None
    values: Mapping[Cell, int] = field(default_factory=dict)
    puzzle: Puzzle | None = field(default=None, compare=False, repr=False)
    """The puzzle that it is drawn on, if gridproof made it."""
    layers: Mapping[str, Any] = field(default_factory=dict)

    def digit(self, cell: Cell) -> int:
        """The cell's digit; the lower one of an s-cell, and 0 in an empty cell."""
        held = self.digits[cell]
        return held[0] if held else NO_DIGIT

    def to_json(self) -> dict[str, object]:
        """The solution as `gridproof solve --json` prints it."""
        rows: dict[int, list[Cell]] = {}
        for cell in sorted({*self.digits, *(self.puzzle.board.holes if self.puzzle else ())}):
            rows.setdefault(cell.row, []).append(cell)
        extras = rows.pop(EXTRA_ROW, [])
        written = {cell: list(d) if len(d) > 1 else d[0] for cell, d in self.digits.items() if d}
        values = {cell: _plain(self.values[cell]) for cell in self.digits if not cell.is_extra}
        result: dict[str, object] = {
            "digits": [[written.get(cell) for cell in row] for row in rows.values()],
            "values": [[values.get(cell) for cell in row] for row in rows.values()],
            "marks": {mark: list(map(str, sorted(cells))) for mark, cells in self.marks.items()},
            "prey": {str(vampire): str(victim) for vampire, victim in sorted(self.prey.items())},
        }
        if extras:
            result["extra"] = {str(cell): self.digit(cell) for cell in extras}
        if self.regions is not None:
            result["regions"] = [list(map(str, region)) for region in self.regions]
        if self.layers and self.puzzle:
            declared = self.puzzle.layers
            result["layers"] = {n: declared[n].to_json(held) for n, held in self.layers.items()}
        return result


def _plain(value: int) -> float:
    return value if isinstance(value, int) else float(value)
