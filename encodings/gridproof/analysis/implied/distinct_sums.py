"""Sums over cells whose digits all differ, restated digit by digit.

Where no digit stands twice in some cells, each digit is absent from them or stands in exactly one.
So their digits are one *combination*, and add up to its total. Under local modifiers their values
add up to one term for each digit: 0 if it is absent, or what its cell's mark makes of it. And where
at most one of the cells has each mark, that is their digits' total plus what each mark adds.

The choice of a combination is a table constraint, with a flag for each row. Three cells that add up
to 8 hold 1, 2 and 5 (flag p) or 1, 3 and 4 (flag q). If h2 says that one of them holds a 2, the
clauses are `p | q`, and for the 2, `~p | h2`, `~q | ~h2`, `~h2 | p` and `h2 | q`.
"""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache, partial
from itertools import compress, islice, repeat
from operator import and_, not_

from gridproof.analysis.implied.equations import Equation, Peers
from gridproof.board import Cell
from gridproof.logic import (
    FALSE,
    TRUE,
    Bool,
    Int,
    all_of,
    any_of,
    constant,
    count,
    first_of,
    if_else,
    shared,
    total,
    variable,
)
from gridproof.logic.bools import AtMostOne, clauses
from gridproof.logic.ints import choice, linear
from gridproof.logic.written import Batches, FlagMaker, Written
from gridproof.puzzle import Modifier
from gridproof.puzzle.symbolic_grid import SymbolicGrid

MOST_COMBINATIONS = 130
SMALLEST_GROUP = 3
Groups = list[tuple[int, tuple[Cell, ...]]]


