"""Regions: boxes, and regions drawn as a label in each cell."""

from collections.abc import Collection, Hashable, Iterable, Mapping
from math import isqrt

from gridproof.board.cell import Cell
from gridproof.board.geometry import Board

Regions = tuple[tuple[Cell, ...], ...]


def regions_from_labels(labels: Mapping[Cell, Hashable]) -> Regions:
    """Cells grouped by label, in reading order, so that equal partitions compare equal."""
    groups: dict[Hashable, list[Cell]] = {}
    for cell in sorted(labels):
        groups.setdefault(labels[cell], []).append(cell)
    return tuple(map(tuple, groups.values()))


def regions_joined_by(board: Board, pairs: Iterable[tuple[Cell, Cell]]) -> Regions:
    """The smallest regions in which each of these pairs lies together."""
    groups = {cell: [cell] for cell in board.cells}
    for a, b in pairs:
        if groups[a] is not groups[b]:
            groups[a] += groups[b]
            groups.update(dict.fromkeys(groups[b], groups[a]))
    return regions_from_labels({cell: group[0] for cell, group in groups.items()})


def boxes(board: Board) -> Regions | None:
    """Boxes as long as the longest line, as near square as fits and wider than tall, if any."""
    height, width = (board.side,) * 2 if board.grids else (board.height, board.width)
    for tall in range(isqrt(board.side), 1, -1) if not board.is_hex else ():
        wide, rest = divmod(board.side, tall)
        if rest == 0 and height % tall == 0 and width % wide == 0:
            origins = [first for first, _ in board.grids] or [Cell(1, 1)]
            found = {
                box
                for (top, left), part in zip(origins, board.parts)
                for box in regions_from_labels(
                    {c: ((c.row - top) // tall, (c.column - left) // wide) for c in part.cells}
                )
            }
            return tuple(sorted(found))
    return None


def is_connected(board: Board, cells: Collection[Cell]) -> bool:
    """Whether the cells form at most one piece, joined through shared edges."""
    unreached = set(cells)
    frontier = [unreached.pop()] if unreached else []
    while frontier:
        for other in board.neighbours(frontier.pop()):
            if other in unreached:
                unreached.remove(other)
                frontier.append(other)
    return not unreached
