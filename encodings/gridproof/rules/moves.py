"""Rules on cells that a chess piece's move joins."""

from typing import ClassVar

from gridproof.logic import Bool, all_of
from gridproof.puzzle import Grid, Rule


class AntiMove(Rule):
    example_board = "size = 6"
    square_only = True
    steps: ClassVar[list[tuple[int, int]]]
    """One of each two opposite moves."""

    def encode(self, grid: Grid) -> Bool:
        board = grid.board
        return all_of(
            grid.differ((a, b)) for a in board.cells for b in board.reached(a, self.steps)
        )


class AntiKnight(AntiMove, type="anti-knight"):
    """Cells a knight's move apart share no digit."""

    steps: ClassVar = [(1, -2), (1, 2), (2, -1), (2, 1)]


class AntiKing(AntiMove, type="anti-king"):
    """Cells a king's move apart share no digit."""

    steps: ClassVar = [(0, 1), (1, -1), (1, 0), (1, 1)]
