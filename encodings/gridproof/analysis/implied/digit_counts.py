"""Counts of the cells that hold some digit, restated house by house.

A house holds the digit at most once, so a count over the board has a term for each house, not for
each cell. Where the digit is unknown, the count is picked from those of all digits, which clues
then share. This gives a sum another form with the same value.

This is a cardinality constraint over at-most-one groups. The number of 5s in rows 1 and 2 is a sum
of 18 flags. Restated, it is `(row 1 has a 5) + (row 2 has a 5)`.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache

from gridproof.analysis.implied.equations import Peers
from gridproof.board import Cell
from gridproof.logic import Bool, Int, all_of, count, element, shared
from gridproof.logic.bools import And
from gridproof.logic.ints import Among, Choice, Constant, IntVar, Sum, constant, linear
from gridproof.puzzle.copies import copies
from gridproof.puzzle.symbolic_grid import SymbolicGrid

FEWEST_TERMS = 12
Found = dict[Cell, tuple[Int, Bool]]
"""For each cell, its term in a sum, and the guard under which it counts."""


class DigitCounts:
    """Finds the counts of a digit within sums, where each cell holds exactly one digit."""

    def __init__(self, grid: SymbolicGrid, peers: Peers) -> None:
        self._grid, self._cell_of = grid, peers.cell_of
        self._final: set[Int] = set()
        self._copies = cache(self._copies_of)

    def restate(self, whole: Sum) -> Int | None:
        """The sum with its counts taken house by house, or None if it has no long count."""
        if len(whole.terms) < FEWEST_TERMS or whole in self._final:
            return None
        readings = {term: list(self._readings(term)) for term in whole.terms}
        times = Counter(wanted for each in readings.values() for wanted, _, _ in each)
        rest, counts = dict(whole.terms), []
        for wanted, many in times.most_common():
            by_factor: dict[int, Found] = {}
            for term, factor in rest.items() if many >= FEWEST_TERMS else ():
                for cell, guard in [(c, g) for w, c, g in readings[term] if w is wanted][:1]:
                    by_factor.setdefault(factor, {})[cell] = term, guard
            for factor, found in by_factor.items():
                found |= dict(self._own_copy(wanted, factor, rest, found))
                counted = tuple((cell, found[cell][1]) for cell in sorted(found))
                counts.append((factor, self._count(wanted, counted)))
                for term, _ in found.values():
                    del rest[term]
        if not counts:
            self._final.add(whole)
            return None
        result = linear([*counts, *((factor, term) for term, factor in rest.items())], whole.offset)
        self._final.add(result)
        return result

    def _own_copy(
        self, wanted: Int, factor: int, rest: dict[Int, int], found: Found
    ) -> Iterator[tuple[Cell, tuple[Int, Bool]]]:
        """A cell holds its own digit, so a flag that is left over may count as that cell's.

        Then the counts that several cells ask for are of the same flags.
        """
        cell, taken = self._cell_of.get(wanted), {term for term, _ in found.values()}
        for term in rest if cell and cell not in found else ():
            if term not in taken and rest[term] == factor and (flag := _flag_of(term)) is not None:
                assert cell
                yield cell, (term, flag)
                return

    def _count(self, wanted: Int, counted: tuple[tuple[Cell, Bool], ...]) -> Int:
        return element(wanted, {d: self._copies(d, counted) for d in wanted.values}, 0)

    def _copies_of(self, digit: int, counted: tuple[tuple[Cell, Bool], ...]) -> Int:
        self._final.add(many := count(copies(self._grid, digit, dict(counted))))
        return shared(many)

    def _readings(self, term: Int) -> Iterator[tuple[Int, Cell, Bool]]:
        """Each way to see the term as a flag: a cell holds what is wanted, and a guard holds."""
        if (flag := _flag_of(term)) is None:
            return
        parts = flag.operands if type(flag) is And else [flag]
        for index, part in enumerate(parts):
            for wanted, cell in self._equalities(part):
                yield wanted, cell, all_of([*parts[:index], *parts[index + 1 :]])

    def _equalities(self, test: Bool) -> Iterator[tuple[Int, Cell]]:
        if type(test) is not Among or len(test.values) > 1:
            return
        number, (value,) = test.number, test.values
        if number in self._cell_of:
            yield constant(value), self._cell_of[number]
        elif (
            type(number) is Sum
            and sorted(number.terms.values()) == [-1, 1]
            and value == number.offset
        ):
            a, b = number.terms
            for digit, wanted in (a, b), (b, a):
                if digit in self._cell_of and isinstance(wanted, IntVar) and not wanted.binary:
                    yield wanted, self._cell_of[digit]


def _flag_of(term: Int) -> Bool | None:
    """The formula that the term counts, if it is 1 or 0 by one."""
    if type(term) is not Choice or len(term.branches) != 2:
        return None
    (flag, then), (_, otherwise) = term.branches
    is_a_flag = type(then) is type(otherwise) is Constant and (then.low, otherwise.low) == (1, 0)
    return flag if is_a_flag else None
