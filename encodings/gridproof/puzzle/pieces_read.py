"""What formulas have asked about some pieces, noted for the implied facts that follow from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from gridproof.board import Cell
from gridproof.logic import Bool


@dataclass
class ListedPiece:
    """An entry of a list of pieces that may have several cells. It is there if its guard holds."""

    guard: Bool
    distinct: Bool | None = None
    """That its digits differ, once a formula has asked."""


@dataclass
class PieceList:
    """A list of every piece whose cells count. In one piece, all cells count or none does."""

    counts: Mapping[Cell, Bool]
    entries: list[ListedPiece] = field(default_factory=list)


@dataclass
class PiecesRead:
    """The lists of them, and the cells whose own piece was asked for."""

    lists: list[PieceList] = field(default_factory=list)
    seeds: dict[Cell, None] = field(default_factory=dict)
