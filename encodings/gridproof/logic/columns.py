"""Testing a sum of long decimal numbers column by column, as in long addition.

Each factor is split into its decimal digits, which makes the sum `t0 + 10 * t1 + 100 * t2 + ...`.
If the lower columns can come to only a few units of the top one, then only a few values of that
leave the test open, and each leaves the lower columns a test of the same kind.
"""

from collections import defaultdict
from functools import cache
from itertools import accumulate

from gridproof.logic.bools import Bool, any_of, truth
from gridproof.logic.ints import Among, AtLeast, Int, Sum, linear

MOST_CARRIES = 4


class Columns:
    """Columns with the same terms are one number, so that comparisons share their tests of it."""

    def __init__(self) -> None:
        self._made: dict[frozenset[tuple[Int, int]], Int] = {}

    def tested(self, test: Among | AtLeast, whole: Sum) -> Bool | None:
        """The test of this sum, or None if its columns carry too much."""
        by_place = _by_place(whole)
        places = sorted(by_place)
        columns = [self._column(by_place[place]) for place in places]
        lows = [0, *accumulate(place * each.low for place, each in zip(places, columns))]
        highs = [0, *accumulate(place * each.high for place, each in zip(places, columns))]
        targets = [test.bound] if isinstance(test, AtLeast) else test.values
        carries = ((high - low) // place for low, high, place in zip(lows, highs, places))
        if len(places) < 2 or len(targets) > 1 or max(carries) >= MOST_CARRIES:
            return None

        @cache
        def meets(many: int, target: int) -> Bool:
            """The test of so many of the lowest columns, against this target."""
            if not many:
                return truth(target <= 0 if isinstance(test, AtLeast) else target == 0)
            top, place, below = columns[many - 1], places[many - 1], many - 1
            least, enough = -((highs[below] - target) // place), -((lows[below] - target) // place)
            if isinstance(test, Among):
                tops = range(max(least, top.low), min(enough, top.high) + 1)
                return any_of((top == t) & meets(below, target - place * t) for t in tops)
            tops = range(max(least, top.low), min(enough, top.high + 1))
            close = ((top >= t) & meets(below, target - place * t) for t in tops)
            return any_of([top >= enough, *close])

        return meets(len(places), targets[0] - whole.offset)

    def _column(self, terms: dict[Int, int]) -> Int:
        opposite = frozenset((term, -factor) for term, factor in terms.items())
        if opposite in self._made:
            return -self._made[opposite]
        if (key := frozenset(terms.items())) not in self._made:
            self._made[key] = linear((factor, term) for term, factor in terms.items())
        return self._made[key]


def _by_place(whole: Sum) -> dict[int, dict[Int, int]]:
    """Digits run from -4 to 5, so that the factor 990 is 1000 less 10."""
    by_place: dict[int, dict[Int, int]] = defaultdict(dict)
    for term, factor in whole.terms.items():
        place, rest = 1, factor
        while rest:
            rest, digit = divmod(rest + 4, 10)
            if digit != 4:
                by_place[place][term] = digit - 4
            place *= 10
    return by_place
