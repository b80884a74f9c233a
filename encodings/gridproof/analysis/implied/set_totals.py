"""Reading a sum over a list whose numbers differ as a sum over the values that the list has.

Say that each item that is there adds f(item). If no value stands twice, the sum is f(1) if the list
has a 1, plus f(2) if it has a 2, and so on. Its length, its total and the count of its odd items
are all such sums, however they were spelt.
"""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import chain
from math import prod
from typing import NamedTuple

from gridproof.logic import TRUE, Bool, Int, if_else
from gridproof.logic.bools import And
from gridproof.logic.ints import Choice, Sum, linear
from gridproof.logic.node import Node
from gridproof.logic.selections import Member
from gridproof.logic.truth_tables import Unary

FEWEST_TERMS, MOST_STRAYS = 3, 1


class SetTotal(NamedTuple):
    """The sum is `rest`, plus the weight of each value that the list has."""

    weights: dict[int, int]
    rest: Int


class SetTotals:
    """Reads sums against one list."""

    def __init__(self, members: Sequence[Member], unary: Unary) -> None:
        self._members, self._unary = members, unary
        self._known_by: dict[Bool | Int, list[int]] = {}
        for index, (guard, number, _) in enumerate(members):
            self._known_by.setdefault(number if guard is TRUE else guard, []).append(index)

    def of(self, whole: Sum) -> SetTotal | None:
        """It is None unless nearly all items add the same function of themselves."""
        gains = [dict.fromkeys(member.number.values, 0) for member in self._members]
        rest: list[tuple[int, Int]] = []
        for term, factor in whole.terms.items():
            index, results = self._gain(term)
            if not results:
                rest.append((factor, term))
            for value, result in zip(gains[index], results):
                gains[index][value] += factor * result
        if len(whole.terms) - len(rest) < FEWEST_TERMS:
            return None
        votes: dict[int, Counter[int]] = {}
        for value, gain in (entry for each in gains for entry in each.items()):
            votes.setdefault(value, Counter())[gain] += 1
        weights = {value: each.most_common(1)[0][0] for value, each in sorted(votes.items())}
        # What an item adds beyond its weight stays a term of its own, so any weights are right.
        strays = [
            if_else(guard, number.map(beyond.__getitem__), 0)
            for (guard, number, _), own in zip(self._members, gains)
            if any((beyond := {value: own[value] - weights[value] for value in own}).values())
        ]
        if sum(stray.low < stray.high for stray in strays) > MOST_STRAYS or not any(
            weights.values()
        ):
            return None
        return SetTotal(weights, linear([*rest, *((1, stray) for stray in strays)], whole.offset))

    def _gain(self, term: Int) -> tuple[int, Sequence[int]]:
        """The item under whose guard the term counts, and what it is for each of its values."""
        factors = list(factors_of(term, self._known_by))
        for key in chain(factors, map(self._unary.argument_of, factors)):
            for index in self._known_by.get(key, ()) if key is not None else ():
                guard, number, _ = self._members[index]
                others = [each for each in factors if each is not guard]
                columns = [self._unary.results(each, number) for each in others]
                if None not in columns and (guard is TRUE or len(others) < len(factors)):
                    return index, list(map(prod, zip(*filter(None, columns))))
        return 0, ()


def factors_of(part: Bool | Int, whole: Container[Node]) -> Iterator[Bool | Int]:
    """Its value is their product, where true is 1. What is in `whole` is not taken apart."""
    inner = part.operands if type(part) is And else ungated(part) if isinstance(part, Int) else None
    if inner and part not in whole:
        for each in inner:
            yield from factors_of(each, whole)
    else:
        yield part


def ungated(term: Int) -> tuple[Bool, Int] | None:
    """The term as a number that counts only where a condition holds, if it has that shape."""
    if type(term) is Choice and len(term.branches) == 2:
        for (when, number), (_, other) in term.branches, term.branches[::-1]:
            if other.low == other.high == 0:
                return when, number
    return None
