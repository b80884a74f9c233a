"""Clues outside the board that add up what they see."""

from collections.abc import Iterable

from gridproof.board import Cell, Direction
from gridproof.errors import PuzzleError
from gridproof.logic import FALSE, Bool, Int, all_of, constant, total
from gridproof.puzzle import Clue, Grid, Puzzle, Solution
from gridproof.puzzle.keys import Amount, Outside, Side
from gridproof.puzzle.look import Look
from gridproof.puzzle.profile import Convention, FPuzzles, Iss, Profile, SudokuMaker
from gridproof.puzzle.shapes import Label, Shape, written
from gridproof.rules.houses import DIAGONAL_TITLE
from gridproof.rules.sums import KILLER_TITLE, Additive, addition


def require_sightline(puzzle: Puzzle, at: Cell, direction: Direction | None) -> None:
    """Raise `PuzzleError` if a clue that looks this way sees no cell."""
    if not puzzle.board.sightline(at, direction):
        raise PuzzleError(f"going {direction} from {at} never enters the board")


class XSum(Clue, type="x-sum"):
    """The first X values seen from `at` add up to `sum`, X being the first.

    An X that is negative, or longer than the line, cannot be met.
    """

    at: Side
    sum: Amount

    example = 'at = "r0c1", sum = 5'
    other_empty_readings = ("skipped",)
    square_only = True
    profile = Profile(
        "Outside clues",
        "A {look} is the sum of the first X {v}s from that side, where X is the first[attacked?. "
        "It wraps round its line as often as it needs, is 0 if X is 0 or if it has been drained, "
        "and is shown as it stands after the last attack].",
        formats=(
            FPuzzles("xsum", tag="X Sum", look="circled number outside the grid", frame="◯"),
            SudokuMaker(502, "x-sum clue"),
            Iss("XSum", needs="a clue other than 0"),
        ),
        titles=(r"x ?sums?\b",),
        conventions=(
            Convention(
                forms=(Look("number", place="outside"),),
                name="xsum",
                says=(
                    "sumof~first n|first n digit.* sum",
                    "n~(first|nearest|adjacent)|(first|nearest|adjacent)[^,]* be n",
                ),
                words="xsum sum sumof first n nearest adjacent seen count start from fill "
                "position read $outside",
                remarks="^n be has",
                unless="n be (\\w+ )?(clue|outside)",
            ),
        ),
    )

    def encode(self, grid: Grid) -> Bool:
        if self.reads == "values" and self.at in grid.all_values:
            return grid.value(self.at) == self.sum
        return self.test_read(grid, grid.board.sightline(self.at), self._accepts)

    def _accepts(self, seen: list[Int]) -> Bool:
        """A case split on X. Two cells give `(a == 1 => 1 == sum) and (a == 2 => 2 + b == sum)`."""
        if not seen:
            return FALSE
        first, *rest = seen
        lengths = range(len(rest) + 2)
        return first.among(lengths) & all_of(
            (first == x).implies(total([constant(x), *rest][:x]) == self.sum) for x in lengths
        )

    def holds(self, grid: Grid, solution: Solution) -> bool:
        if self.reads == "values" and self.at in solution.values:
            # A modifier keeps the X-sums, and may have drained this one.
            return solution.values[self.at] == self.sum
        seen = self.read_plain(solution, grid.board.sightline(self.at))
        return any(seen[:1] == [x] and sum(seen[:x]) == self.sum for x in range(len(seen) + 1))

    def draw(self, puzzle: Puzzle) -> Iterable[Shape]:
        yield Label(self.at, written(self.sum))

    def explain(self, grid: Grid, solution: Solution) -> Iterable[str]:
        seen = [*map(constant, self.read_plain(solution, grid.board.sightline(self.at)))]
        if self.reads == "values" and self.at in grid.all_values:
            yield f"it ends as {grid.value(self.at)}, seeing {' '.join(map(str, seen))}"
        elif not seen:
            yield "the line is empty"
        elif seen[0].among(range(len(seen) + 1)):
            yield f"X is {seen[0]}: {addition(seen[: int(seen[0])])}"
        else:
            yield f"X is {seen[0]}, and the line has {len(seen)} cells"

    def sentence_slots(self, puzzle: Puzzle) -> dict[str, object]:
        """What its sentence for players names besides its keys."""
        has_vampires = any(modifier.type == "hells-vampires" for modifier in puzzle.modifiers)
        return {"attacked": has_vampires and self.reads == "values"}


class LittleKiller(Additive, type="little-killer"):
    """The values along the diagonal that starts one step from `at` add up to `sum`."""

    at: Outside
    direction: Direction
    sum: Amount

    example = 'at = "r0c1", direction = "down-right", sum = 4'
    counts_both_digits = True
    square_only = True
    profile = Profile(
        "Outside clues",
        "A {look} is the sum of the {v}s along the diagonal that it points to.",
        aliases="diagonal-sum",
        formats=(SudokuMaker(500, "little-killer clue"),),
        titles=(DIAGONAL_TITLE, KILLER_TITLE, "little killer"),
        conventions=(
            Convention(
                forms=(Look("number", "with a diagonal arrow"),),
                usual=(Look("number", "with a diagonal arrow"),),
                name="littlekiller( sum)?",
                says=(
                    "diagonal|outside.* arrow|arrow.* outside",
                    "sum|sumof",
                    "outside|littlekiller|given diagonal|arrow",
                ),
                words="littlekiller sum sumof diagonal arrow point adjacent small mayrepeat line "
                "$outside",
                remarks="mayrepeat",
            ),
        ),
    )

    def encode(self, grid: Grid) -> Bool:
        return total(self.read(grid, grid.board.sightline(self.at, self.direction))) == self.sum

    def holds(self, grid: Grid, solution: Solution) -> bool:
        diagonal = grid.board.sightline(self.at, self.direction)
        return sum(self.read_plain(solution, diagonal)) == self.sum

    def validate(self, puzzle: Puzzle) -> None:
        if not self.direction.is_diagonal:
            raise PuzzleError(f"the direction must be a diagonal, not {self.direction}")
        require_sightline(puzzle, self.at, self.direction)

    def draw(self, puzzle: Puzzle) -> Iterable[Shape]:
        yield Label(self.at, written(self.sum), self.direction)

    def explain(self, grid: Grid, solution: Solution) -> Iterable[str]:
        yield addition(self.read(grid, grid.board.sightline(self.at, self.direction)))
