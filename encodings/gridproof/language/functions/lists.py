"""Functions that make a list, or read a list or a table."""

from functools import partial
from typing import Any

from gridproof.language.data import thawed
from gridproof.language.functions.numbers import ValueFunction
from gridproof.language.functions.record import Function
from gridproof.language.mistakes import Undefined
from gridproof.language.values import arithmetic
from gridproof.language.values.arithmetic import Number
from gridproof.language.values.guarded import (
    GuardedList,
    alternatives,
    guarded_list,
    keeping_order,
    ordered,
    reordered,
)
from gridproof.language.values.indexing import backwards, look_up
from gridproof.language.values.plain_reader import PlainReader, Rational, as_lists
from gridproof.language.values.presence import numbers_there, takers_of
from gridproof.language.values.symbolic_reader import SymbolicReader
from gridproof.logic import all_of, any_of
from gridproof.logic.ints import as_int


class LenFunction(Function, signature="len(list) -> number"):
    """How many items the list has."""

    takes_undefined_items = ignores_order = True

    def evaluate(self, read: PlainReader, items: Any) -> int:
        return len(read.items(items))

    def encode(self, read: SymbolicReader, items: Any) -> Number:
        return read.length(items)


class ListFunction(Function, signature="list(list)"):
    """The same items as a list. A table gives its keys, and a cell a list of one."""

    takes_undefined_items = True

    def evaluate(self, read: PlainReader, items: Any) -> list[Any]:
        return read.items(items)

    def encode(self, read: SymbolicReader, items: Any) -> Any:
        return items if isinstance(items, GuardedList) else read.certain(items)


class ValuesFunction(Function, signature="values(cells)"):
    """The value of each cell."""

    takes_undefined_items = True

    def evaluate(self, read: PlainReader, cells: Any) -> list[Any]:
        value = partial(ValueFunction().evaluate, read)
        return [c if isinstance(c, Undefined) else value(c) for c in read.items(cells)]

    def encode(self, read: SymbolicReader, cells: Any) -> Any:
        def value(item: Any) -> Any:
            return ValueFunction().encode_cases(read, read.present(item))

        def values(items: Any) -> Any:
            found = [(when, read.item(value, item)) for when, item in read.entries(items)]
            return guarded_list(found, items.size if isinstance(items, GuardedList) else None)

        return keeping_order(values, cells)


class DigitsInFunction(Function, signature="digits_in(cells)"):
    """The digits in the cells: both digits of an s-cell, and none for an empty cell."""

    def evaluate(self, read: PlainReader, cells: Any) -> list[int]:
        held = (read.solution.digits[read.puzzle.board.require(cell)] for cell in read.cells(cells))
        return [digit for digits in held for digit in digits]

    def encode(self, read: SymbolicReader, cells: Any) -> Any:
        return keeping_order(partial(_held, read), cells)


def _held(read: SymbolicReader, cells: Any) -> Any:
    grid, found = read.grid, []
    for when, item in read.entries(cells):
        for case, each in alternatives(item):
            cell = grid.board.require(read.cell(each))
            found.append((all_of((when, case, ~grid.is_empty(cell))), grid.digit(cell)))
            found.append((all_of((when, case, grid.has_two_digits(cell))), grid.second_digit(cell)))
    return guarded_list(found)


class RangeFunction(Function, signature="range(start, stop?, step?)"):
    """Whole numbers, as in Python: `range(3)` is `[0, 1, 2]`, and `range(1, 3)` is `[1, 2]`."""

    def evaluate(self, read: PlainReader, *ends: Any) -> list[int]:
        numbers = list(map(read.whole, ends))
        if numbers[2:] == [0]:
            raise Undefined
        read.budget.spend(len(range(*numbers)))
        return list(range(*numbers))

    def encode(self, read: SymbolicReader, *ends: Any) -> Any:
        def spelt(*known: int) -> list[int]:
            if known[2:] == (0,):
                raise Undefined
            read.budget.spend(len(range(*known)))
            return list(range(*known))

        return read.each_case(spelt, *map(read.whole, ends))


class ReversedFunction(Function, signature="reversed(list)"):
    """The items from last to first."""

    takes_undefined_items = True

    def evaluate(self, read: PlainReader, items: Any) -> list[Any]:
        return read.items(items)[::-1]

    def encode(self, read: SymbolicReader, items: Any) -> Any:
        return backwards(read, items)


