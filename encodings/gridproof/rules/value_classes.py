"""Rules that sort values into classes: low, middle and high, or by remainder."""

from collections.abc import Sequence
from itertools import islice
from typing import Annotated

from gridproof.board import Cell
from gridproof.errors import PuzzleError
from gridproof.logic import Bool, Int, all_different, all_of, any_of, count
from gridproof.logic.fractions import exactly
from gridproof.puzzle import Clue, Grid, Puzzle, Solution
from gridproof.puzzle.keys import Length, Numbers, Within
from gridproof.puzzle.look import Look
from gridproof.puzzle.plain import digits_differ
from gridproof.puzzle.profile import Convention, FPuzzles, Iss, Profile, SudokuMaker
from gridproof.puzzle.shapes import Stroke, written
from gridproof.puzzle.symbolic_grid import SymbolicGrid, digits_possible
from gridproof.rules.appearance import parts_of
from gridproof.rules.cages import Caged
from gridproof.rules.line_clue import PAIRWISE_LINES, LineClue

_GROUPS = "[groups?each of the groups {groups}|each of the low, middle and high groups {thirds}]"

Groups = Annotated[tuple[Numbers, ...], Length(1)]


def entropy_classes(groups: Groups | None, puzzle: Puzzle) -> Groups:
    """The setter's groups, or else the low, middle and high thirds of the digits."""
    if groups:
        return groups
    digits = puzzle.digits
    size = max(round(len(digits) / 3), 1)
    thirds = [list(third) for third in (digits[:size], digits[size:-size], digits[-size:]) if third]
    if len(digits) % 3:
        raise PuzzleError(
            f"the digits {digits[0]}-{digits[-1]} do not split evenly into low, middle and high;"
            f" write the groups, as in groups = {thirds}"
        )
    return tuple(map(tuple, thirds))


def classes_for(clue: "Entropic | GlobalEntropy", puzzle: Puzzle) -> Groups:
    """The clue's groups. The thirds serve only where it can meet no value that is not a digit."""
    groups = entropy_classes(clue.groups, puzzle)
    if clue.groups or not puzzle.modifiers:
        return groups
    for cell in clue.named_cells or puzzle.board.cells:
        is_zero = (
            clue.empty_ == "zero" and puzzle.may_be_empty(cell) and not puzzle.givens.get(cell)
        )
        strays = puzzle.once(_stray_values).get(cell, []) if clue.reads == "values" else []
        if is_zero or strays:
            raise PuzzleError(
                f"{cell} may be worth {written(0 if is_zero else strays[0])}, which is not low,"
                f" middle or high; write the groups, as in groups = {[*map(list, groups)]}, where a"
                " value that is left out is in no group"
                + ("" if is_zero else ', or write reads = "digits"')
            )
    return groups


def _stray_values(puzzle: Puzzle) -> dict[Cell, list[int]]:
    """For each cell, the first value that it may have, when filled, that is not a digit."""
    filled = {
        cell: [digit for digit in digits if digit in puzzle.digits]
        for cell, digits in digits_possible(puzzle).items()
    }
    return {
        cell: [*islice((v for v in value.values if v not in puzzle.digits), 1)]
        for cell, value in SymbolicGrid(puzzle, filled).all_values.items()
    }


class Cyclic(LineClue):
    """A line along which the classes of the values take turns."""

    other_empty_readings = ("skipped",)

    def cycles(self, classes: Sequence[Int], period: int) -> Bool:
        """Whether any `period` cells in a row differ in class, given `period` classes."""
        length = len(classes)
        if self.loop and length > period and length % period:
            return any_of([])
        repeats = all_of(a == b for a, b in zip(classes, classes[period:]))
        windows = range(max(1, length - period + 1))
        return repeats & all_of(all_different(classes[k : k + period]) for k in windows)

    def has_shorter_line(self, puzzle: Puzzle, period: int) -> bool:
        """Whether some line of this type has fewer than `period` cells."""
        alike = (leaf.rule for leaf in parts_of(puzzle.rules) if leaf.rule.type == self.type)
        return any(len(line.named_cells) < period for line in alike)

    def never_repeats(self, classes: list[int], period: int) -> bool:
        """`cycles`, for the plain check."""
        line = classes + classes[: period - 1] if self.loop and len(classes) > period else classes
        return all(kind not in line[k + 1 : k + period] for k, kind in enumerate(line))


