"""Tests that read only which values a list has, worked out for every set and stated as one table.

With nine digits there are 512 sets. A list with the total 10 whose length is some cell's digit
leaves a handful, and the table says so at once, where each test by itself would say little.
"""

from collections.abc import Iterable, Mapping, Sequence
from math import prod
from typing import Self

from gridproof.logic import FALSE, Bool, Int, count
from gridproof.logic.bools import Truth
from gridproof.logic.diagrams import follows, levels_of, options_of
from gridproof.logic.truth_tables import TooMuchWork, TruthTable, Unknown, values_of

MOST_ROWS, MOST_WORK, MOST_EDGES = 1 << 16, 2e8, 1000


def open_flags(present: Mapping[int, Bool]) -> dict[Bool, None]:
    """Those that are not known already."""
    return dict.fromkeys(flag for flag in present.values() if not isinstance(flag, Truth))


def has_room(unknowns: Iterable[Unknown]) -> bool:
    """Whether a table of these unknowns is quick to work out."""
    return prod(len(values_of(each)) for each in unknowns) <= MOST_ROWS


class SetTable:
    """For each size of set, the rows of a `TruthTable` that pass. Its flags come last."""

    def __init__(self, others: list[Unknown], flags: list[Bool], rows: dict[int, int]) -> None:
        self._others, self._flags, self._rows = others, flags, rows
        self.largest = max(rows, default=0)

    @classmethod
    def of(
        cls, present: Mapping[int, Bool], others: Iterable[Unknown], tests: Sequence[Bool]
    ) -> Self | None:
        """The tests read the flags for the values that are `present`, and some `others`."""
        others, flags = list(others), list(open_flags(present))
        try:
            table = TruthTable([*others, *flags], MOST_WORK)
            rows, by_size = table.rows_of_all(tests), table.column(count(present.values()))
        except TooMuchWork:
            return None
        return cls(others, flags, {n: own for n in sorted(by_size) if (own := rows & by_size[n])})

    def formula(self, size: Int, instead: Mapping[Bool, Bool]) -> Bool | None:
        """Whether the tests pass, and the set has this size. It is None if the table is large.

        It asks other flags `instead` of some.
        """
        if not self._rows:
            return FALSE
        flags = (instead.get(flag, flag) for flag in self._flags)
        options = list(map(options_of, (*self._others, *flags)))
        run = prod(map(len, options))
        options.insert(0, [size == n for n in self._rows])
        rows = sum(each << run * place for place, each in enumerate(self._rows.values()))
        levels = levels_of(tuple(map(len, options)), rows)
        return follows(options, levels) if sum(map(len, levels)) <= MOST_EDGES else None
