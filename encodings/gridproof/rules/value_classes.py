"""Rules that sort values into classes: low, middle and high, or by remainder."""

from collections.abc import Sequence
from typing import Annotated

from gridproof.errors import PuzzleError
from gridproof.logic import Bool, Int, all_different, all_of, any_of, count
from gridproof.puzzle import Clue, Grid, Puzzle, Solution
from gridproof.puzzle.keys import Length, Numbers, Within
from gridproof.puzzle.plain import digits_differ
from gridproof.puzzle.shapes import Stroke
from gridproof.rules.cages import Caged
from gridproof.rules.line_clue import LineClue

Groups = Annotated[tuple[Numbers, ...], Length(1)]
_LOW_MIDDLE_HIGH = ((1, 2, 3), (4, 5, 6), (7, 8, 9))


def entropy_classes(groups: Groups | None, puzzle: Puzzle) -> Groups:
    """Low, middle and high, unless the setter has given groups."""
    digits = puzzle.digits
    if groups or puzzle.modifiers or digits[-1] >= 7:
        return groups or _LOW_MIDDLE_HIGH
    size = max(round(len(digits) / 3), 1)
    thirds = [list(third) for third in (digits[:size], digits[size:-size], digits[-size:]) if third]
    if len(digits) % 3:
        raise PuzzleError(
            f"the digits {digits[0]}-{digits[-1]} do not split evenly into low, middle and high;"
            f" write the groups, as in groups = {thirds}"
        )
    return tuple(map(tuple, thirds))


class Cyclic(LineClue):
    def cycles(self, classes: Sequence[Int], period: int) -> Bool:
        """Whether any `period` cells in a row differ in class, given `period` classes."""
        length = len(classes)
        if self.loop and length > period and length % period:
            return any_of([])
        repeats = all_of(a == b for a, b in zip(classes, classes[period:]))
        windows = range(max(1, length - period + 1))
        return repeats & all_of(all_different(classes[k : k + period]) for k in windows)

    def never_repeats(self, classes: list[int], period: int) -> bool:
        """`cycles`, for the plain check."""
        line = classes + classes[: period - 1] if self.loop and len(classes) > period else classes
        return all(kind not in line[k + 1 : k + period] for k, kind in enumerate(line))


class Modular(Cyclic, type="modular"):
    """Any `modulus` cells in a row on the line have whole values with different remainders."""

    modulus: Annotated[int, Within(1, 1000)] = 3

    look = Stroke((), "teal")

    def accepts(self, values: list[Int]) -> Bool:
        whole = all_of(value % 1 == 0 for value in values)
        return whole & self.cycles([value % self.modulus for value in values], self.modulus)

    def holds(self, grid: Grid, solution: Solution) -> bool:
        values = self.read_plain(solution, self.cells)
        remainders = [value % self.modulus for value in values]
        return all(v == int(v) for v in values) and self.never_repeats(remainders, self.modulus)


class Entropic(Cyclic, type="entropic"):
    """Any three cells in a row on the line hold a low, a middle and a high value.

    These are 1-3, 4-6 and 7-9, or thirds of the digits if those stop short of 7 and no modifier
    changes them. With other `groups`, any stretch of as many cells holds one value from each. A
    value that is in no group cannot stand on the line; one that is in several counts for the first.
    """

    groups: Groups | None = None

    example_board = "size = 9"
    look = Stroke((), "orange")

    def encode(self, grid: Grid) -> Bool:
        groups, values = entropy_classes(self.groups, grid.puzzle), self.read(grid, self.cells)
        number_of = {v: k for k, group in reversed(list(enumerate(groups))) for v in group}
        classes = [value.map(lambda v: number_of.get(v, 0)) for value in values]
        grouped = all_of(value.among(number_of) for value in values)
        return grouped & self.cycles(classes, len(groups))

    def holds(self, grid: Grid, solution: Solution) -> bool:
        groups = entropy_classes(self.groups, grid.puzzle)
        classes = [
            next((k for k, group in enumerate(groups) if value in group), -1)
            for value in self.read_plain(solution, self.cells)
        ]
        return -1 not in classes and self.never_repeats(classes, len(groups))

    def validate(self, puzzle: Puzzle) -> None:
        entropy_classes(self.groups, puzzle)


class GlobalEntropy(Clue, type="global-entropy"):
    """Every 2x2 square holds a value from each of the `groups`, by default as for `entropic`."""

    groups: Groups | None = None

    example_board = "size = 9"
    square_only = True

    def encode(self, grid: Grid) -> Bool:
        board, groups = grid.board, entropy_classes(self.groups, grid.puzzle)
        values = dict(zip(board.cells, self.read(grid, board.cells)))
        members = [{c: value.among(group) for c, value in values.items()} for group in groups]
        return all_of(
            any_of(member[cell] for cell in square)
            for member in members
            for square in board.squares
        )

    def holds(self, grid: Grid, solution: Solution) -> bool:
        groups = entropy_classes(self.groups, grid.puzzle)
        squares = (set(self.read_plain(solution, square)) for square in grid.board.squares)
        return not any(held.isdisjoint(group) for held in squares for group in groups)

    def validate(self, puzzle: Puzzle) -> None:
        entropy_classes(self.groups, puzzle)


class GlobalMod(GlobalEntropy, type="global-mod"):
    """Every 2x2 square holds one of 1, 4, 7, one of 2, 5, 8 and one of 3, 6, 9."""

    groups: Groups = ((1, 4, 7), (2, 5, 8), (3, 6, 9))


class EqualityCage(Caged, type="equality-cage"):
    """The cage's digits differ. Half its values are odd and half even; half are low and half high.

    Low and high are below and above the middle of the puzzle's digits.
    """

    example = 'cells = "r1c1 r1c2"'
    label = "="

    def accepts(self, grid: Grid, values: list[Int]) -> Bool:
        twice_middle = grid.puzzle.digits[0] + grid.puzzle.digits[-1]
        halves = [
            [value % 2 == 0 for value in values],
            [value % 2 == 1 for value in values],
            [2 * value < twice_middle for value in values],
            [2 * value > twice_middle for value in values],
        ]
        return grid.differ(self.cells) & all_of(2 * count(half) == len(values) for half in halves)

    def holds(self, grid: Grid, solution: Solution) -> bool:
        values, digits = self.read_plain(solution, self.cells), grid.puzzle.digits
        half, middle = len(values) / 2, sum(digits) / len(digits)
        odd, even = (sum(value % 2 == remainder for value in values) for remainder in (1, 0))
        low, high = sum(value < middle for value in values), sum(value > middle for value in values)
        return odd == even == low == high == half and digits_differ(solution, self.cells)
