"""A lemma on a connected set of squares: the rows and the columns that it spans."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

from gridproof.logic.arithmetic import count
from gridproof.logic.bools import FALSE, Bool, any_of, clauses


def within_its_extent(chosen: Mapping[Any, Bool], size: int) -> Bool:
    """This holds if the chosen squares, of which there are `size`, are joined by edges.

    They skip no row or column, and step from each to the next. Each square after the first brings
    at most one new row or column, so they span at most `size` + 1 between them.
    """
    rows: list[Sequence[Bool]] = []
    spanned: list[Bool] = []
    for axis, (down, right) in enumerate(((1, 0), (0, 1))):
        inside: dict[int, list[Bool]] = {}
        onward: dict[int, list[Bool]] = {}
        for square, flag in chosen.items():
            following = chosen.get((square[0] + down, square[1] + right), FALSE)
            inside.setdefault(square[axis], []).append(flag)
            onward.setdefault(square[axis], []).append(flag & following)
        is_met = {line: any_of(flags) for line, flags in inside.items()}
        goes_on = {line: any_of(steps) for line, steps in onward.items()}
        rows += [(~is_met[a], ~is_met[b], goes_on[a]) for a, b in combinations(sorted(is_met), 2)]
        rows += [(~goes_on[a], is_met[b]) for a in is_met for b in (a, a + 1) if b in is_met]
        spanned += is_met.values()
    for (row, column), flag in chosen.items() if size > 1 else ():
        beside = (row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)
        rows.append((~flag, *(chosen.get(square, FALSE) for square in beside)))
    return clauses(rows) & (count(spanned) <= size + 1)
