"""Describing a free drawing so that its setter knows it: the cells under it, and its colour."""

import colorsys
import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice, pairwise
from math import ceil, dist, floor

from gridproof.board import Board, Cell
from gridproof.limits import MAX_CELLS_IN_RULE

Point = tuple[float, float]
"""Down and right from the board's top left corner, in cells."""

_NEAR = 0.05
_HUES = {
    15: "red",
    45: "orange",
    70: "yellow",
    165: "green",
    190: "teal",
    255: "blue",
    290: "purple",
    345: "pink",
    361: "red",
}


def cells_at(board: Board, point: Point) -> list[Cell]:
    """The cells that a point touches, those of the ring outside the board included."""
    rows, columns = (range(ceil(x - _NEAR), floor(x + _NEAR) + 2) for x in point)
    touched = [Cell(row, column) for row in rows for column in columns]
    return [cell for cell in touched if cell in board or board.is_outside(cell)]


def cells_along(board: Board, points: Sequence[Point]) -> list[Cell]:
    """The cells that a line runs through, in order; for one along edges, those that it touches."""
    inside = (cells[0] for p in _stops(board, points) if len(cells := cells_at(board, p)) == 1)
    passed = [cell for cell, _ in groupby(islice(inside, MAX_CELLS_IN_RULE))]
    return passed or sorted({cell for p in points for cell in cells_at(board, p) if cell in board})


def reach(board: Board, points: Sequence[Point]) -> int:
    """About how many cells `cells_along` has to look at."""
    longest = board.height + board.width
    return sum(min(ceil(dist(a, b)), longest) for a, b in pairwise(points))


def _stops(board: Board, points: Sequence[Point]) -> Iterator[Point]:
    """The points, and a stop in each cell that a straight or diagonal stroke passes."""
    yield from points[:1]
    for (y, x), (end_y, end_x) in pairwise(points):
        down, right = end_y - y, end_x - x
        length = max(abs(down), abs(right))
        shorter = min(abs(down), abs(right))
        if 1 < length <= board.height + board.width and min(shorter, length - shorter) < _NEAR:
            for half in range(1, ceil(2 * length)):
                yield y + down * half / 2 / length, x + right * half / 2 / length
        yield end_y, end_x


def coloured(colour: str, thing: str) -> str:
    """Such as "green line", from a CSS colour."""
    colour = colour.strip().lower()
    if match := re.fullmatch(r"#([0-9a-f]{3})[0-9a-f]?", colour):
        parts = [int(letter, 16) * 17 for letter in match[1]]
    elif match := re.fullmatch(r"#?([0-9a-f]{6})(?:[0-9a-f]{2})?", colour):
        parts = list(bytes.fromhex(match[1]))
    elif match := re.match(r"rgba?\( *([0-9]{1,3})[, ]+([0-9]{1,3})[, ]+([0-9]{1,3})", colour):
        parts = [min(int(part), 255) for part in match.groups()]
    else:
        named = re.fullmatch("[a-z]{3,20}", colour) and colour != "none"
        return f"{colour} {thing}" if named else thing
    hue, light, _ = colorsys.rgb_to_hls(*(part / 255 for part in parts))
    if max(parts) - min(parts) < 24:
        return f"{'black' if light < 0.15 else 'white' if light > 0.95 else 'grey'} {thing}"
    return f"{next(name for end, name in _HUES.items() if hue * 360 < end)} {thing}"
