"""Rules that sort values into classes: low, middle and high, or by remainder."""

from collections.abc import Sequence
from typing import Annotated

from gridproof.logic import Bool, Int, all_different, all_of, any_of, count
from gridproof.puzzle import Clue, Grid
from gridproof.puzzle.keys import Length, Numbers, Within
from gridproof.puzzle.shapes import Stroke
from gridproof.rules.cages import Caged
from gridproof.rules.line import LineClue

Groups = Annotated[tuple[Numbers, ...], Length(1)]
_LOW_MIDDLE_HIGH = ((1, 2, 3), (4, 5, 6), (7, 8, 9))


class Cyclic(LineClue):
    def cycles(self, classes: Sequence[Int], period: int) -> Bool:
        """Whether any `period` cells in a row differ in class, given `period` classes."""
        length = len(classes)
        if self.loop and length > period and length % period:
            return any_of([])
        repeats = all_of(a == b for a, b in zip(classes, classes[period:]))
        windows = range(max(1, length - period + 1))
        return repeats & all_of(all_different(classes[k : k + period]) for k in windows)


class Modular(Cyclic, type="modular"):
    """Any `modulus` cells in a row on the line have whole values with different remainders."""

    modulus: Annotated[int, Within(1, 1000)] = 3

    look = Stroke((), "teal")

    def accepts(self, values: list[Int]) -> Bool:
        whole = all_of(value % 1 == 0 for value in values)
        return whole & self.cycles([value % self.modulus for value in values], self.modulus)


class Entropic(Cyclic, type="entropic"):
    """Any three cells in a row on the line hold a low, a middle and a high value.

    With other `groups`, any stretch of as many cells holds one value from each. A value that is in
    no group cannot stand on the line; one that is in several counts for the first.
    """

    groups: Groups = _LOW_MIDDLE_HIGH

    example_board = "size = 9"
    look = Stroke((), "orange")

    def accepts(self, values: list[Int]) -> Bool:
        number_of = {v: k for k, group in reversed(list(enumerate(self.groups))) for v in group}
        classes = [value.map(lambda v: number_of.get(v, 0)) for value in values]
        grouped = all_of(value.among(number_of) for value in values)
        return grouped & self.cycles(classes, len(self.groups))


class GlobalEntropy(Clue, type="global-entropy"):
    """Every 2x2 square holds a value from each of the `groups`: by default low, middle and high."""

    groups: Groups = _LOW_MIDDLE_HIGH

    example_board = "size = 9"
    square_only = True

    def encode(self, grid: Grid) -> Bool:
        board = grid.board
        values = dict(zip(board.cells, self.read(grid, board.cells)))
        members = [{c: value.among(group) for c, value in values.items()} for group in self.groups]
        return all_of(
            any_of(member[cell] for cell in square)
            for member in members
            for square in board.squares
        )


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
