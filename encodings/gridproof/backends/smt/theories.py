"""How each theory spells arithmetic in SMT-LIB."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple


class Term(NamedTuple):
    """A number's text, and bounds on its value."""

    text: str
    low: int
    high: int


class Theory(ABC):
    logic: str

    @abstractmethod
    def sort(self, low: int, high: int) -> str: ...

    @abstractmethod
    def constant(self, value: int, low: int, high: int) -> str:
        """The value, in the sort of a number with these bounds."""

    @abstractmethod
    def fit(self, term: Term, low: int, high: int) -> str:
        """The term in the sort of a number with these bounds, within which it lies."""

    @abstractmethod
    def at_least(self, term: Term, bound: int) -> str: ...

    @abstractmethod
    def linear(self, terms: Sequence[tuple[int, Term]], offset: int) -> Term: ...

    @abstractmethod
    def product(self, left: Term, right: Term, low: int, high: int) -> Term: ...

    @abstractmethod
    def from_bits(self, bits: Sequence[str], low: int, high: int) -> str:
        """The number that these Booleans spell in two's complement, lowest first."""

    def equals(self, term: Term, value: int) -> str:
        return f"(= {term.text} {self.constant(value, term.low, term.high)})"

    def anything(self, name: str, low: int, high: int) -> Term:
        """A fresh variable of this sort, with bounds that leave room to state the real ones."""
        return Term(name, low - 1, high + 1)


class Integers(Theory):
    logic = "QF_LIA"

    def sort(self, low: int, high: int) -> str:
        return "Int"

    def constant(self, value: int, low: int = 0, high: int = 0) -> str:
        return str(value) if value >= 0 else f"(- {-value})"

    def fit(self, term: Term, low: int, high: int) -> str:
        return term.text

    def at_least(self, term: Term, bound: int) -> str:
        return f"(>= {term.text} {self.constant(bound)})"

    def from_bits(self, bits: Sequence[str], low: int, high: int) -> str:
        # Z3 would build an adder for each bit of a sum.
        unsigned = f"(bv2nat {_joined(bits[:-1] or ['false'])})"
        return (
            f"(+ {unsigned} (ite {bits[-1]} (- {1 << len(bits) - 1}) 0))" if low < 0 else unsigned
        )

    def equals(self, term: Term, value: int) -> str:
        # Z3 links bounds on one number to each other at once, but equalities only by search.
        return f"(and {self.at_least(term, value)} (not {self.at_least(term, value + 1)}))"

    def linear(self, terms: Sequence[tuple[int, Term]], offset: int) -> Term:
        parts = [t.text if k == 1 else f"(* {self.constant(k)} {t.text})" for k, t in terms]
        reach = abs(offset) + sum(abs(k) * max(-term.low, term.high) for k, term in terms)
        return Term(f"(+ {' '.join(parts)} {self.constant(offset)})", -reach, reach)

    def product(self, left: Term, right: Term, low: int, high: int) -> Term:
        # Long multiplication by cases keeps the formula linear.
        few, many = sorted((left, right), key=lambda term: term.high - term.low)
        steps = (
            f"(ite {self.at_least(few, value)} {many.text} 0)"
            for value in range(few.low + 1, few.high + 1)
        )
        return Term(f"(+ (* {self.constant(few.low)} {many.text}) {' '.join(steps)})", low, high)


class BitVectors(Theory):
    """A number is unsigned unless its bounds go below zero, and just wide enough for them."""

    logic = "QF_BV"

    @staticmethod
    def width(low: int, high: int) -> int:
        return max(high, 1).bit_length() if low >= 0 else max(high, ~low).bit_length() + 1

    def sort(self, low: int, high: int) -> str:
        return f"(_ BitVec {self.width(low, high)})"

    def constant(self, value: int, low: int, high: int) -> str:
        width = self.width(low, high)
        return f"(_ bv{value % (1 << width)} {width})"

    def fit(self, term: Term, low: int, high: int) -> str:
        have, want = self.width(term.low, term.high), self.width(low, high)
        if want <= have:
            return term.text if want == have else f"((_ extract {want - 1} 0) {term.text})"
        extend = "sign_extend" if term.low < 0 else "zero_extend"
        return f"((_ {extend} {want - have}) {term.text})"

    def at_least(self, term: Term, bound: int) -> str:
        if not term.low < bound <= term.high:
            return "true" if bound <= term.low else "false"
        compare = "bvsge" if term.low < 0 else "bvuge"
        return f"({compare} {term.text} {self.constant(bound, term.low, term.high)})"

    def from_bits(self, bits: Sequence[str], low: int, high: int) -> str:
        return _joined(bits[: self.width(low, high)])

    def anything(self, name: str, low: int, high: int) -> Term:
        width = self.width(low, high)
        least = -(1 << (width - 1)) if low < 0 else 0
        return Term(name, least, least + (1 << width) - 1)

    def linear(self, terms: Sequence[tuple[int, Term]], offset: int) -> Term:
        parts = [self._times(factor, term) for factor, term in terms]
        if offset:
            parts.append(Term(self.constant(offset, offset, offset), offset, offset))
        while len(parts) > 1:
            odd_one = parts[-1:] if len(parts) % 2 else []
            parts = [self._plus(a, b) for a, b in zip(parts[::2], parts[1::2])] + odd_one
        return parts[0]

    def product(self, left: Term, right: Term, low: int, high: int) -> Term:
        return self._apply("bvmul", left, right, low, high)

    def _times(self, factor: int, term: Term) -> Term:
        if factor == 1:
            return term
        low, high = sorted((factor * term.low, factor * term.high))
        return self.product(
            Term(self.constant(factor, factor, factor), factor, factor), term, low, high
        )

    def _plus(self, a: Term, b: Term) -> Term:
        return self._apply("bvadd", a, b, a.low + b.low, a.high + b.high)

    def _apply(self, operator: str, a: Term, b: Term, low: int, high: int) -> Term:
        """Work in a width that holds both operands and the result, so that nothing wraps."""
        span = min(low, a.low, b.low), max(high, a.high, b.high)
        result = Term(f"({operator} {self.fit(a, *span)} {self.fit(b, *span)})", *span)
        return Term(self.fit(result, low, high), low, high)


def _joined(bits: Sequence[str]) -> str:
    parts = [f"(ite {bit} #b1 #b0)" for bit in reversed(bits)]
    return f"(concat {' '.join(parts)})" if parts[1:] else parts[0]
