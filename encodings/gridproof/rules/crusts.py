"""Clues on what lies between two crusts."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from operator import or_
from typing import Annotated

from gridproof.board import Cell
from gridproof.logic import FALSE, Bool, all_of, any_of, exactly_one, if_else, total
from gridproof.puzzle import Grid, Puzzle, Solution
from gridproof.puzzle.keys import Amount, Cells, Length, Numbers, Side
from gridproof.puzzle.look import Look
from gridproof.puzzle.plain import digits_differ
from gridproof.puzzle.profile import Convention, FPuzzles, Iss, Profile, SudokuMaker
from gridproof.puzzle.shapes import Cage, Label, Shape, written
from gridproof.rules.sums import Additive, addition

Crusts = tuple[list[Bool], list[Bool]]


class BetweenCrusts(Additive):
    """A sum of the values that lie between two crusts on a line."""

    sum: Amount

    def line(self, grid: Grid) -> Sequence[Cell]:
        """The cells along which it is read."""
        raise NotImplementedError

    def crusts_at(self, grid: Grid) -> Crusts:
        """For each of the two crusts, whether each cell of the line holds it."""
        raise NotImplementedError

    def _inside(self, crusts: Crusts) -> list[Bool]:
        (a_before, a_after), (b_before, b_after) = (
            ([FALSE, *accumulate(flags, or_)], [FALSE, *accumulate(flags[::-1], or_)][-2::-1])
            for flags in crusts
        )
        return [
            (a_before[k] & b_after[k]) | (b_before[k] & a_after[k]) for k in range(len(crusts[0]))
        ]

    def encode(self, grid: Grid) -> Bool:
        """Prefix and suffix disjunctions say whether each crust stands before or after a cell.

        Of three cells, the middle one counts if `(a1 and b3) or (b1 and a3)`, for crusts `a` and
        `b`.
        """
        line, crusts = self.line(grid), self.crusts_at(grid)
        inside = self._inside(crusts)
        filling = total(if_else(k, value, 0) for k, value in zip(inside, self.read(grid, line)))
        return all_of(map(exactly_one, crusts)) & (filling == self.sum)

    def is_filled(self, solution: Solution, line: Sequence[Cell], crusts: Iterable[int]) -> bool:
        """The plain check: each crust stands once, and what lies between adds up."""
        a, b = ([k for k, c in enumerate(line) if crust in solution.digits[c]] for crust in crusts)
        if len(a) != 1 or len(b) != 1:
            return False
        return sum(self.read_plain(solution, line[min(a + b) + 1 : max(a + b)])) == self.sum

    def explain(self, grid: Grid, solution: Solution) -> Iterable[str]:
        inside = self._inside(self.crusts_at(grid))
        yield addition([v for k, v in zip(inside, self.read(grid, self.line(grid))) if k])


class Sandwich(BetweenCrusts, type="sandwich"):
    """The values between the two crusts of the line seen from `at` add up to `sum`.

    The crusts are digits, by default the lowest and the highest. The line holds each once.
    """

    at: Side
    crusts: Annotated[Numbers, Length(2, 2)] | None = None

    example = 'at = "r0c1", sum = 5'
    square_only = True
    counts_both_digits = True
    profile = Profile(
        "Outside clues",
        "A {look} is the sum of the {v}s between the digits {crusts} in its row or column"
        "[full_lines?|, which holds each of them once].",
        formats=(FPuzzles("sandwichsum"), SudokuMaker(501, "sandwich clue")),
        titles=("sandwich",),
        conventions=(
            Convention(
                forms=(Look("number", place="outside"),),
                usual=(Look("number", place="outside"),),
                name="sandwich( sum)?",
                says=("sum|sumof", "between crust"),
                words="sandwich sum sumof between crust fill noarrow anyorder $outside",
                remarks="crust~anyorder",
                unless="sumof~outside",
            ),
        ),
    )

    def line(self, grid: Grid) -> Sequence[Cell]:
        return grid.board.sightline(self.at)

    def crusts_at(self, grid: Grid) -> Crusts:
        a, b = self.crusts or (grid.puzzle.digits[0], grid.puzzle.digits[-1])
        return [grid.has(c, a) for c in self.line(grid)], [grid.has(c, b) for c in self.line(grid)]

    def holds(self, grid: Grid, solution: Solution) -> bool:
        crusts = self.crusts or (min(grid.puzzle.digits), max(grid.puzzle.digits))
        return self.is_filled(solution, grid.board.sightline(self.at), crusts)

    def draw(self, puzzle: Puzzle) -> Iterable[Shape]:
        yield Label(self.at, written(self.sum))

    def sentence_slots(self, puzzle: Puzzle) -> dict[str, object]:
        """What its sentence for players names besides its keys."""
        digits = puzzle.digits
        length = len(digits) - 1 if puzzle.two_digit_modifier else len(digits)
        is_filled = puzzle.latin and not puzzle.no_digit_modifier
        return {
            "crusts": self.crusts or (digits[0], digits[-1]),
            "full_lines": is_filled and all(len(line) == length for line in puzzle.lines),
        }


class Lunchbox(BetweenCrusts, type="lunchbox"):
    """The digits differ, and the values between the lowest and the highest add up to `sum`."""

    cells: Cells

    example = 'cells = "r1c1 r1c2 r1c3", sum = 2'
    single_digits_only = True
    profile = Profile(
        "Outside clues",
        "No digit repeats in a {look}. The {v}s that lie between its lowest and its highest digit"
        "[in_order?|, in the order {cells},] add up to {sum|its number}.",
        formats=(Iss("Lunchbox", number="sum"),),
    )

    def line(self, grid: Grid) -> Sequence[Cell]:
        return self.cells

    def crusts_at(self, grid: Grid) -> Crusts:
        return self._first_of(grid, grid.puzzle.digits), self._first_of(
            grid, grid.puzzle.digits[::-1]
        )

    def _first_of(self, grid: Grid, order: range) -> list[Bool]:
        present = [any_of(grid.has(cell, digit) for cell in self.cells) for digit in order]
        earlier = [FALSE, *accumulate(present, or_)]
        return [
            any_of(grid.has(cell, digit) & ~other for digit, other in zip(order, earlier))
            for cell in self.cells
        ]

    def encode(self, grid: Grid) -> Bool:
        return grid.differ(self.cells) & super().encode(grid)

    def holds(self, grid: Grid, solution: Solution) -> bool:
        digits = [solution.digit(cell) for cell in self.cells]
        crusts = min(digits), max(digits)
        return digits_differ(solution, self.cells) and self.is_filled(solution, self.cells, crusts)

    def draw(self, puzzle: Puzzle) -> Iterable[Shape]:
        yield Cage(self.cells, f"[{written(self.sum)}]")

    def sentence_slots(self, puzzle: Puzzle) -> dict[str, object]:
        """What its sentence for players names besides its keys."""
        return {"in_order": all(b in puzzle.board.neighbours(a) for a, b in pairwise(self.cells))}
