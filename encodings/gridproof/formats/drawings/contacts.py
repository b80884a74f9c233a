"""Whether strokes that share a cell touch each other there, or are drawn apart."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import combinations, pairwise
from math import dist

from gridproof.board import Board, Cell
from gridproof.formats.drawings.places import Point, cells_along, off_centre
from gridproof.logic.plain_graphs import pieces_of

Segment = tuple[Point, Point]

_LEAST_GAP = 0.005
_MOST_SEGMENTS = 24
"""In a cell with more, nobody can see which of them touch."""


def strands(
    board: Board, strokes: Sequence[Sequence[Point]], width: float, occupied: Collection[Cell]
) -> dict[tuple[Cell, int], int]:
    """For a cell and the number of a stroke, a number shared with those that it touches there.

    Where that is 0 it is left out. All touch in an `occupied` cell, whose symbol hides any gap.
    """
    if all(off_centre(point) < 0.01 for points in strokes for point in points):
        return {}
    within: dict[Cell, list[tuple[int, Segment]]] = defaultdict(list)
    for number, points in enumerate(strokes):
        for segment in pairwise(points):
            for cell in cells_along(board, segment):
                within[cell].append((number, segment))
    found: dict[tuple[Cell, int], int] = {}
    for cell, segments in within.items():
        if cell in occupied or len(segments) > _MOST_SEGMENTS:
            continue
        touching = (
            (one, other)
            for (one, first), (other, second) in combinations(segments, 2)
            if one != other and _gap(first, second) < width + _LEAST_GAP
        )
        for strand, piece in enumerate(pieces_of((number for number, _ in segments), touching)):
            found |= {(cell, number): strand for number in piece if strand}
    return found


def _gap(one: Segment, other: Segment) -> float:
    if _straddles(one, other) and _straddles(other, one):
        return 0
    return min(_distance(point, b) for a, b in ((one, other), (other, one)) for point in a)


def _straddles(ends: Segment, segment: Segment) -> bool:
    (y, x), (end_y, end_x) = segment
    first, last = ((end_y - y) * (right - x) - (end_x - x) * (down - y) for down, right in ends)
    return first * last < 0


def _distance(point: Point, segment: Segment) -> float:
    (y, x), (end_y, end_x) = segment
    down, right = end_y - y, end_x - x
    along = ((point[0] - y) * down + (point[1] - x) * right) / (down**2 + right**2 or 1)
    along = min(max(along, 0), 1)
    return dist(point, (y + along * down, x + along * right))
