"""The Satanic sandwich clue."""

from collections.abc import Iterable
from typing import Annotated, Literal

from gridproof.errors import PuzzleError
from gridproof.logic import Bool, any_of
from gridproof.puzzle import Grid, Puzzle, Rule, Solution
from gridproof.puzzle.keys import Length, Side, Within
from gridproof.puzzle.profile import Profile
from gridproof.puzzle.shapes import Label, Shape, Stroke
from gridproof.rules.sandwiches.lap import lap, scores
from gridproof.rules.sandwiches.walk import SandwichPath, walk


class SatanicSandwich(Rule, type="satanic-sandwich"):
    """A path runs from crust to crust, turning at each; its weighted fillings add up to `sum`.

    It starts at the first crust seen from `at`. Segment k scores k times the sum of its digits,
    markers scoring 0. The path ends with the segment that holds the `quota`-th marker passed. One
    that passes no marker is `"endless"`. The crusts default to the lowest and highest digit.
    """

    at: Side
    sum: int | Literal["endless"]
    crusts: Annotated[tuple[int, ...], Length(2, 2)] | None = None
    marker: int = 6
    quota: Annotated[int, Within(1, 30)] = 3

    example = 'at = "r1c0", sum = 24, marker = 3'
    square_only = True
    ordinary_board_only = True
    single_digits_only = True
    profile = Profile(
        "Flagships",
        "From a {look}, walk to the first {crusts:or}, and on to the line's other one: the cells "
        "between are segment 1. Turn there into the crossing line and walk to its other "
        "{crusts:or} for segment 2, and so on, until the end of the segment in which you have "
        "passed {marker}s {quota} times in all. The clue adds up k times the digits of each "
        "segment k, leaving out the {marker}s. A path that never passes a {marker} is endless.",
    )

    def encode(self, grid: Grid) -> Bool:
        steps = grid.once(lap, self.at, self._crusts(grid.puzzle), self.marker, self.quota)
        ends = any_of(step.has_marker for step in steps)
        if isinstance(self.sum, str):
            return ~ends
        # Each of a few clues has to prune well. Many prune enough, and would make a vast formula.
        units = min(max(150 // max(len(grid.puzzle.rules_of(SatanicSandwich)), 1), 8), 60)
        return ends & scores(steps, self.quota, self.sum, units)

    def holds(self, grid: Grid, solution: Solution) -> bool:
        if not self._has_crusts(grid.puzzle, solution):
            return False
        path = self._walk(grid.puzzle, solution)
        return self.sum == (path.score if path.ends else "endless")

    def validate(self, puzzle: Puzzle) -> None:
        if not (puzzle.latin and puzzle.board.height == puzzle.board.width == len(puzzle.digits)):
            raise PuzzleError(
                "every row and column must hold every digit, so as to hold both crusts"
            )
        if len(set(self._crusts(puzzle)).intersection(puzzle.digits)) < 2:
            raise PuzzleError("crusts: expected two different digits of this puzzle")

    def draw(self, puzzle: Puzzle) -> Iterable[Shape]:
        yield Label(self.at, "∞" if self.sum == "endless" else str(self.sum))

    def draw_solved(self, puzzle: Puzzle, solution: Solution) -> Iterable[Shape]:
        if self._has_crusts(puzzle, solution):
            segments = self._walk(puzzle, solution).segments
            yield Stroke((segments[0].start, *(s.end for s in segments)), "red", end="arrow")

    def explain(self, grid: Grid, solution: Solution) -> Iterable[str]:
        if not self._has_crusts(grid.puzzle, solution):
            yield "some row or column does not hold each crust once"
            return
        path = self._walk(grid.puzzle, solution)
        for number, (start, end, digits, score) in enumerate(path.segments, 1):
            shown = " ".join(f"({d})" if d == self.marker else str(d) for d in digits)
            yield f"segment {number}, {start} to {end}: {shown or 'empty'}, scoring {score}"
        scores = " + ".join(str(segment.score) for segment in path.segments)
        yield f"{scores} = {path.score}" if path.ends else "the loop holds no marker: endless"

    def _crusts(self, puzzle: Puzzle) -> tuple[int, ...]:
        return self.crusts or (puzzle.digits[0], puzzle.digits[-1])

    def _has_crusts(self, puzzle: Puzzle, solution: Solution) -> bool:
        """False only of a faulty grid that someone wants checked."""
        lines = ([*map(solution.digit, line)] for line in puzzle.lines)
        return all(line.count(crust) == 1 for line in lines for crust in self._crusts(puzzle))

    def _walk(self, puzzle: Puzzle, solution: Solution) -> SandwichPath:
        return walk(puzzle.board, solution, self.at, self._crusts(puzzle), self.marker, self.quota)

    def sentence_slots(self, puzzle: Puzzle) -> dict[str, object]:
        """What its sentence for players names besides its keys."""
        return {"crusts": tuple(self._crusts(puzzle))}
