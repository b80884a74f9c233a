"""Functions that test something, or count tests."""

import itertools
import math
from typing import Any

from gridproof.board import Cell
from gridproof.errors import PuzzleError
from gridproof.language.functions.record import Function
from gridproof.language.mistakes import Undefined
from gridproof.language.values import arithmetic
from gridproof.language.values.arithmetic import Number
from gridproof.language.values.guarded import GuardedList, Partial, alternatives, kind_of, loose
from gridproof.language.values.indexing import windows_of
from gridproof.language.values.plain_reader import PlainReader
from gridproof.language.values.presence import is_text, present_in, stand_for_digits, takers_of
from gridproof.language.values.symbolic_reader import SymbolicReader
from gridproof.limits import MAX_PRIME
from gridproof.logic import (
    FALSE,
    TRUE,
    Bool,
    all_agree,
    all_different,
    all_of,
    any_of,
    at_most_one,
    truth,
)
from gridproof.logic.bools import And, firsts
from gridproof.logic.ints import as_int
from gridproof.logic.relations import all_different_by_counting
from gridproof.logic.selections import Distinct, Member
from gridproof.puzzle import Puzzle


def plain_truths(read: PlainReader, tests: Any) -> list[bool]:
    """Whether each test holds on a filled grid. One that is undefined does not."""
    return [not isinstance(test, Undefined) and read.truth(test) for test in read.items(tests)]


def guarded_truths(read: SymbolicReader, tests: Any) -> list[tuple[Bool, Bool]]:
    """For each test that a list may have, whether it is there and whether it holds."""
    return [(when, read.holds(test)) for when, test in read.entries(tests)]


class AllFunction(Function, signature="all(tests)"):
    """Whether every test holds."""

    takes_tests = takes_undefined_items = ignores_order = True
    stops_at = False

    def evaluate(self, read: PlainReader, tests: Any) -> bool:
        return all(plain_truths(read, tests))

    def encode(self, read: SymbolicReader, tests: Any) -> Bool:
        truths = guarded_truths(read, tests)
        conjuncts = [when.implies(test) for when, test in truths]
        if read.grid.labels:
            read.grid.labels.note_all((test for _, test in truths), conjuncts)
        return all_of(conjuncts)


class AnyFunction(Function, signature="any(tests)"):
    """Whether at least one test holds."""

    takes_tests = takes_undefined_items = ignores_order = stops_at = True

    def evaluate(self, read: PlainReader, tests: Any) -> bool:
        return any(plain_truths(read, tests))

    def encode(self, read: SymbolicReader, tests: Any) -> Bool:
        return any_of(when & test for when, test in guarded_truths(read, tests))


class CountFunction(Function, signature="count(tests) -> number"):
    """How many of the tests hold."""

    takes_tests = takes_undefined_items = ignores_order = True

    def evaluate(self, read: PlainReader, tests: Any) -> int:
        return sum(plain_truths(read, tests))

    def encode(self, read: SymbolicReader, tests: Any) -> Number:
        return read.tally([when & test for when, test in guarded_truths(read, tests)])


class FirstFunction(Function, signature="first(tests) -> number"):
    """The place of the first test that holds, from 0. If none does, the number of tests."""

    takes_tests = takes_undefined_items = stops_at = True

    def evaluate(self, read: PlainReader, tests: Any) -> int:
        return [*plain_truths(read, tests), True].index(True)

    def encode(self, read: SymbolicReader, tests: Any) -> Any:
        """A guarded union: `[p, q]` gives 0 if `p`, 1 if `~p & q`, and 2 if `~p & ~q`."""
        ranked = read.ranked(tests)
        hits = firsts([*(when & read.holds(test) for when, _, test in ranked), TRUE])
        places = [*(arithmetic.settled(rank) for _, rank, _ in ranked), read.length(tests)]
        return read.either(zip(hits, places), covers_all=True)


def _is_number(item: Any) -> bool:
    return not any(isinstance(each, list | GuardedList | str) for _, each in alternatives(item))


