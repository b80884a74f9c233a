"""Rules on cells that a chess piece's move joins."""

from collections.abc import Iterator
from itertools import combinations
from typing import ClassVar

from gridproof.board import Board, Cell
from gridproof.logic import Bool, all_of, any_of
from gridproof.puzzle import Clue, Grid, Rule, Solution
from gridproof.puzzle.profile import Convention, FPuzzles, Iss, Profile, SudokuMaker


def _repeats(board: Board, solution: Solution) -> Iterator[tuple[int, int, int]]:
    """For each two cells that share a digit: the digit, and the rows and columns between them."""
    places: dict[int, list[Cell]] = {}
    for cell in board.cells:
        for digit in solution.digits[cell]:
            for other in places.setdefault(digit, []):
                yield digit, abs(cell.row - other.row), abs(cell.column - other.column)
            places[digit].append(cell)


class AntiMove(Rule):
    """A rule that cells one move apart share no digit."""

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
    profile = Profile(
        "The whole board",
        "Cells a knight's move apart never hold the same digit.",
        aliases="knight knight-move chess",
        formats=(
            FPuzzles("antiknight"),
            SudokuMaker(13, "anti-knight"),
            Iss("AntiKnight", needs="a sudoku grid"),
        ),
        titles=(
            "anti ?(?:knight|springer|cavalier|caball|cavall|paard)|(?:knight|springer|"
            "cavalier)(?! ?mare)s? ?(?:move|sprung|zug)|paardensprong|rosselsprung|"
            "miracle sudoku",
        ),
        title_word="knight|springer|cavalier",
        conventions=(
            Convention(
                name="anti knight|knight move",
                says=("knight", "differ"),
                words="knight differ $move",
            ),
        ),
    )

    def holds(self, grid: Grid, solution: Solution) -> bool:
        return all(down * across != 2 for _, down, across in _repeats(grid.board, solution))


class AntiKing(AntiMove, type="anti-king"):
    """Cells a king's move apart share no digit."""

    steps: ClassVar = [(0, 1), (1, -1), (1, 0), (1, 1)]
    profile = Profile(
        "The whole board",
        "Cells a king's move apart never hold the same digit.",
        aliases="king king-move touchless chess",
        formats=(
            FPuzzles("antiking"),
            SudokuMaker(12, "anti-king"),
            Iss("AntiKing", needs="a sudoku grid"),
        ),
        titles=("anti ?(?:king|konig|roi)|kings? ?move|touchless|no ?touch|untouch",),
        title_word="king",
        conventions=(
            Convention(
                name="anti king",
                says=("king|touch.* diagonally|diagonally (adjacent|touch)", "differ"),
                words="king differ touch even diagonally adjacent $move",
                unless="even (digit|number|value)|be even",
            ),
        ),
    )

    def holds(self, grid: Grid, solution: Solution) -> bool:
        return all(max(down, across) > 1 for _, down, across in _repeats(grid.board, solution))


class AntiTaxicab(Rule, type="anti-taxicab"):
    """No two cells with the digit X are exactly X steps apart, going along rows and columns."""

    example_board = "size = 6"
    square_only = True
    profile = Profile(
        "The whole board",
        "No two cells with the digit X are exactly X steps apart, along rows and columns.",
        formats=(Iss("AntiTaxicab"),),
    )

    def encode(self, grid: Grid) -> Bool:
        return all_of(
            ~grid.has(a, steps) | ~grid.has(b, steps)
            for a, b in combinations(grid.board.cells, 2)
            if (steps := abs(a.row - b.row) + abs(a.column - b.column)) in grid.puzzle.digits
        )

    def holds(self, grid: Grid, solution: Solution) -> bool:
        return all(down + across != digit for digit, down, across in _repeats(grid.board, solution))


class DutchFlatmates(Clue, type="dutch-flatmates"):
    """Every 5 has a 1 directly above it or a 9 directly below it, or both."""

    value: int = 5
    above: int = 1
    below: int = 9

    example_board = "size = 9"
    square_only = True
    counts_both_digits = True
    profile = Profile(
        "The whole board",
        "Every {value} has a {above} directly above it, a {below} directly below it, or both.",
        formats=(Iss("DutchFlatmates", needs="the digits 1 to 9"),),
        conventions=(
            Convention(
                name="dutch flatmate",
                says=("(all|each) 5s?~(either~)?1 above it or (orboth )?9 below",),
                words="dutch flatmate 5 5s 1 9 either above below or orboth",
                remarks="orboth",
            ),
        ),
    )

    def encode(self, grid: Grid) -> Bool:
        return all_of(
            self.shows(grid, cell, self.value).implies(
                any_of(
                    self.shows(grid, other, mate)
                    for down, mate in ((-1, self.above), (1, self.below))
                    if (other := cell.moved(down, 0)) in grid.board
                )
            )
            for cell in grid.board.cells
        )

    def holds(self, grid: Grid, solution: Solution) -> bool:
        shown = {cell: self.plain_shown(solution, cell) for cell in grid.board.cells}
        return all(
            self.above in shown.get(cell.moved(-1, 0), ())
            or self.below in shown.get(cell.moved(1, 0), ())
            for cell in shown
            if self.value in shown[cell]
        )
