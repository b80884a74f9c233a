"""Modifiers that stand once in each house. All are options on one mechanism."""

from collections.abc import Mapping
from typing import Annotated, Literal

from gridproof.board import Cell
from gridproof.errors import PuzzleError
from gridproof.logic import TRUE, Bool, Int, if_else
from gridproof.logic.fractions import exactly
from gridproof.puzzle import Grid, Modifier, Puzzle, Solution
from gridproof.puzzle.keys import Name, Within
from gridproof.puzzle.marks import Placings
from gridproof.puzzle.profile import Convention, Profile
from gridproof.rules.modifiers.placement import (
    is_scattered,
    on_different_digits,
    once_in_each,
    one_to_a_line,
    require_square,
)

_SENTENCE = (
    "[per?One cell in each {per}|Any cell may be marked, and then] is a {mark} cell, which you "
    "must find. Its value is [copies=opposite?the digit half a turn round the grid from it|its "
    "digit][factor=1?| times {factor}][divisor=1?| divided by {divisor}][offset=0?|[offset=-1?, "
    "minus 1|, plus {offset}]].[distinct? These cells all hold different digits.][stacks? It may "
    "also be another kind of special cell. Each kind then acts on the value so far, in the order "
    "{acting_order}.]"
)

Factor = Annotated[int, Within(-100, 100)]
Divisor = Annotated[int, Within(1, 100)]
_ANOTHER_RULE = (
    r"not (?!necessarily in|(doubler|negator) (digit )?(be|equals) (it )?digit)\w+"
    r"|(^|, )((?!purpose|worth|necessarily|ratio2|negative|count)\w+ )*(line|cage|arrow|dot"
    r"|circle|thermo)"
)
"""A denial, or a clue that is named for another reason than that it reads values."""


def _conventions(name: str, worth: str) -> tuple[Convention, ...]:
    """One to a house, and worth so much. A text that says no more lets their digits repeat."""
    says = (f"{name}", "one.* each house|each house[^,]* one", worth.replace(" ", "|"))
    words = (
        f"{name} {worth} one house count worth purpose set 9 hide solver deduce sum not "
        "necessarily other $clues"
    )
    return (
        Convention(
            says=(*says, "differ|alldigit|each digit"),
            words=f"{words} differ alldigit",
            unless=_ANOTHER_RULE,
            remarks=name,
        ),
        Convention(
            keys="distinct=false",
            says=says,
            words=words,
            unless=f"each digit|{_ANOTHER_RULE}",
            remarks=name,
        ),
    )


class Scattered(Modifier):
    """A modifier whose marks stand once in each house. A subclass gives `mark` and `worth`."""

    per: tuple[Literal["row", "column", "region"], ...] = ("row", "column", "region")
    distinct: bool = True

    def placings(self, puzzle: Puzzle, solution: Solution) -> Placings | None:
        is_latin = {"row", "column"} <= set(self.per)
        return one_to_a_line(puzzle.board, solution, self.distinct) if is_latin else None

    def encode(self, grid: Grid) -> Bool:
        differ = on_different_digits(grid, self.mark, self.per) if self.distinct else TRUE
        return once_in_each(grid, self.mark, self.per) & differ

    def validate(self, puzzle: Puzzle) -> None:
        if "column" in self.per and ("row" in self.per or puzzle.board.is_hex):
            require_square(puzzle)