class DistinctFunction(Function, signature="distinct(items, ...)"):
    """Whether no two items of a list, or no two of several arguments, are equal."""

    packs_arguments = ignores_order = True

    def evaluate(self, read: PlainReader, items: Any) -> bool:
        def worth(item: Any) -> object:
            if isinstance(item, list):
                return tuple(map(worth, read.items(item)))
            return item if isinstance(item, str) else read.number(item)

        listed = read.items(items)
        return len(set(map(worth, listed))) == len(listed)

    def encode(self, read: SymbolicReader, items: Any) -> Bool:
        """All-different, as at most one item for each value.

        For the value 1, `[a, b if p]` gives `at_most_one(a == 1, p & (b == 1))`. Lists and numbers
        with many values are compared pair by pair instead.
        """
        entries = read.entries(items)
        are_narrow = all(_is_number(x) and arithmetic.is_narrow(read.number(x)) for _, x in entries)
        if are_narrow and not isinstance(items, GuardedList):
            read.budget.spend(5 * len(entries))
            are_cells = all(isinstance(item, Cell) for _, item in entries)
            apart = all_different if are_cells else all_different_by_counting
            return apart([as_int(read.number(item)) for _, item in entries])
        if are_narrow or all(is_text(item) for _, item in entries):
            takers = takers_of(read, items)
            differ = all_of(map(at_most_one, takers.values()))
            if are_narrow and isinstance(items, GuardedList):
                return _remembered(read, items, differ)
            return differ
        read.budget.spend(len(entries) ** 2)
        pairs = itertools.combinations(entries, 2)
        return all_of(~all_of((here, there, read.equal(a, b))) for (here, a), (there, b) in pairs)


def _remembered(read: SymbolicReader, items: GuardedList, differ: Bool) -> Bool:
    """That the numbers differ, in a form by which sums over them can go digit by digit."""
    present, size = present_in(read, items), items.size and items.size()
    if size is not None and len(items.entries) > 2 * len(present):
        differ &= size == read.tally([*present.values()])  # Implied.
    are_digits = (cells := read.cell_set(items)) and stand_for_digits(read, cells)
    if isinstance(differ, And) and all(type(value) is int for value in present):
        members = [
            Member(when, as_int(read.number(item)), item if are_digits else None)
            for when, item in items.entries
        ]
        differ, read.grid.has_distinct_lists = Distinct(differ, members, present, size), True
    if items.listed and are_digits:
        items.listed.distinct = differ
    return differ


class SameFunction(Function, signature="same(items, ...)"):
    """Whether all items of a list, or all of several arguments, are equal."""

    packs_arguments = ignores_order = True

    def evaluate(self, read: PlainReader, items: Any) -> bool:
        return all(read.equal(a, b) for a, b in itertools.pairwise(read.items(items)))

    def encode(self, read: SymbolicReader, items: Any) -> Bool:
        entries = read.entries(items)
        if all(_is_number(item) and kind_of(item) != "a truth value" for _, item in entries):
            return all_agree((when, as_int(number)) for when, number in read.numbers(items))
        if all(isinstance(item, Bool | bool) for _, item in entries):
            truths = guarded_truths(read, items)
            some_hold = any_of(when & test for when, test in truths)
            return ~(some_hold & any_of(when & ~test for when, test in truths))
        return all_of(
            when.implies(read.equal(a, b)) for when, (a, b) in windows_of(read, entries, 2)
        )


