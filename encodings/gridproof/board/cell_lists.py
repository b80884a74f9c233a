"""Cells as people list them: `r1c1 r1c2`, and ranges such as `r1c1-r3c3`."""

import re
from functools import lru_cache

from gridproof.board.cell import Cell, rectangle
from gridproof.board.geometry import MAX_SIZE_OF_GRIDS, Board
from gridproof.errors import PuzzleError, quoted


def cell_words(text: str) -> list[str]:
    """Each cell or range in the text."""
    return re.findall(r"[^\s,;]+", re.sub(r" ?[-\u2013\u2014] ?", "-", " ".join(text.split())))


@lru_cache(maxsize=1024)
def range_ends(word: str) -> tuple[Cell, Cell]:
    """The two cells that a range names. A single cell is both."""
    names = [name for each in cell_words(word) for name in each.split("-", 1)]
    if len(names) != 1 + ("-" in "".join(cell_words(word))) or not all(names):
        raise PuzzleError(f"{quoted(word)} is not a cell; write it like r1c2, or r1c1-r3c3")
    return Cell.parse(names[0]), Cell.parse(names[-1])


def cells_in(word: str, board: Board | None = None) -> tuple[Cell, ...]:
    """A cell, or the cells of a range. A range passes over holes, but cannot end on one."""
    first, last = range_ends(word)
    if board:
        first, last = board.require(first), board.require(last)
    if first == last:
        return (first,)
    is_huge = max(abs(first.row - last.row), abs(first.column - last.column)) >= MAX_SIZE_OF_GRIDS
    if first.is_extra != last.is_extra or (is_huge and not (board and first.is_extra)):
        raise PuzzleError(f"{quoted(word)} is not a range of the board's cells")
    return tuple(c for c in rectangle(first, last) if not board or c in board or c.is_extra)