class Modular(Cyclic, type="modular"):
    """Any `modulus` cells in a row on the line have whole values with different remainders."""

    modulus: Annotated[int, Within(1, 1000)] = 3

    look = Stroke((), "teal")
    profile = Profile(
        "Classes of values",
        "Any {modulus} {v}s in a row along a {look} leave different remainders when divided by "
        "{modulus}.[too_short? So do those of a shorter line.][+halvers? They are whole numbers.]",
        formats=(
            FPuzzles("modularline", tag="Modular Line"),
            SudokuMaker(406, "entropic line"),
            Iss("Modular", number="modulus"),
        ),
        read_back_as=("entropic",),
        conventions=(
            Convention(
                forms=(Look("line"),),
                name="modular( line)?",
                says=(
                    "line|modular",
                    "3",
                    "class1.* class2.* class3|class3.* class1.* class2|(differ|set of|each) "
                    "remainder.* mod3",
                ),
                words="modular 3 adjacent joined anyorder consecutive segment class1 class2 "
                "class3 remainder mod3 $thirds $line",
                colours="teal",
            ),
            Convention(
                keys="modulus=2",
                forms=PAIRWISE_LINES,
                name="(alternate )?parity line",
                says=("line", "alternate|(adjacent|pair).* mixed", "parity"),
                words="alternate mixed parity $joined $line",
                colours="red",
            ),
            Convention(
                keys="modulus=2",
                forms=(Look("dot"),),
                says=("dot", "(alternate|mixed) parity"),
                words="alternate mixed parity $dot",
            ),
        ),
    )

    def accepts(self, values: list[Int]) -> Bool:
        whole = all_of(value % 1 == 0 for value in values)
        return whole & self.cycles([value % self.modulus for value in values], self.modulus)

    def holds(self, grid: Grid, solution: Solution) -> bool:
        values = self.read_plain(solution, self.cells)
        remainders = [value % self.modulus for value in values]
        return all(v == int(v) for v in values) and self.never_repeats(remainders, self.modulus)

    def sentence_slots(self, puzzle: Puzzle) -> dict[str, object]:
        """What its sentence for players names besides its keys."""
        return {"too_short": self.has_shorter_line(puzzle, self.modulus)}


class Entropic(Cyclic, type="entropic"):
    """Any three cells in a row on the line hold a low, a middle and a high value.

    These are the thirds of the puzzle's digits, such as 1-3, 4-6 and 7-9. If the digits do not
    split evenly, or a modifier can put some other value on the line, `groups` must be written.
    Any stretch of as many cells then holds one value from each. A value that is in no group cannot
    stand on the line; one that is in several counts for the first.
    """

    groups: Groups | None = None

    example_board = "size = 9"
    look = Stroke((), "orange")
    profile = Profile(
        "Classes of values",
        "Any [groups?run of as many cells as there are groups|three cells in a row] along a "
        "{look} [groups?holds|hold] a {v} from "
        + _GROUPS
        + ".[too_short? On a shorter line, each {v} is from a different group.]",
        aliases="entropy",
        formats=(
            FPuzzles("entropicline", tag="Entropic Line"),
            SudokuMaker(406, "entropic line"),
            Iss("Entropic", needs="the digits 1 to 9"),
        ),
        read_back_as=("entropic",),
        titles=("entrop",),
        conventions=(
            Convention(
                forms=(Look("line"),),
                name="entropic( line)?",
                says=("line|entropic", "3", "third1.* third2.* third3|low.* centre.* high"),
                words="entropic 3 adjacent joined anyorder consecutive small low centre large "
                "high third1 third2 third3 $thirds $line",
                colours="orange yellow",
            ),
        ),
    )

    def encode(self, grid: Grid) -> Bool:
        groups = classes_for(self, grid.puzzle)
        return self.test_read(grid, self.cells, lambda values: self._takes_turns(groups, values))

    def _takes_turns(self, groups: Groups, values: list[Int]) -> Bool:
        number_of = {v: k for k, group in reversed(list(enumerate(groups))) for v in group}
        classes = [value.map(lambda v: number_of.get(v, 0)) for value in values]
        grouped = all_of(value.among(number_of) for value in values)
        return grouped & self.cycles(classes, len(groups))

    def holds(self, grid: Grid, solution: Solution) -> bool:
        groups = classes_for(self, grid.puzzle)
        classes = [
            next((k for k, group in enumerate(groups) if value in group), -1)
            for value in self.read_plain(solution, self.cells)
        ]
        return -1 not in classes and self.never_repeats(classes, len(groups))

    def require_reading(self, puzzle: Puzzle) -> None:
        classes_for(self, puzzle)

    def sentence_slots(self, puzzle: Puzzle) -> dict[str, object]:
        """What its sentence for players names besides its keys."""
        classes = entropy_classes(self.groups, puzzle)
        return {"thirds": classes, "too_short": self.has_shorter_line(puzzle, len(classes))}


