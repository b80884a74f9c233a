"""Functions that give a number."""

import math
from functools import reduce
from typing import Any

from gridproof.board import Cell
from gridproof.errors import PuzzleError
from gridproof.language.functions.record import Function
from gridproof.language.mistakes import Undefined
from gridproof.language.values import arithmetic
from gridproof.language.values.arithmetic import Number
from gridproof.language.values.guarded import GuardedList, as_one_list, guarded_list, ordered
from gridproof.language.values.plain_reader import PlainReader, Rational
from gridproof.language.values.presence import numbers_there, present_in, stand_for_digits
from gridproof.language.values.reader import Reader
from gridproof.language.values.symbolic_reader import SymbolicReader
from gridproof.logic import any_of
from gridproof.logic.ints import as_int
from gridproof.logic.relations import tabled


class DigitFunction(Function, signature="digit(cell) -> number"):
    """The digit that is written in the cell."""

    def evaluate(self, read: PlainReader, cell: Any) -> int:
        return read.digit(read.cell(cell))

    def encode(self, read: SymbolicReader, cell: Any) -> Number:
        return read.digit(read.cell(cell))


class ValueFunction(Function, signature="value(cell) -> number"):
    """What the cell is worth, once every modifier has acted. A number is its own value."""

    def evaluate(self, read: PlainReader, cell: Any) -> Rational:
        return read.value(cell) if isinstance(cell, Cell) else read.number(cell)

    def encode(self, read: SymbolicReader, cell: Any) -> Number:
        return read.value(cell) if isinstance(cell, Cell) else read.number(cell)


class FinalFunction(ValueFunction, signature="final(cell) -> number"):
    """In a [modifier's](defined-types.md#other-cells-values) `value`, what another cell is worth
    once every modifier has acted. Anywhere else it is `value`.
    """


class EarlierFunction(ValueFunction, signature="earlier(cell) -> number"):
    """In a modifier's `value`, what the cell is worth before that modifier acts."""

    def evaluate(self, read: PlainReader, cell: Any) -> Rational:
        _require_revaluing(read)
        return super().evaluate(read, cell)

    def encode(self, read: SymbolicReader, cell: Any) -> Number:
        _require_revaluing(read)
        return super().encode(read, cell)


def _require_revaluing(read: Reader) -> None:
    if not read.is_revaluing:
        raise PuzzleError(
            "earlier has a meaning only in a modifier's `value`; here write value(c) or digit(c)"
        )


class AbsFunction(Function, signature="abs(number) -> number"):
    """The number without its sign."""

    def evaluate(self, read: PlainReader, number: Any) -> Any:
        return abs(read.number(number))

    def encode(self, read: SymbolicReader, number: Any) -> Number:
        return arithmetic.settled(abs(as_int(read.number(number))))


class MinFunction(Function, signature="min(numbers, ...) -> number"):
    """The least item of a list, or the least of several arguments."""

    packs_arguments = ignores_order = True

    def evaluate(self, read: PlainReader, items: Any) -> Rational:
        if not (numbers := read.numbers(items)):
            raise Undefined
        return min(numbers)

    def encode(self, read: SymbolicReader, items: Any) -> Number:
        negated = guarded_list(
            (when, arithmetic.multiply(number, -1)) for when, number in numbers_there(read, items)
        )
        return arithmetic.multiply(MaxFunction().encode(read, negated), -1)


class MaxFunction(Function, signature="max(numbers, ...) -> number"):
    """The greatest item of a list, or the greatest of several arguments."""

    packs_arguments = ignores_order = True

    def evaluate(self, read: PlainReader, items: Any) -> Rational:
        if not (numbers := read.numbers(items)):
            raise Undefined
        return max(numbers)

    def encode(self, read: SymbolicReader, items: Any) -> Number:
        entries = numbers_there(read, items)
        read.need(any_of(when for when, _ in entries))
        read.budget.spend(10 * len(entries))
        return arithmetic.greatest(entries)


class SumFunction(Function, signature="sum(numbers) -> number"):
    """The total of a list."""

    ignores_order = True

    def evaluate(self, read: PlainReader, numbers: Any) -> Rational:
        return read.within_limit(sum(read.numbers(numbers)))

    def encode(self, read: SymbolicReader, items: Any) -> Number:
        """A linear sum: `[a, b if p]` gives `a + ite(p, b, 0)`.

        Where the items are known to differ, it has a term for each value that may be present.
        """
        if (
            isinstance(items, GuardedList)
            and items.differ
            and stand_for_digits(read, read.cell_set(items))
        ):
            there, size = present_in(read, items), as_int(read.length(items))
            return arithmetic.settled(read.grid.subset_total(there, size))
        terms = [(when, read.addend(item)) for when, item in read.entries(items)]
        read.budget.spend(len(terms))
        return arithmetic.add([(1, read.gated(when, number)) for when, number in terms])

    def encode_cases(self, read: SymbolicReader, *arguments: Any) -> Any:
        return super().encode_cases(read, as_one_list(arguments[0], 2 * len(read.puzzle.digits)))


class ProductFunction(Function, signature="product(numbers) -> number"):
    """The items of a list, multiplied together."""

    ignores_order = True

    def evaluate(self, read: PlainReader, numbers: Any) -> Rational:
        result: Rational = 1
        for number in read.numbers(numbers):
            result = read.within_limit(result * number)
        return result

    def encode(self, read: SymbolicReader, items: Any) -> Number:
        factors = [arithmetic.chosen([(when, n), (~when, 1)]) for when, n in read.numbers(items)]
        read.budget.spend(50 * len(factors))
        read.grid.has_products = True
        return reduce(arithmetic.multiply, factors, arithmetic.known(1))


class NumberFunction(Function, signature="number(digits) -> number"):
    """The items read as one decimal number: `number([4, 2])` is 42."""

    def evaluate(self, read: PlainReader, digits: Any) -> Rational:
        result: Rational = 0
        for digit in read.numbers(digits):
            result = read.within_limit(10 * result + digit)
        return result

    def encode(self, read: SymbolicReader, digits: Any) -> Number:
        """Horner's rule: `[a, b if p]` gives `ite(p, 10 * a + b, a)`."""
        result: Number = 0
        for when, digit in read.numbers(ordered(digits)):
            longer = arithmetic.add([(1, arithmetic.multiply(result, 10)), (1, digit)])
            result = arithmetic.chosen([(when, longer), (~when, result)])
        return result


class GcdFunction(Function, signature="gcd(a, b) -> number"):
    """The greatest common divisor of two whole numbers."""

    is_symmetric = True

    def evaluate(self, read: PlainReader, a: Any, b: Any) -> int:
        return math.gcd(read.whole(a), read.whole(b))

    def encode(self, read: SymbolicReader, a: Any, b: Any) -> Any:
        """A table, with a row such as `a == 4 and b == 6` → 2 for each pair of values."""
        left, right = as_int(read.number(a)), as_int(read.number(b))
        if not all(n.denominator == 1 and arithmetic.is_narrow(n) for n in (left, right)):
            return read.each_case(math.gcd, read.whole(a), read.whole(b))
        read.budget.spend(len(left.values) * len(right.values))
        return arithmetic.settled(tabled(math.gcd, left, right))
