"""The total of a set of known numbers, of which the solver chooses the members."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate

from gridproof.logic.arithmetic import count, if_else, may_vouch
from gridproof.logic.bools import Bool, clauses
from gridproof.logic.ints import Int, total
from gridproof.logic.meanings import Noted


def subset_total(members: Mapping[int, Bool], size: Int) -> Int:
    """The caller vouches that `size` is how many are members, wherever the fixed facts hold.

    A sum of flags cannot see that three of 1 to 9 come to at least 6, or to at least 12 if one is
    the 9. So that is noted beside it.
    """
    whole = total(if_else(flag, number, 0) for number, flag in sorted(members.items()))
    if whole.low == whole.high or min(members) < 0 or not may_vouch.get():
        return whole

    def lemma() -> Bool:
        return (count(members.values()) == size) & clauses(_bounds(members, size, noted))

    noted = Noted(whole, lemma)
    return noted


def _bounds(members: Mapping[int, Bool], size: Int, whole: Int) -> Iterator[Sequence[Bool]]:
    """What so many come to, and so many with or without a certain one."""
    numbers = sorted(members)
    cases: list[tuple[list[Bool], list[int], int, int]] = [([], numbers, 0, 0)]
    for number, flag in members.items():
        others = [other for other in numbers if other != number]
        cases += [([~flag], others, 1, number), ([flag], others, 0, 0)]
    least, most = ([*accumulate(order, initial=0)] for order in (numbers, numbers[::-1]))
    for unless, free, taken, start in cases:
        lows, highs = (accumulate(order, initial=start) for order in (free, free[::-1]))
        for many, (low, high) in enumerate(zip(lows, highs), taken):
            if not unless or low > least[many]:
                yield *unless, size < many, whole >= low
            if not unless or high < most[many]:
                yield *unless, size > many, whole <= high
