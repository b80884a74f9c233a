"""Clues outside the board that compare what they see."""

from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise

from gridproof.board import Cell, Direction
from gridproof.errors import PuzzleError
from gridproof.logic import FALSE, TRUE, Bool, Int, accepts, all_of, count
from gridproof.puzzle import Clue, Grid, Puzzle, Solution
from gridproof.puzzle.keys import Side
from gridproof.puzzle.look import Look
from gridproof.puzzle.profile import Convention, FPuzzles, Iss, Profile, SudokuMaker
from gridproof.puzzle.shapes import Label, Shape


class Sighting(Clue):
    """A clue on the values that are seen along a row or column from `at`."""

    at: Side

    square_only = True

    def seen(self, grid: Grid, at: Cell | None = None) -> list[Int]:
        """The values in order, as seen from the clue or from another place outside."""
        return self.read(grid, grid.board.sightline(at or self.at))

    def numbers_to_try(self, grid: Grid) -> range:
        return range(len(grid.board.sides) + 1)

    def explain(self, grid: Grid, solution: Solution) -> Iterable[str]:
        yield f"it sees {' '.join(map(str, self.seen(grid)))}"


class Skyscraper(Sighting, type="skyscraper"):
    """From `at`, `count` values are higher than all before them, and than the ground at 0."""

    count: int

    example = 'at = "r0c1", count = 2'
    other_empty_readings = ("skipped",)
    profile = Profile(
        "Outside clues",
        "A {look} counts the {v}s, seen from that side, that are higher than all before them"
        "[may_be_low? and than 0].",
        formats=(
            FPuzzles(
                "skyscraper", tag="Skyscraper", look="boxed number outside the grid", frame="▯"
            ),
            SudokuMaker(503, "skyscraper clue"),
            Iss("Skyscraper", needs="a clue other than 0"),
        ),
        titles=("skyscraper",),
        conventions=(
            Convention(
                forms=(Look("number", place="outside"),),
                name="skyscraper",
                says=("skyscraper|building", "seen|height|hide"),
                words="skyscraper building height seen larger smaller one hide behind count may "
                "position from $outside",
                unless="smaller[^,]* hide[^,]* larger",
                remarks="hide",
            ),
        ),
        levels_off=True,
    )

    def encode(self, grid: Grid) -> Bool:
        """A regular constraint, whose state is the tallest so far and the number seen.

        Reading 2, 1, 3 goes from (0, 0) through (2, 1) and (2, 1) to (3, 2).
        """

        def step(state: tuple[int, int], height: int) -> list[tuple[int, int]]:
            tallest, visible = state
            if height <= tallest:
                return [state]
            return [(height, visible + 1)] if visible < self.count else []

        # An empty cell is no higher than the ground, so it is skipped as it stands.
        return accepts(self.seen(grid), [(0, 0)], step, lambda state: state[1] == self.count)

    def holds(self, grid: Grid, solution: Solution) -> bool:
        seen = self.read_plain(solution, grid.board.sightline(self.at))
        return sum(height > max([0, *seen[:k]]) for k, height in enumerate(seen)) == self.count

    def draw(self, puzzle: Puzzle) -> Iterable[Shape]:
        yield Label(self.at, str(self.count))

    def sentence_slots(self, puzzle: Puzzle) -> dict[str, object]:
        """What its sentence for players names besides its keys."""
        reads_values = bool(puzzle.modifiers) and self.reads == "values"
        return {"may_be_low": reads_values or puzzle.digits[0] < 1}


class HiddenSkyscraper(Sighting, type="hidden-skyscraper"):
    """From `at`, the first value that is no higher than one before it is `value`."""

    value: int

    example = 'at = "r0c1", value = 2'
    other_empty_readings = ("skipped",)
    profile = Profile(
        "Outside clues",
        "A {look} is the first {v} from that side that is no higher than one before it.",
        formats=(Iss("HiddenSkyscraper"),),
        levels_off=True,
    )

    def encode(self, grid: Grid) -> Bool:
        return self.test_read(grid, grid.board.sightline(self.at), self._accepts)

    def _accepts(self, seen: list[Int]) -> Bool:
        rising: Bool = TRUE
        facts = []
        for before, height in pairwise(seen):
            higher = height > before
            facts.append((rising & ~higher).implies(height == self.value))
            rising = rising & higher
        return all_of(facts) & ~rising

    def holds(self, grid: Grid, solution: Solution) -> bool:
        seen = self.read_plain(solution, grid.board.sightline(self.at))
        hidden = [height for k, height in enumerate(seen) if k and height <= max(seen[:k])]
        return hidden[:1] == [self.value]

    def draw(self, puzzle: Puzzle) -> Iterable[Shape]:
        yield Label(self.at, f"({self.value})")


