"""Classic grids as people paste or save them: one line or many, ruled or delimited, titled."""

import re
from collections import Counter
from math import isqrt
from typing import NamedTuple

from gridproof.board import MAX_SIZE, Board, boxes
from gridproof.errors import PuzzleError, place, quoted
from gridproof.formats.pictures import read_digits
from gridproof.formats.rows import EMPTY_MARKS, is_ruling, readings
from gridproof.puzzle import Puzzle

_MOST_LINES = 1000
_SIZES = [n for n in range(4, MAX_SIZE + 1) if any(n % k == 0 for k in range(2, n))]


class _Line(NamedTuple):
    number: int
    text: str
    ways: list[list[str]]
    """Each way in which the line splits into things that could be cells."""

    def cells(self, size: int) -> list[str] | None:
        return next((cells for cells in self.ways if _is_row(cells, size, size)), None)

    @property
    def is_blank(self) -> bool:
        """A ruling or a spreadsheet's spacer, unless it is a row with no givens."""
        return is_ruling(self.text) or not self.text.strip(" ,;\t|\"'")


def read_plain_grid(text: str) -> Puzzle:
    numbered = [(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip(" ")]
    if len(numbered) > _MOST_LINES or len(text) > 100 * _MOST_LINES:
        raise PuzzleError("this is too long to be one grid")
    notes = [line for _, line in numbered if line.lstrip().startswith(("#", "//"))]
    lines = [
        _Line(n, line, readings(line.split(" #")[0])) for n, line in numbered if line not in notes
    ]
    title, cells = _find_grid(lines)
    size = isqrt(len(cells))
    board = Board.rectangle(size, size)
    digits, cells = _alphabet(cells, size)
    givens = {}
    for cell, written in zip(board.cells, cells):
        with place(str(cell)):
            if held := read_digits(written, digits):
                givens[cell] = held
    heading = next((line.strip(' ,;\t"#/') for line in [*title, *notes]), "")
    return Puzzle(board, digits, boxes(board) or (), givens=givens, title=heading)


def _is_row(cells: list[str], length: int, size: int) -> bool:
    symbol = r"[0-9xX]" if size <= 9 else r"[0-9]{1,2}|[A-Za-z]"
    return len(cells) == length and all(c in EMPTY_MARKS or re.fullmatch(symbol, c) for c in cells)


def _find_grid(lines: list[_Line]) -> tuple[list[str], list[str]]:
    """The title's lines, and the grid's cells in reading order."""
    solid = [line for line in lines if not line.is_blank]
    if not solid:
        raise PuzzleError("there is no grid here, only empty lines and rulings")
    last = solid[-1]
    for size in _SIZES:
        whole = [w for line in solid for w in line.ways[:2] if _is_row(w, size * size, size)]
        single = next((w for w in last.ways if _is_row(w, size * size, size)), None)
        others = [line for line in solid[:-1] if any(way in whole for way in line.ways)]
        if single and not others:
            return [line.text for line in solid[:-1]], single
        if single and size > 4:
            raise PuzzleError(f"there are {len(others) + 1} grids here, one to a line; give one")
    votes = Counter(size for line in solid for size in _SIZES if line.cells(size))
    if not votes or len(solid) == 1:
        raise _not_a_grid(last)
    size = max(votes, key=lambda size: (votes[size], size == 9, size))
    start = next(line.number for line in solid if line.cells(size))
    title = [line.text for line in solid if line.number < start]
    top = max((line.number for line in solid if line.number < start), default=0)
    rows = _rows([line for line in lines if line.number > top], size, solid[: len(title)])
    return title, [cell for row in rows for cell in row]


def _rows(lines: list[_Line], size: int, title: list[_Line]) -> list[list[str]]:
    for line in lines:
        if not line.is_blank and not line.cells(size):
            raise _bad_row(line, size)
    rows = [line for line in lines if line.cells(size)]
    blank = [index for index, line in enumerate(rows) if line.is_blank]
    spare = len(rows) - size
    if spare < 0 and title and re.search(r"\d", title[-1].text):
        raise _bad_row(title[-1], size)
    if not 0 <= spare <= len(blank):
        raise PuzzleError(
            f"lines {rows[0].number} to {rows[-1].number}: the grid has {size} columns,"
            f" and {len(rows) - len(blank) * (spare > 0)} rows"
        )
    if 0 < spare < len(blank) and blank[-1] - blank[0] >= len(blank):
        raise PuzzleError(
            f"lines {', '.join(str(rows[index].number) for index in blank)} are blank, and"
            f" {len(blank) - spare} of them must be rows; write . or 0 in those rows' cells"
        )
    kept = (line for index, line in enumerate(rows) if index not in blank[:spare])
    return [line.cells(size) or [] for line in kept]


def _bad_row(line: _Line, size: int) -> PuzzleError:
    cells = min(line.ways, key=lambda cells: abs(len(cells) - size))
    odd = [cell for cell in cells if not _is_row([cell], 1, size)]
    cause = f"has {quoted(odd[0])}, which is no digit" if odd else f"has {len(cells)} cells"
    return PuzzleError(f"line {line.number}: {quoted(line.text)} {cause}; a row has {size} cells")


def _not_a_grid(line: _Line) -> PuzzleError:
    cells = min(line.ways, key=lambda cells: abs(len(cells) - 81))
    if len(cells) == 81 or _is_row(cells, len(cells), 9):
        odd = [(k, cell) for k, cell in enumerate(cells, 1) if not _is_row([cell], 1, 9)]
        cause = f"has {len(cells)} cells; a 9x9 grid has 81"
        if odd:
            cause = f"has {quoted(odd[0][1])} as cell {odd[0][0]}, which is no digit"
        return PuzzleError(f"line {line.number}: the grid {cause}")
    return PuzzleError(f"line {line.number}: {quoted(line.text)} is in no format that we read")


def _alphabet(cells: list[str], size: int) -> tuple[range, list[str]]:
    """Large grids are written in numbers, in letters from A, or in 1-9 or 0-9 and then letters."""
    if size <= 9:
        return range(1, size + 1), ["." if cell in ("x", "X") else cell for cell in cells]
    used = {cell.upper() for cell in cells} - EMPTY_MARKS
    if "0" in used and not EMPTY_MARKS.isdisjoint(cells):
        return range(size), cells
    if all(symbol.isalpha() or symbol == "0" for symbol in used):
        cells = [str(int(cell, 36) - 9) if cell.isalpha() else cell for cell in cells]
    return range(1, size + 1), cells