class Scaling(Scattered, type="modifier"):
    """One cell in each row, column and region is worth its digit * `factor` / `divisor` + `offset`.

    `per` names the houses that hold one mark each. The marks' digits all differ, unless `distinct`
    is false. With `stacks`, a cell may also carry another modifier's mark or be an s-cell, and the
    modifiers act in the order of the file. With `copies = "opposite"`, the digit is taken from the
    cell half a turn round the board. Division is exact: half of 7 is 3.5.
    """

    mark: Name
    factor: Factor = 1
    divisor: Divisor = 1
    offset: Factor = 0
    copies: Literal["itself", "opposite"] = "itself"
    stacks: bool = False

    example = 'mark = "booster", factor = 3, offset = 1, per = ["region"], distinct = false'
    profile = Profile("Modifiers", _SENTENCE, titles=(r"doublers?\b|negators?\b|schroe?dinger",))

    def worth(self, value: Int) -> Int:
        return self.factor * value / self.divisor + self.offset

    def revalue(self, grid: Grid, values: Mapping[Cell, Int]) -> Mapping[Cell, Int]:
        if self.copies == "itself":
            return super().revalue(grid, values)
        cells = grid.board.cells
        return {
            cell: if_else(
                grid.marked(self.mark, cell), self.worth(grid.digit(opposite)), values[cell]
            )
            for cell, opposite in zip(cells, reversed(cells))
        }

    def plain_worth(self, number: int) -> int:
        return exactly(number * self.factor, self.divisor) + self.offset

    def holds(self, grid: Grid, solution: Solution) -> bool:
        return is_scattered(grid.puzzle, solution, self.mark, self.per, self.distinct)

    def replay(self, grid: Grid, solution: Solution) -> Mapping[Cell, int]:
        board, values = grid.board, dict(solution.values)
        are_stacked = not all(modifier.is_exclusive for modifier in grid.puzzle.modifiers)
        for cell in solution.marks[self.mark]:
            number = values[cell] if are_stacked else solution.digit(cell)
            if self.copies == "opposite":
                row = board.height + 1 - cell.row
                number = solution.digit(Cell(row, board.row_lengths[row - 1] + 1 - cell.column))
            values[cell] = self.plain_worth(number)
        return values

    @property
    def is_local(self) -> bool:
        return self.copies == "itself" and not self.stacks

    @property
    def needs_single_digits(self) -> bool:
        return self.copies != "itself"

    def validate(self, puzzle: Puzzle) -> None:
        board = puzzle.board
        super().validate(puzzle)
        places = [place in board for row in board.frame for place in row]
        is_symmetric = board.row_lengths == board.row_lengths[::-1] and places == places[::-1]
        if self.copies != "itself" and not is_symmetric:
            raise PuzzleError("this board has no cell opposite each cell")
        for other in puzzle.modifiers:
            if self.stacks and not (other.is_local or isinstance(other, Scaling)):
                raise self.refuse(other, "its marks cannot be stacked on")

    def sentence_slots(self, puzzle: Puzzle) -> dict[str, object]:
        """What its sentence for players names besides its keys."""
        return {"acting_order": tuple(m.mark or m.type for m in puzzle.modifiers if not m.no_digit)}


class Doublers(Scaling, type="doublers"):
    """One cell in each row, column and region is worth twice its digit. Their digits all differ."""

    mark: Name = "doubler"
    factor: Factor = 2

    example = ""
    profile = Profile(
        "Modifiers",
        _SENTENCE,
        conventions=_conventions("doubler", "ratio2"),
    )


class Triplers(Doublers, type="triplers"):
    """As `doublers`, the value being three times the digit."""

    mark: Name = "tripler"
    factor: Factor = 3

    profile = Profile("Modifiers", _SENTENCE)


class Negators(Doublers, type="negators"):
    """As `doublers`, the value being minus the digit."""

    mark: Name = "negator"
    factor: Factor = -1

    profile = Profile(
        "Modifiers",
        _SENTENCE,
        conventions=_conventions("negator", "negative minus"),
    )


class Halvers(Scaling, type="halvers"):
    """As `doublers`, the value being exactly half the digit."""

    mark: Name = "halver"
    divisor: Divisor = 2

    example = ""
    profile = Profile("Modifiers", _SENTENCE)


class HotCells(Scaling, type="hot-cells"):
    """As `doublers`, the value being one more than the digit."""

    mark: Name = "hot"
    offset: Factor = 1

    example = ""
    profile = Profile("Modifiers", _SENTENCE)


class ColdCells(HotCells, type="cold-cells"):
    """As `doublers`, the value being one less than the digit."""

    mark: Name = "cold"
    offset: Factor = -1

    profile = Profile("Modifiers", _SENTENCE)


class Copycats(Scaling, type="copycats"):
    """As `doublers`, the value being the digit in the cell half a turn round the board."""

    mark: Name = "copycat"
    copies: Literal["itself", "opposite"] = "opposite"

    example = ""
    profile = Profile("Modifiers", _SENTENCE)
