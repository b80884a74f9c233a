"""Whole numbers: sums, products, choices, and the comparisons that turn them into truth values.

Every number knows `values`, a sorted list that holds all that it can be. The list is derived from
its parts, and back ends size their encodings by it, so nothing wraps or is clipped.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import ceil, floor, lcm
from typing import Any

from gridproof.clock import pulse
from gridproof.errors import InternalError
from gridproof.logic.bools import FALSE, TRUE, Bool, any_of
from gridproof.logic.fractions import Divided, is_among
from gridproof.logic.node import Node

LISTED_SPAN = 300
"""A number that spans more than this keeps only its bounds, not a list of its values."""


class Int(Node):
    """A whole number. Python's operators work on it, and comparisons give a `Bool`."""

    __slots__ = ("_made", "high", "low", "tests", "values")

    denominator = 1
    """Above 1 only for a `Quotient`."""

    def __init__(self, values: Sequence[int]) -> None:
        pulse()
        self.values = values
        self.low, self.high = values[0], values[-1]
        self._made: dict[Hashable, Any] | None = None
        self.tests: dict[int, Bool] = {}
        """Whether it is each value about which that has been asked."""

    @property
    def numerator(self) -> Int:
        """The number times its `denominator`, which is whole."""
        return self

    def __int__(self) -> int:
        if self.low != self.high:
            raise TypeError("this number is not known until the puzzle is solved")
        return int(self.low)

    def __bool__(self) -> bool:
        return bool(self != 0)

    __hash__ = Node.__hash__

    def __add__(self, other: Int | int) -> Int:
        return linear(((1, self), (1, other)))

    __radd__ = __add__

    def __sub__(self, other: Int | int) -> Int:
        return linear(((1, self), (-1, other)))

    def __rsub__(self, other: int) -> Int:
        return linear(((-1, self),), other)

    def __neg__(self) -> Int:
        return linear(((-1, self),))

    def __mul__(self, other: Int | int) -> Int:
        if self.denominator * other.denominator > 1:
            return self.numerator * other.numerator / (self.denominator * other.denominator)
        if isinstance(other, int) or other.low == other.high:
            return linear(((int(other), self),))
        return other * self.low if self.low == self.high else Product(self, other)

    __rmul__ = __mul__

    def __truediv__(self, divisor: int) -> Int:
        """Exact division by a positive whole number."""
        whole = divisor == self.denominator == 1
        return self if whole else Quotient(self.numerator, self.denominator * divisor)

    def __abs__(self) -> Int:
        if self.low >= 0:
            return self
        if self.high - self.low <= LISTED_SPAN:
            return self.map(abs)
        either = choice([(self >= 0, self), (self < 0, -self)])
        return bounded(either, 0, either.high)

    def __divmod__(self, divisor: int) -> tuple[Int, Int]:
        """Long division in binary, rounding down as Python does. The divisor is positive."""
        if divisor <= 0:
            raise ValueError("the divisor must be positive")
        if (parts := self.denominator * divisor.denominator) > 1:
            quotient, rest = divmod(over_denominator(parts, self), int(divisor * parts))
            return quotient, rest / parts
        least = self.low // divisor
        rest, quotient = self - least * divisor, constant(least)
        for power in reversed(range((rest.high // divisor).bit_length())):
            step = divisor << power
            fits = rest >= step
            rest = bounded(choice([(fits, rest - step), (~fits, rest)]), 0, step - 1)
            quotient += choice([(fits, constant(1 << power)), (~fits, constant(0))])
        return quotient, rest

    def __floordiv__(self, divisor: int) -> Int:
        if (self.high - self.low) * self.denominator <= LISTED_SPAN:
            return self.map(lambda value: value // divisor)
        return divmod(self, divisor)[0]

    def __mod__(self, divisor: int) -> Int:
        if (self.high - self.low) * self.denominator <= LISTED_SPAN:
            return self.map(lambda value: value % divisor)
        rest = divmod(self, divisor)[1]
        is_whole = rest.low < rest.high and self.denominator == divisor.denominator == 1
        return Remainder(rest, self, divisor) if is_whole else rest

    def __eq__(self, other: Int | int) -> Bool:  # type: ignore[override]
        if isinstance(other, Int):
            return self == other.low if other.low == other.high else (self - other) == 0
        formula = self.tests.get(other)
        if formula is None:
            formula = self.tests[other] = self._among(self._possible([other]))
        return formula

    def __ne__(self, other: Int | int) -> Bool:  # type: ignore[override]
        return ~(self == other)

    def __ge__(self, other: Int | int) -> Bool:
        if isinstance(other, Int):
            return self >= other.low if other.low == other.high else (self - other) >= 0
        if other <= self.low:
            return TRUE
        bound = ceil(other * self.denominator)
        return FALSE if other > self.high else self.numerator._at_least(bound)

    def __gt__(self, other: Int | int) -> Bool:
        if isinstance(other, Int):
            return (self - other) > 0
        return self.numerator >= floor(other * self.denominator) + 1

    def __le__(self, other: Int | int) -> Bool:
        return other >= self if isinstance(other, Int) else ~(self > other)

    def __lt__(self, other: Int | int) -> Bool:
        return other > self if isinstance(other, Int) else ~(self >= other)

    def among(self, values: Iterable[int]) -> Bool:
        """Whether the number is one of these."""
        kept = self._possible(values)
        if len(kept) == 1:
            return self == kept[0]
        formula: Bool = self._once(("among", *kept), self._among, kept)
        return formula

    def _possible(self, values: Iterable[int]) -> list[int]:
        """Those that it can be, in rising order. A whole `Fraction` becomes an `int`."""
        return sorted({v if v % 1 else int(v) for v in values if is_among(v, self.values)})

    def satisfies(self, test: Callable[[int], object]) -> Bool:
        """Whether the number passes a test written for plain integers."""
        return self.among(filter(test, self.each_value()))

    def map(self, function: Callable[[int], int]) -> Int:
        """A function written for plain integers, applied to the number."""
        results = tuple(map(function, self.each_value()))
        image: Int = self._once(results, self._image, results)
        return image

    def each_value(self) -> Iterator[int]:
        """Its `values`, with an eye on the clock, since there may be very many."""
        for value in self.values:
            pulse()
            yield value

    def _image(self, results: Sequence[int]) -> Int:
        sources: dict[int, list[int]] = {}
        for value, result in zip(self.values, results):
            sources.setdefault(result, []).append(value)
        common = lcm(*(result.denominator for result in sources))
        whole = {int(result * common): group for result, group in sources.items()}
        return (Mapped(self, whole) if len(whole) > 1 else constant(*whole)) / common

    def _once(self, key: Hashable, make: Callable[[Any], Any], argument: object) -> Any:
        """What is asked of a number twice is then encoded once."""
        if self._made is None:
            self._made = {}
        if key not in self._made:
            self._made[key] = make(argument)
        return self._made[key]

    def _among(self, values: list[int]) -> Bool:
        if not values:
            return FALSE
        return TRUE if len(values) == len(self.values) else Among(self, values)

    def _at_least(self, bound: int) -> Bool:
        return AtLeast(self, bound)


class Among(Bool):
    """Whether a number is one of some values."""

    __slots__ = ("number", "values")

    def __init__(self, number: Int, values: list[int]) -> None:
        self.number, self.values = number, values

    @property
    def parts(self) -> Sequence[Node]:
        return (self.number,)


class AtLeast(Bool):
    """Whether a number reaches a bound."""

    __slots__ = ("bound", "number")

    def __init__(self, number: Int, bound: int) -> None:
        self.number, self.bound = number, bound

    @property
    def parts(self) -> Sequence[Node]:
        return (self.number,)


class Constant(Int):
    """A number that is known."""

    __slots__ = ()

    def __repr__(self) -> str:
        return str(self.low)


@lru_cache(maxsize=1024)
def constant(value: int) -> Int:
    """A known number as an `Int`."""
    return Constant((value.numerator,)) / value.denominator


def as_int(number: Int | int) -> Int:
    """The number, made an `Int` if it is not one."""
    return number if isinstance(number, Int) else constant(number)


class Quotient(Int):
    """A whole number over a fixed one, for halvers. Its `values` may be `Fraction`s.

    It never reaches a back end: every question about it is put to its numerator.
    """

    __slots__ = ("_numerator", "denominator")

    def __init__(self, numerator: Int, denominator: int) -> None:
        super().__init__(Divided(numerator.values, denominator))
        self._numerator, self.denominator = numerator, denominator

    @property
    def numerator(self) -> Int:
        return self._numerator

    def __abs__(self) -> Int:
        return abs(self.numerator) / self.denominator

    def _among(self, values: list[int]) -> Bool:
        return self.numerator.among(int(value * self.denominator) for value in values)

    def __repr__(self) -> str:
        return f"{float(self.low):g}" if self.low == self.high else super().__repr__()


def over_denominator(common: int, number: Int | int) -> Int:
    """The numerator that the number has over a common denominator."""
    return as_int(number.numerator) * (common // number.denominator)


class IntVar(Int):
    """An unknown that takes exactly one of its values."""

    __slots__ = ("binary", "name")

    def __init__(self, name: str, values: Sequence[int], binary: bool) -> None:
        super().__init__(values)
        self.name, self.binary = name, binary


def variable(name: str, values: Iterable[int]) -> Int:
    """An unknown that takes one of these values."""
    listed = sorted(set(values))
    return IntVar(name, listed, len(listed) > LISTED_SPAN) if len(listed) > 1 else constant(*listed)


def binary_variable(name: str, low: int, high: int) -> Int:
    """An unknown that CNF holds as bits."""
    return IntVar(name, range(low, high + 1), True) if low < high else constant(low)


class Sum(Int):
    """`offset` plus each term times its factor. No term is itself a sum or a constant."""

    __slots__ = ("offset", "terms")

    def __init__(self, terms: dict[Int, int], offset: int) -> None:
        low = high = offset
        for term, factor in terms.items():
            low += factor * (term.low if factor > 0 else term.high)
            high += factor * (term.high if factor > 0 else term.low)
        if len(terms) == 1 and len(term.values) <= LISTED_SPAN:
            super().__init__(sorted(factor * value + offset for value in term.values))
        else:
            super().__init__(range(low, high + 1))
        self.terms, self.offset = terms, offset

    @property
    def parts(self) -> Sequence[Node]:
        return list(self.terms)

    def _among(self, values: list[int]) -> Bool:
        if len(self.terms) > 1:
            return super()._among(values)
        ((term, factor),) = self.terms.items()
        shifted = (value - self.offset for value in values)
        return term.among(value // factor for value in shifted if value % factor == 0)

    def _at_least(self, bound: int) -> Bool:
        if len(self.terms) > 1:
            return AtLeast(self, bound)
        ((term, factor),) = self.terms.items()
        if factor > 0:
            return term >= -((self.offset - bound) // factor)
        return term <= (self.offset - bound) // -factor


def linear(weighted: Iterable[tuple[int, Int | int]], offset: int = 0) -> Int:
    """`offset` plus the sum of each factor times its number."""
    weighted = list(weighted)
    terms: dict[Int, int] = {}
    common: int = offset.denominator
    whole = offset
    for factor, number in weighted:
        if number.denominator > 1:
            common = lcm(common, number.denominator)
        elif not isinstance(number, Int):
            whole += factor * number
        elif type(number) is Sum:
            whole += factor * number.offset
            for term, inner in number.terms.items():
                terms[term] = terms.get(term, 0) + factor * inner
        elif number.low == number.high:
            whole += factor * number.low
        else:
            terms[number] = terms.get(number, 0) + factor
    if common > 1:
        return (
            linear([(k, over_denominator(common, n)) for k, n in weighted], int(offset * common))
            / common
        )
    offset = whole
    if 0 in terms.values():
        terms = {term: factor for term, factor in terms.items() if factor}
    if not terms:
        return constant(offset)
    if offset == 0 and list(terms.values()) == [1]:
        return next(iter(terms))
    return Sum(terms, offset)


def total(numbers: Iterable[Int | int]) -> Int:
    """The sum of the numbers, which is 0 if there are none."""
    return linear((1, number) for number in numbers)


class Product(Int):
    """The product of two numbers, neither of which is known."""

    __slots__ = ("left", "right")

    def __init__(self, left: Int, right: Int) -> None:
        corners = [a * b for a in (left.low, left.high) for b in (right.low, right.high)]
        super().__init__(range(min(corners), max(corners) + 1))
        self.left, self.right = left, right

    @property
    def parts(self) -> Sequence[Node]:
        return self.left, self.right


class Choice(Int):
    """The number of the branch whose condition holds. Exactly one condition does."""

    __slots__ = ("branches",)

    def __init__(self, branches: list[tuple[Bool, Int]]) -> None:
        numbers = [number for _, number in branches]
        if all(len(number.values) <= LISTED_SPAN for number in numbers):
            super().__init__(sorted({value for number in numbers for value in number.values}))
        else:
            super().__init__(range(min(n.low for n in numbers), max(n.high for n in numbers) + 1))
        self.branches = branches

    @property
    def parts(self) -> Sequence[Node]:
        return [part for branch in self.branches for part in branch]


def choice(branches: Iterable[tuple[Bool, Int]]) -> Int:
    """A `Choice`, folded, with the branches that give one number merged."""
    branches = list(branches)
    if (common := lcm(*[number.denominator for _, number in branches])) > 1:
        return (
            choice((when, over_denominator(common, number)) for when, number in branches) / common
        )
    conditions: dict[Int, list[Bool]] = {}
    for condition, number in branches:
        if condition is TRUE:
            return number
        if condition is not FALSE:
            key = constant(number.low) if number.low == number.high else number
            conditions.setdefault(key, []).append(condition)
    if len(conditions) == 1:
        return next(iter(conditions))
    return Choice([(any_of(group), number) for number, group in conditions.items()])


class Mapped(Choice):
    """A function of one number. Questions about it become questions about that number."""

    __slots__ = ("argument", "sources")

    def __init__(self, argument: Int, sources: dict[int, list[int]]) -> None:
        super().__init__([(argument.among(group), constant(v)) for v, group in sources.items()])
        self.argument, self.sources = argument, sources

    @property
    def is_rising(self) -> bool:
        """Whether it never falls as its argument rises."""
        return all(a[-1] < b[0] for a, b in pairwise(map(self.sources.__getitem__, self.values)))

    def _among(self, values: list[int]) -> Bool:
        return self.argument.among(source for v in values for source in self.sources[v])

    def _at_least(self, bound: int) -> Bool:
        return self._among([value for value in self.values if value >= bound])


class Bounded(Int):
    """A number that sums treat as one term, perhaps with bounds tighter than can be derived."""

    __slots__ = ("binary", "number")

    def __init__(self, number: Int, values: Sequence[int], binary: bool) -> None:
        super().__init__(values)
        self.number, self.binary = number, binary

    @property
    def parts(self) -> Sequence[Node]:
        return (self.number,)


class Remainder(Bounded):
    """The number that long division leaves, with what was divided."""

    __slots__ = ("argument", "divisor")

    def __init__(self, number: Int, argument: Int, divisor: int) -> None:
        super().__init__(number, number.values, binary=False)
        self.argument, self.divisor = argument, divisor


def bounded(number: Int, low: int, high: int, binary: bool = False) -> Int:
    """The same number, with bounds that the caller has proved it to keep."""
    if (by := number.denominator) > 1:
        return bounded(number.numerator, ceil(low * by), floor(high * by), binary) / by
    low, high = max(low, number.low), min(high, number.high)
    if isinstance(number.values, range):
        values: Sequence[int] = range(low, high + 1)
    else:
        values = [value for value in number.values if low <= value <= high]
    if not values:
        raise InternalError(f"a number from {number.low} to {number.high} broke a proved bound")
    return Bounded(number, values, binary) if len(values) > 1 else constant(values[0])