class DistinctSums:
    """Restates equations over cells that differ, and shares what several of them need."""

    def __init__(
        self, grid: SymbolicGrid, always: Sequence[Bool] = (), helpers: bool = True
    ) -> None:
        """`always` are formulas that are never switched off. With `helpers`, it adds variables."""
        self._grid, self._always, self._helpers = grid, always, helpers
        cells = grid.board.cells
        self._digit_cell = (
            {} if grid.puzzle.two_digit_modifier else {grid.digit(c): c for c in cells}
        )
        self._value_cell = {grid.all_values[cell]: cell for cell in cells}
        self._by_digit = cache(self._sum_by_digit)
        self._added = cache(self._added_by_mark)

    def restate(self, equation: Equation, peers: Peers) -> Bool | None:
        """A stronger formula that can be met exactly when the equation holds, if we know one."""
        if len(equation.terms) < 3:
            return None
        if self._grid.puzzle.modifiers and not equation.terms.keys() <= self._digit_cell.keys():
            return self._under_modifiers(equation, peers)
        groups, rest = self._split(equation, self._digit_cell, peers)
        return self.in_groups(groups, rest, equation.total) if groups else None

    def in_groups(self, groups: Groups, rest: list[tuple[int, Int]], wanted: int) -> Bool:
        """Whether the groups' digits and the other terms, each times its factor, come to `wanted`.

        The caller vouches that the digits of each group differ.
        """
        members = [(factor, self._grid.digits(cells)) for factor, cells in groups]
        spans = [span_of(numbers) for _, numbers in members]
        # What the whole can come to, from which follows what each group may add up to.
        others = linear(rest)
        ends = [sorted((k * span[0], k * span[-1])) for (k, _), span in zip(members, spans) if span]
        if len(ends) < len(members):
            return FALSE
        above = wanted - others.low - sum(low for low, _ in ends)
        below = others.high + sum(high for _, high in ends) - wanted
        facts = []
        for (factor, numbers), span, (low, high) in zip(members, spans, ends):
            allowed = [value for value in span if high - below <= factor * value <= low + above]
            if not allowed:
                return FALSE
            subtotal, fact = by_combination(numbers, allowed[0], allowed[-1], self._helpers)
            rest.append((factor, subtotal))
            facts.append(fact)
        return all_of(facts) & (linear(rest) == wanted)

    def _split(
        self, equation: Equation, cell_of: dict[Int, Cell], peers: Peers
    ) -> tuple[Groups, list[tuple[int, Int]]]:
        """The groups of peers that share a factor, and the other terms."""
        by_factor: dict[int, list[Cell]] = {}
        for term, factor in equation.terms.items():
            if term in cell_of:
                by_factor.setdefault(factor, []).append(cell_of[term])
        groups = [
            (factor, tuple(group))
            for factor, cells in by_factor.items()
            for group in peers.groups(cells)
            if len(group) >= SMALLEST_GROUP
        ]
        grouped = {cell for _, cells in groups for cell in cells}
        return groups, [(k, t) for t, k in equation.terms.items() if cell_of.get(t) not in grouped]

    def _under_modifiers(self, equation: Equation, peers: Peers) -> Bool | None:
        groups, rest = self._split(equation, self._value_cell, peers)
        if not groups:
            return None
        modifiers = self._grid.puzzle.modifiers
        if all(self._stands_once(m, cells) for _, cells in groups for m in modifiers):
            added = [(k, *self._added(m.mark, cells)) for k, cells in groups for m in modifiers]
            rest += [(factor, number) for factor, number, _ in added]
            return all_of([self.in_groups(groups, rest, equation.total), *(t for *_, t in added)])
        restated = [(factor, *self._by_digit(cells)) for factor, cells in groups]
        again = linear([*rest, *((factor, number) for factor, number, _ in restated)])
        # Under s-cells alone, the sum by cells costs more than it tells.
        by_cell = TRUE if modifiers == [self._grid.puzzle.two_digit_modifier] else equation.formula
        return all_of([by_cell, again == equation.total, *(t for *_, t in restated)])

    def _stands_once(self, modifier: Modifier, cells: tuple[Cell, ...]) -> bool:
        """Whether at most one of the cells has its mark, which adds a whole number to a digit."""
        flags = {self._grid.marked(modifier.mark, cell) for cell in cells}
        is_whole = all(
            modifier.worth(constant(d)).denominator == 1 for d in self._grid.puzzle.digits
        )
        is_single = len(flags) == len(cells) and any(map(flags.issubset, self._rivals))
        return is_whole and is_single and not modifier.two_digits

    @cached_property
    def _rivals(self) -> list[set[Bool]]:
        """Sets of flags of which at most one is true."""
        return [set(each.operands) for each in self._always if isinstance(each, AtMostOne)]

    def _added_by_mark(self, mark: str, cells: tuple[Cell, ...]) -> tuple[Int, Bool]:
        """What the one cell with the mark gains by it, and the lemma that its digit is there."""
        grid = self._grid
        (modifier,) = (each for each in grid.puzzle.modifiers if each.mark == mark)
        flags = [grid.marked(mark, cell) for cell in cells]
        cases, rows = [(~any_of(flags), constant(0))], []
        for digit in grid.puzzle.digits:
            has = [grid.has(cell, digit) for cell in cells]
            is_it = any_of(map(and_, has, flags))
            cases.append((is_it, modifier.worth(constant(digit)) - digit))
            rows.append((~is_it, any_of(has)))
        return choice(cases), clauses(rows)

    def _sum_by_digit(self, cells: tuple[Cell, ...]) -> tuple[Int, Bool]:
        """The cells' values added up digit by digit, and the tally of how many digits are there."""
        grid = self._grid
        terms, present = [], []
        for digit in grid.puzzle.digits:
            present.append(any_of(grid.has(cell, digit) for cell in cells))
            marked = [
                (
                    any_of(grid.has(cell, digit) & grid.marked(m.mark, cell) for cell in cells),
                    m.worth(constant(digit)),
                )
                for m in grid.puzzle.modifiers
                if not m.two_digits or m.worth(constant(digit)).low != digit
            ]
            terms.append(first_of([(~present[-1], 0), *marked], digit))
        s_cells = count(map(grid.has_two_digits, cells))
        return total(terms), count(present) == len(cells) + s_cells