class PrimeFunction(Function, signature="prime(number)"):
    """Whether the number is a prime."""

    def evaluate(self, read: PlainReader, value: Any) -> bool:
        number = read.number(value)
        if number > MAX_PRIME:
            raise PuzzleError(f"prime is for numbers up to {MAX_PRIME:,}")
        is_candidate = number.denominator == 1 and number > 1
        return is_candidate and all(number % k for k in range(2, math.isqrt(int(number)) + 1))

    def encode(self, read: SymbolicReader, value: Any) -> Bool:
        """Membership in a sieved domain: for `n` from 1 to 4 it is `n == 2 or n == 3`."""
        number = as_int(read.number(value))
        if number.high > MAX_PRIME:
            raise PuzzleError(f"prime is for numbers up to {MAX_PRIME:,}")
        read.budget.spend(len(number.values))
        candidates = {int(v) for v in number.values if v.denominator == 1 and v > 1}
        read.budget.spend(len(candidates) * math.isqrt(max(candidates, default=0)) // 100)
        for factor in range(2, math.isqrt(max(candidates, default=0)) + 1):
            candidates = {v for v in candidates if v % factor or v == factor}
        return number.among(candidates)


class ContainsFunction(Function, signature="contains(list, item)"):
    """Whether a list has that very cell, list of cells or text. Values are not compared."""

    takes_undefined_items = True

    def evaluate(self, read: PlainReader, items: Any, wanted: Any) -> bool:
        if isinstance(wanted, str):
            return wanted in read.items(items)
        read.complete(wanted)
        return any(read.identical(wanted, x) for x in read.items(items) if read.is_complete(x))

    def encode(self, read: SymbolicReader, items: Any, wanted: Any) -> Bool:
        wanted = read.complete(wanted)
        if isinstance(wanted, Cell) and (cells := read.cell_set(items)):
            return cells.get(wanted, FALSE)
        if (
            type(items) is list
            and (kind := _known_cells(wanted))
            and {kind}.issuperset(map(_known_cells, items))
        ):
            read.budget.spend(len(items) // 2)
            return truth(wanted in items)
        entries = read.entries(items)
        if isinstance(wanted, Cell) and all(isinstance(item, Cell) for _, item in entries):
            return any_of(when for when, item in entries if item == wanted)
        match = _is_this_text if isinstance(wanted, str) else read.identical
        return any_of(when & read.matches(match, wanted, item) for when, item in entries)


def _is_this_text(text: str, item: Any) -> Bool:
    return any_of(case for case, x in alternatives(item) if isinstance(x, str) and x == text)


def _known_cells(value: Any) -> type | None:
    """`Cell` for a cell, and `list` for a known list of cells."""
    kind = type(value)
    return kind if kind is Cell or (kind is list and {Cell}.issuperset(map(type, value))) else None


class PairedFunction(Function, signature="paired(pairs, cell, cell)"):
    """Whether a list of pairs has the two cells as a pair, either way round."""

    takes_undefined_items = is_symmetric = True

    def evaluate(self, read: PlainReader, pairs: Any, a: Any, b: Any) -> bool:
        return any(ContainsFunction().evaluate(read, pairs, pair) for pair in ([a, b], [b, a]))

    def encode(self, read: SymbolicReader, pairs: Any, a: Any, b: Any) -> Bool:
        return any_of(
            ContainsFunction().encode(read, loose(pairs), pair) for pair in ([a, b], [b, a])
        )


class DefinedFunction(Function, signature="defined(x)"):
    """Whether the argument [has a value](#undefined-values)."""

    takes_undefined_arguments = True

    def evaluate(self, read: PlainReader, x: Any) -> bool:
        return not isinstance(x, Undefined)

    def encode(self, read: SymbolicReader, x: Any) -> Bool:
        return x.is_defined if isinstance(x, Partial) else TRUE


class OnBoardFunction(Function, signature="on_board(cell)"):
    """Whether there is such a cell. A hole is none."""

    takes_undefined_arguments = True

    def evaluate(self, read: PlainReader, cell: Any) -> bool:
        return not isinstance(cell, Undefined) and _exists(read.puzzle, read.cell(cell))

    def encode(self, read: SymbolicReader, cell: Any) -> Bool:
        is_defined, value = cell if isinstance(cell, Partial) else (TRUE, cell)
        cases = () if is_defined is FALSE else alternatives(value)
        return is_defined & ~any_of(w for w, c in cases if not _exists(read.puzzle, read.cell(c)))


def _exists(puzzle: Puzzle, place: Cell) -> bool:
    return place in puzzle.board or place in puzzle.board.extra_cells
