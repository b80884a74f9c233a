"""A Satanic sandwich's path as expressions. One lap is unrolled; later laps are arithmetic.

This is bounded unrolling with element constraints. If segment 1 lies in row r, it scores
`score[r]`, and segment 2 lies in the column `exit[r]`.

Two redundant facts help the search, and both lean on each line holding each crust once. A filling
has as many digits as its crusts leave room for. And the segments that are unrolled after a short
lap are those of the next, so the rough running total follows the path through them too.
"""

from collections.abc import Sequence
from functools import partial
from math import comb
from typing import NamedTuple

from gridproof.board import Cell
from gridproof.logic import (
    FALSE,
    TRUE,
    Bool,
    Int,
    all_of,
    constant,
    count,
    element,
    if_else,
    in_binary,
    shared,
    total,
)
from gridproof.logic.ints import choice
from gridproof.logic.running_totals import roughly
from gridproof.puzzle import Grid

ROUGH_SEGMENTS = 10
"""The rough running total stops here. A longer one cost more than it pruned."""


class Filling(NamedTuple):
    """What lies between the crusts of one row or column."""

    crust_at: list[Int]
    """The index along the line of each crust."""
    score: Int
    in_bits: Int
    """The score again, for the exact total. The first is for its bounds."""
    has_marker: Bool


class LapSegment(NamedTuple):
    """One of the path's first segments, as expressions. After the path's end it scores 0."""

    in_lap: Bool
    """Whether the path has not yet come back to its first segment."""
    weighted: Int
    """Its score times its number."""
    in_bits: Int
    has_marker: Bool
    markers_before: Int
    """How many the path has passed, up to the quota."""


def filling(grid: Grid, line: Sequence[Cell], crusts: tuple[int, ...], marker: int) -> Filling:
    """The expressions for one line, which all clues share."""
    crust_at = [
        grid.one_of(
            ((grid.has(cell, crust), index) for index, cell in enumerate(line[:-1])), len(line) - 1
        )
        for crust in crusts
    ]
    a, b = crust_at
    inside = [((a < k) & (b > k)) | ((b < k) & (a > k)) for k in range(len(line))]
    between = {
        digit: grid.whichever((grid.has(cell, digit), within) for within, cell in zip(inside, line))
        for digit in grid.puzzle.digits
        if digit not in crusts
    }
    has_marker = between.pop(marker, FALSE)
    # A count of the cells inside would not tell from a low score that the crusts are close.
    length = (a - b).map(lambda gap: max(abs(gap) - 1, 0))
    score = grid.subset_total(between, shared(length - count([has_marker])))
    return Filling(crust_at, score, in_binary(score), has_marker)


def lap(grid: Grid, at: Cell, crusts: tuple[int, ...], marker: int, quota: int) -> list[LapSegment]:
    """The 2n segments that a lap can have at most, since it crosses each line at most once."""
    board = grid.board
    along_row = 1 <= at.row <= board.height
    own, crossing = (
        [grid.once(filling, line, crusts, marker) for line in lines]
        for lines in ((board.rows, board.columns) if along_row else (board.columns, board.rows))
    )
    start = (at.row if along_row else at.column) - 1
    a, b = own[start].crust_at
    meets_a_first = a < b if 0 in at else b < a
    # The clue's kind of line is always left at the crust met second, the other kind at the first.
    exits = (
        [if_else(meets_a_first, line.crust_at[1], line.crust_at[0]) for line in own],
        [if_else(meets_a_first, line.crust_at[0], line.crust_at[1]) for line in crossing],
    )
    steps, index, in_lap, before = [], constant(start), TRUE, constant(0)
    for number in range(2 * board.width):
        lines = crossing if number % 2 else own
        if number and number % 2 == 0:
            in_lap = in_lap & (index != start)
        is_followed = TRUE if grid.assumes_houses else in_lap
        counts = is_followed & (before < quota)
        cases = [(counts & (index == k), line) for k, line in enumerate(lines)]
        nothing = ~counts, constant(0)
        weighted = choice([*((here, (number + 1) * line.score) for here, line in cases), nothing])
        in_bits = choice([*((here, line.in_bits) for here, line in cases), nothing])
        marked = grid.whichever((index == k, line.has_marker) for k, line in enumerate(lines))
        steps.append(LapSegment(in_lap, weighted, in_bits, in_lap & marked, before))
        before = _up_to(quota, before + count([is_followed & marked]))
        index = element(index, dict(enumerate(exits[number % 2])), 0)
    return steps


def scores(steps: list[LapSegment], quota: int, wanted: int, units: int) -> Bool:
    """Whether a path whose lap holds a marker scores `wanted`.

    Segment k of a lap of P segments is passed as number k, k + P, k + 2P and so on. Passed c
    times, it scores its filling times c * k + P * c * (c - 1) / 2.
    """
    per_lap = _up_to(quota, count(step.has_marker for step in steps))
    can_bound = all(step.weighted.low >= 0 for step in steps) and isinstance(wanted, int)
    by_number, by_length, implied = [], [], []
    for number, (in_lap, _, score, _, before) in enumerate(steps, 1):
        needed = {m: (quota - before + m - 1) // m for m in per_lap.values if m}
        passes = if_else(in_lap, element(per_lap, needed, 0), 0)
        by_number.append(number * element(passes, {c: c * score for c in passes.values}, 0))
        by_length.append(element(passes, {c: comb(c, 2) * score for c in passes.values}, 0))
        # No segment scores more than the whole path, and P is at least k.
        implied += [
            (passes >= c).implies(score <= wanted // (number * comb(c + 1, 2)))
            for c in passes.values
            if c and can_bound
        ]
    if can_bound:
        goes_on = [*(step.markers_before < quota for step in steps), TRUE]
        terms = [step.weighted for step in steps[:ROUGH_SEGMENTS]]
        implied += roughly(terms, goes_on, wanted, units)
    half_length = shared(count(step.in_lap for step in steps[::2]))
    whole = total(by_number) + 2 * (half_length * shared(total(by_length)))
    return (whole == wanted) & all_of(implied)


def _up_to(most: int, number: Int) -> Int:
    return number.map(partial(min, most))
