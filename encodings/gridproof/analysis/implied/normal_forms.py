"""One form for the many spellings of a test on a sum. Each step keeps the test's truth.

- All terms that depend on one number become one function of it. So the odd digits less the even
  ones, and `sum(c if c % 2 else -c for c in line)`, are the same sum.
- Where one number chooses the values of several terms, the test is made for each value of that
  number. So `sum(a[:x]) == sum(b[:x])` compares each two prefixes by themselves.
- A sum of long decimal numbers is tested column by column (`logic/columns.py`).
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from operator import mul

from gridproof.logic import Bool, Int, all_of
from gridproof.logic.columns import Columns
from gridproof.logic.ints import LISTED_SPAN, Among, AtLeast, Choice, Sum, linear
from gridproof.logic.rewriting import passes
from gridproof.logic.truth_tables import Unary

Test = Among | AtLeast


class NormalForms:
    """Takes a test one step towards its normal form."""

    def __init__(self, unary: Unary) -> None:
        self._unary = unary
        self._merged = cache(self._with_terms_merged)
        self._columns = Columns()

    def of(self, test: Bool) -> Bool | None:
        """It is None for a test that is in normal form, and for any other formula."""
        if not isinstance(test, Test) or type(whole := test.number) is not Sum:
            return None
        if (merged := self._merged(whole)) is not whole:
            return passes(test, merged)
        if (chooser := self._chooser(whole)) is not None:
            return self._by_cases(test, whole, chooser)
        return self._columns.tested(test, whole) if len(whole.values) > LISTED_SPAN else None

    def _with_terms_merged(self, whole: Sum) -> Int:
        by_argument: dict[Int | None, list[Int]] = {}
        for term in whole.terms:
            by_argument.setdefault(self._unary.argument_of(term), []).append(term)
        weighted, is_new = list[tuple[int, Int]](), False
        for argument, terms in by_argument.items():
            factors = [whole.terms[term] for term in terms]
            if argument is None or (len(terms) == 1 and _is_a_table(terms[0], argument)):
                weighted += zip(factors, terms)
                continue
            rows = zip(*(self._unary.results(term, argument) or () for term in terms))
            weighted.append((1, _function_of(argument, [sum(map(mul, factors, r)) for r in rows])))
            is_new = True
        return linear(weighted, whole.offset) if is_new else whole

    def _chooser(self, whole: Sum) -> Int | None:
        """A number that picks one of several branches of a term, and decides another term too."""
        for chooser, many in Counter(map(self._picker_of, whole.terms)).items():
            decided = (self._unary.argument_of(term) is chooser for term in whole.terms)
            if chooser is not None and (many > 1 or any(decided)):
                return chooser
        return None

    def _picker_of(self, term: Int) -> Int | None:
        if type(term) is not Choice or len(term.branches) < 3:
            return None
        first, *others = (self._unary.argument_of(when) for when, _ in term.branches)
        is_one = all(other is first for other in others)
        return first if is_one and self._unary.argument_of(term) is None else None

    def _by_cases(self, test: Test, whole: Sum, chooser: Int) -> Bool:
        def cases_of(term: Int) -> Sequence[Int | int]:
            if isinstance(term, Choice) and self._picker_of(term) is chooser:
                holds = [self._unary.results(when, chooser) or () for when, _ in term.branches]
                return [term.branches[row.index(max(row))][1] for row in zip(*holds)]
            return self._unary.results(term, chooser) or [term] * len(chooser.values)

        factors, cases = whole.terms.values(), zip(*map(cases_of, whole.terms))
        return all_of(
            (chooser == value).implies(passes(test, linear(zip(factors, terms), whole.offset)))
            for value, terms in zip(chooser.values, cases)
        )


def _is_a_table(term: Int, argument: Int) -> bool:
    is_listed = isinstance(term, Choice) and all(n.low == n.high for _, n in term.branches)
    return term is argument or is_listed


def _function_of(argument: Int, results: Sequence[int]) -> Int:
    """A straight line stays a multiple of the argument."""
    values = argument.values
    slope = (results[1] - results[0]) // (values[1] - values[0])
    if len({result - slope * value for value, result in zip(values, results)}) == 1:
        return linear([(slope, argument)], results[0] - slope * values[0])
    return argument.map(dict(zip(values, results)).__getitem__)