class SortedFunction(Function, signature="sorted(numbers)"):
    """The numbers in rising order."""

    ignores_order = True

    def evaluate(self, read: PlainReader, numbers: Any) -> list[Rational]:
        return sorted(read.numbers(numbers))

    def encode(self, read: SymbolicReader, items: Any) -> Any:
        """A counting sort: item k is at least v just if at most k numbers are below v."""
        entries = [(when, as_int(number)) for when, number in read.numbers(items)]
        read.budget.spend(sum(len(number.values) for _, number in entries))
        options = sorted({value for _, number in entries for value in number.values})
        read.budget.spend(2 * len(options) * len(entries))
        below = [as_int(read.tally([when & (n < v) for when, n in entries])) for v in options[1:]]
        length = as_int(read.length(items))
        return guarded_list(
            (length > place, arithmetic.by_thresholds(options, [fewer <= place for fewer in below]))
            for place in range(len(entries))
        )


class SetFunction(Function, signature="set(numbers)"):
    """The different numbers among the items, in rising order."""

    ignores_order = True

    def evaluate(self, read: PlainReader, numbers: Any) -> list[Rational]:
        return sorted(set(read.numbers(numbers)))

    def encode(self, read: SymbolicReader, items: Any) -> Any:
        """A guarded list of every possible value: `[a, b]` has 1 if `a == 1 or b == 1`.

        Where values far outnumber the items, it is each item that repeats no earlier one, until
        some use needs their order.
        """

        def by_value() -> Any:
            takers = takers_of(read, guarded_list(entries))
            return guarded_list((any_of(takers[v]), arithmetic.known(v)) for v in sorted(takers))

        entries = numbers_there(read, items)
        if all(arithmetic.is_narrow(number) for _, number in entries):
            return by_value()
        read.budget.spend(len(entries) ** 2)
        new = (
            (
                when & ~any_of(on & read.equal(other, number) for on, other in entries[:place]),
                number,
            )
            for place, (when, number) in enumerate(entries)
        )
        return reordered(guarded_list(new), by_value)


class EnumerateFunction(Function, signature="enumerate(list, start?)"):
    """A pair `[place, item]` for each item. Places count from `start`, or else from 0."""

    takes_undefined_items = True

    def evaluate(self, read: PlainReader, items: Any, start: Any = 0) -> list[list[Any]]:
        return as_lists(enumerate(read.items(items), read.whole(start)))

    def encode(self, read: SymbolicReader, items: Any, start: Any = 0) -> Any:
        read.need(arithmetic.is_whole(first := read.number(start)))
        ranked = read.ranked(items)
        return guarded_list(
            (when, [arithmetic.add([(1, rank), (1, first)]), item]) for when, rank, item in ranked
        )


class ZipFunction(Function, signature="zip(list, list, ...)"):
    """The lists' first items together, then their second items, until one list runs out."""

    takes_undefined_items = True

    def evaluate(self, read: PlainReader, *lists: Any) -> list[list[Any]]:
        return as_lists(zip(*map(read.items, lists)))

    def encode(self, read: SymbolicReader, *lists: Any) -> Any:
        found, lists = [], tuple(map(ordered, lists))
        for place in range(min(len(read.entries(each)) for each in lists)):
            is_there, items = read.apart(
                lambda k: [look_up(read, ListFunction().encode(read, x), k) for x in lists], place
            )
            found.append((is_there, items))
        return guarded_list(found)


class KeysFunction(Function, signature=".keys(table)"):
    """The table's keys."""

    takes_undefined_items = True

    def evaluate(self, read: PlainReader, table: Any) -> list[Any]:
        return read.items(read.table(table))

    def encode(self, read: SymbolicReader, table: Any) -> list[Any]:
        return read.certain(read.table(table))


class TableValuesFunction(Function, signature=".values(table)"):
    """The table's values."""

    takes_undefined_items = True

    def evaluate(self, read: PlainReader, table: Any) -> list[Any]:
        return list(read.table(table).values())

    def encode(self, read: SymbolicReader, table: Any) -> list[Any]:
        return list(read.table(table).values())


class ItemsFunction(Function, signature=".items(table)"):
    """A pair `[key, value]` for each entry of the table."""

    takes_undefined_items = True

    def evaluate(self, read: PlainReader, table: Any) -> list[Any]:
        return [[thawed(key), value] for key, value in read.table(table).items()]

    def encode(self, read: SymbolicReader, table: Any) -> list[Any]:
        return [[thawed(key), value] for key, value in read.table(table).items()]