def span_of(numbers: list[Int]) -> range:
    """The totals that numbers which all differ might have."""
    digits, whole = sorted({digit for number in numbers for digit in number.values}), total(numbers)
    if len(digits) < len(numbers):
        return range(0)
    least, most = sum(digits[: len(numbers)]), sum(digits[-len(numbers) :])
    return range(max(least, whole.low), min(most, whole.high) + 1)


def by_combination(numbers: list[Int], low: int, high: int, helpers: bool) -> tuple[Int, Bool]:
    """The total of numbers that all differ, and a formula that keeps it from `low` to `high`."""
    digits = sorted({digit for number in numbers for digit in number.values})
    found = _combinations(tuple(digits), len(numbers), low, high, MOST_COMBINATIONS + 1)
    if not found:
        return constant(0), FALSE
    present = {digit: any_of(number == digit for number in numbers) for digit in digits}
    if len(found) > MOST_COMBINATIONS:
        subtotal = shared(total(numbers))
        by_digit = total(if_else(formula, digit, 0) for digit, formula in present.items())
        tally = count(present.values()) == len(numbers)
        return subtotal, all_of((subtotal >= low, subtotal <= high, by_digit == subtotal, tally))
    if not helpers:
        return _by_presence(found, present)
    subtotal = variable("subtotal", map(sum, found))
    return subtotal, Written(partial(_one_of_them, found, present, subtotal))


def _by_presence(found: list[tuple[int, ...]], present: dict[int, Bool]) -> tuple[Int, Bool]:
    """Two cells that add up to 5 have 1 and 4 and no other digit, or else 2 and 3."""
    absent = {digit: ~there for digit, there in present.items()}
    ways = {
        digits: all_of(present[d] if d in digits else absent[d] for d in present)
        for digits in found
    }
    rows = [list(ways.values())]
    for digit in present:
        rows.append([absent[digit], *(way for digits, way in ways.items() if digit in digits)])
        rows.append([present[digit], *(way for digits, way in ways.items() if digit not in digits)])
    return choice((way, constant(sum(digits))) for digits, way in ways.items()), clauses(rows)


def _one_of_them(
    found: list[tuple[int, ...]], present: dict[int, Bool], subtotal: Int, maker: FlagMaker
) -> Batches:
    """A flag for each combination says that just its digits are there. It is only ever required."""
    of, negated, fresh = maker
    chosen = [fresh() for _ in found] if len(found) > 1 else [of(TRUE)]
    unchosen = list(map(negated, chosen))
    rows = [tuple(chosen)]
    for digit, formula in present.items():
        there, has_it = of(formula), [digit in combination for combination in found]
        either = negated(there), there
        rows += zip(unchosen, map(either.__getitem__, has_it))
        rows.append((either[0], *compress(chosen, has_it)))
        rows.append((there, *compress(chosen, map(not_, has_it))))
    totals = list(map(sum, found))
    for value in subtotal.values:
        is_it, has_it = of(subtotal == value), [each == value for each in totals]
        rows += zip(compress(unchosen, has_it), repeat(is_it))
        rows.append((negated(is_it), *compress(chosen, has_it)))
    yield rows


@lru_cache(maxsize=256)
def _combinations(
    digits: tuple[int, ...], size: int, low: int, high: int, most: int
) -> list[tuple[int, ...]]:
    """Up to `most` ways to take `size` of the sorted digits with a total from `low` to `high`."""

    def ways(start: int, size: int, low: int, high: int) -> Iterator[tuple[int, ...]]:
        if size == 1:
            yield from ((digit,) for digit in digits[start:] if low <= digit <= high)
        elif sum(digits[start : start + size]) <= high and sum(digits[-size:]) >= low:
            for index in range(start, len(digits) - size + 1):
                digit = digits[index]
                for others in ways(index + 1, size - 1, low - digit, high - digit):
                    yield (digit, *others)

    return list(islice(ways(0, size, low, high), most))
