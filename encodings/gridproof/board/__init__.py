"""Cells, square and hex geometry, regions and lines of sight. Knows no logic."""

from gridproof.board.cell import Cell, Corner, Direction, rectangle
from gridproof.board.geometry import MAX_SIZE, Board
from gridproof.board.houses import House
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
    "Corner",
    "Direction",
    "House",
    "Regions",
    "boxes",
    "is_connected",
    "rectangle",
    "regions_from_labels",
    "regions_joined_by",
]