class GlobalEntropy(Clue, type="global-entropy"):
    """Every 2x2 square holds a value from each of the `groups`, by default as for `entropic`."""

    groups: Groups | None = None

    example_board = "size = 9"
    square_only = True
    profile = Profile(
        "Classes of values",
        "Every 2x2 square holds a {v} from " + _GROUPS + ".",
        formats=(Iss("GlobalEntropy", needs="the digits 1 to 9"),),
        titles=("entrop",),
        conventions=(
            Convention(
                name="global entropic",
                says=("(each|all) 2x2", "third1.* third2.* third3"),
                words="global entropic 2x2 area box region low centre high third1 third2 third3 "
                "$thirds",
            ),
        ),
    )

    def encode(self, grid: Grid) -> Bool:
        board, groups = grid.board, classes_for(self, grid.puzzle)
        values = dict(zip(board.cells, self.read(grid, board.cells)))
        members = [{c: value.among(group) for c, value in values.items()} for group in groups]
        return all_of(
            any_of(member[cell] for cell in square)
            for member in members
            for square in board.squares
        )

    def holds(self, grid: Grid, solution: Solution) -> bool:
        groups = classes_for(self, grid.puzzle)
        squares = (set(self.read_plain(solution, square)) for square in grid.board.squares)
        return not any(held.isdisjoint(group) for held in squares for group in groups)

    def require_reading(self, puzzle: Puzzle) -> None:
        classes_for(self, puzzle)

    def sentence_slots(self, puzzle: Puzzle) -> dict[str, object]:
        """What its sentence for players names besides its keys."""
        return {"thirds": entropy_classes(self.groups, puzzle)}


class GlobalMod(GlobalEntropy, type="global-mod"):
    """Every 2x2 square holds values that leave each remainder on division by 3.

    So it has one of 1, 4, 7, one of 2, 5, 8 and one of 3, 6, 9. With `groups`, it is
    `global-entropy`.
    """

    profile = Profile(
        "Classes of values",
        "Every 2x2 square holds [groups?a {v} from each of the groups {groups}|{v}s that leave "
        "each of the remainders 0, 1 and 2 when divided by 3].",
        conventions=(
            Convention(
                name="global (mod|modular)",
                says=("(each|all) 2x2", "class1.* class2.* class3"),
                words="global mod mod3 modular 2x2 area box region class1 class2 class3 $thirds",
            ),
        ),
    )

    def encode(self, grid: Grid) -> Bool:
        if self.groups:
            return super().encode(grid)
        return all_of(
            any_of(value % 3 == remainder for value in self.read(grid, square))
            for remainder in range(3)
            for square in grid.board.squares
        )

    def holds(self, grid: Grid, solution: Solution) -> bool:
        if self.groups:
            return super().holds(grid, solution)
        squares = (self.read_plain(solution, square) for square in grid.board.squares)
        return all({value % 3 for value in values} >= {0, 1, 2} for values in squares)

    def require_reading(self, puzzle: Puzzle) -> None:
        """Every value has a remainder."""

    def sentence_slots(self, puzzle: Puzzle) -> dict[str, object]:
        return {}


class EqualityCage(Caged, type="equality-cage"):
    """The cage's digits differ. Half its values are odd and half even; half are low and half high.

    Low and high are below and above the middle of the puzzle's digits.
    """

    example = 'cells = "r1c1 r1c2"'
    label = "="
    other_empty_readings = ("skipped",)
    profile = Profile(
        "Classes of values",
        "No digit repeats in a {look}. Half its {v}s are odd and half even; half are below "
        "{middle} and half above.",
        formats=(Iss("EqualityCage"),),
    )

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

    def sentence_slots(self, puzzle: Puzzle) -> dict[str, object]:
        """What its sentence for players names besides its keys."""
        return {"middle": exactly(puzzle.digits[0] + puzzle.digits[-1], 2)}
