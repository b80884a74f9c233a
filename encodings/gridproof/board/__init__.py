"""Cells, square and hex geometry, regions and lines of sight. Knows no logic."""

from gridproof.board.cell import Cell, Direction
from gridproof.board.geometry import MAX_SIZE, Board
from gridproof.board.regions import (
    Regions,
    boxes,
    is_connected,
    regions_from_labels,
    regions_joined_by,
)

__all__ = [
    "MAX_SIZE",
    "Board",
    "Cell",
    "Direction",
    "Regions",
    "boxes",
    "is_connected",
    "regions_from_labels",
    "regions_joined_by",
]