def _compare(a: Sequence[Int], b: Sequence[Int]) -> tuple[Bool, Bool]:
    """Whether `a` comes before `b` in dictionary order, and whether they are the same."""
    before: Bool = FALSE
    same: Bool = TRUE
    for x, y in zip(reversed(a), reversed(b)):
        equal = x == y
        before, same = (x < y) | (equal & before), equal & same
    return before, same


def _starting_with(grid: Grid, digit: int) -> dict[Direction, list[Int]]:
    """From each of the four sides, the rest of the one line that starts with this digit."""
    by_side: dict[Direction, list[tuple[Cell, ...]]] = {}
    for at in grid.board.sides:
        by_side.setdefault(grid.board.inward(at), []).append(grid.board.sightline(at))
    return {
        side: [
            grid.one_of(((grid.has(line[0], digit), grid.digit(line[k])) for line in lines), digit)
            for k in range(1, grid.board.width)
        ]
        for side, lines in by_side.items()
    }


def _sees_a_latin_square(clue: Clue, puzzle: Puzzle) -> bool:
    """Then each digit starts exactly one line from each side."""
    reads_digits = clue.reads == "digits" or not puzzle.modifiers
    return reads_digits and puzzle.latin and len(puzzle.digits) == puzzle.board.width


def _require_square(puzzle: Puzzle) -> None:
    if puzzle.board.height != puzzle.board.width:
        raise PuzzleError("rows and columns are ranked together, so the board must be square")


class FullRank(Sighting, type="full-rank"):
    """Read every row and column from both ends as a number; the one seen from `at` has this `rank`.

    The lowest has rank 1. Unless `ties` is true, no other number equals it; equal numbers share the
    lowest of their ranks.
    """

    rank: int
    ties: bool = False

    example = 'at = "r0c1", rank = 6'
    ordinary_board_only = True
    profile = Profile(
        "Outside clues",
        "Read every row and column from both ends as a number. A {look} gives the rank of the "
        "one read from there, the lowest being 1.[ties? Equal numbers share the lowest of their "
        "ranks.| No other number equals it.]",
        formats=(Iss("FullRank", needs="a clue other than 0"),),
        levels_off=True,
    )

    def encode(self, grid: Grid) -> Bool:
        own, digits = self.seen(grid), grid.puzzle.digits
        if not _sees_a_latin_square(self, grid.puzzle):
            others = [self.seen(grid, at) for at in grid.board.sides if at != self.at]
            return self._ranks(own, others, self.rank - 1)
        lower_digits, lower_lines = divmod(self.rank - 1, 4)
        if not 0 <= lower_digits < len(digits):
            return FALSE
        by_side = grid.once(_starting_with, digits[lower_digits])
        rivals = [rest for side, rest in by_side.items() if side != grid.board.inward(self.at)]
        return (own[0] == digits[lower_digits]) & self._ranks(own[1:], rivals, lower_lines)

    def _ranks(self, own: list[Int], others: list[list[Int]], lower: int) -> Bool:
        compared = [_compare(other, own) for other in others]
        untied = TRUE if self.ties else all_of(~same for _, same in compared)
        return (count(before for before, _ in compared) == lower) & untied

    def holds(self, grid: Grid, solution: Solution) -> bool:
        numbers = {
            at: self.read_plain(solution, grid.board.sightline(at)) for at in grid.board.sides
        }
        ranked = sorted(numbers.values())
        own = numbers[self.at]
        return ranked.index(own) + 1 == self.rank and (self.ties or ranked.count(own) == 1)

    def validate(self, puzzle: Puzzle) -> None:
        _require_square(puzzle)

    def draw(self, puzzle: Puzzle) -> Iterable[Shape]:
        yield Label(self.at, f"#{self.rank}")


class NoRankTies(Clue, type="no-rank-ties"):
    """Read from both ends, no two rows or columns are the same number."""

    example_board = 'size = 5\nregions = "none"'
    square_only = True
    ordinary_board_only = True
    profile = Profile(
        "Outside clues", "Read as numbers from either end, no two rows or columns are the same."
    )

    def encode(self, grid: Grid) -> Bool:
        groups = [[self.read(grid, grid.board.sightline(at)) for at in grid.board.sides]]
        if _sees_a_latin_square(self, grid.puzzle):
            groups = [[*grid.once(_starting_with, d).values()] for d in grid.puzzle.digits]
        return all_of(~_compare(a, b)[1] for group in groups for a, b in combinations(group, 2))

    def holds(self, grid: Grid, solution: Solution) -> bool:
        lines = [self.read_plain(solution, grid.board.sightline(at)) for at in grid.board.sides]
        return len(set(map(tuple, lines))) == len(lines)

    def validate(self, puzzle: Puzzle) -> None:
        _require_square(puzzle)
