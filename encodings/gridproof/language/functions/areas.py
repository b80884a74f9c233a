"""Functions of groups of cells, of marks, and of the pieces that marks or a layer make."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from gridproof.board import Cell, is_connected
from gridproof.errors import PuzzleError
from gridproof.language.data import frozen
from gridproof.language.functions import layer_names
from gridproof.language.functions.record import Function
from gridproof.language.mistakes import Undefined
from gridproof.language.values.guarded import (
    Guarded,
    GuardedList,
    alternatives,
    guarded_list,
    loose,
)
from gridproof.language.values.indexing import known_form
from gridproof.language.values.plain_reader import PlainReader
from gridproof.language.values.symbolic_reader import SymbolicReader
from gridproof.logic import FALSE, TRUE, Bool, Pieces, any_of, connected
from gridproof.logic.bools import And
from gridproof.logic.plain_graphs import pieces_of
from gridproof.logic.selections import Connected
from gridproof.puzzle.pieces_read import ListedPiece, PieceList
from gridproof.rules.areas.partition import Partition
from gridproof.rules.areas.pieces import has_unmarked_pieces, pieces_in, plain_pieces_in
from gridproof.rules.areas.placed_shapes import Placements


class RegionFunction(Function, signature="region(place)"):
    """The cells of the region that has this cell, or this number, counted from 1."""

    def evaluate(self, read: PlainReader, place: Any) -> list[Cell]:
        number = read.region_number(place) if isinstance(place, Cell) else read.whole(place)
        if not 1 <= number <= len(read.regions):
            raise Undefined
        return read.regions[number - 1]

    def encode(self, read: SymbolicReader, place: Any) -> Any:
        regions = read.regions

        def numbered(number: int) -> Any:
            if not 1 <= number <= len(regions):
                raise Undefined
            return regions[number - 1]

        if isinstance(place, Cell) and read.puzzle.region_size and place in read.grid.board:
            return guarded_list((read.grid.same_region(place, c), c) for c in read.grid.board.cells)
        return read.each_case(
            numbered, read.region_number(place) if isinstance(place, Cell) else read.whole(place)
        )


class NeighboursFunction(Function, signature="neighbours(cells)"):
    """The other cells that share an edge with the cell, or with any cell of a list."""

    def evaluate(self, read: PlainReader, cells: Any) -> list[Cell]:
        own = set(read.cells(cells))
        return sorted({other for cell in own for other in read.puzzle.board.neighbours(cell)} - own)

    def encode(self, read: SymbolicReader, cells: Any) -> Any:
        own, board = read.members(cells), read.grid.board
        beside = sorted({other for cell in own for other in board.neighbours(cell)})
        return guarded_list(
            (
                ~own.get(cell, FALSE)
                & any_of(own.get(other, FALSE) for other in board.neighbours(cell)),
                cell,
            )
            for cell in beside
        )


class AdjacentFunction(Function, signature="adjacent(cells, cells)"):
    """Whether a cell of the first group shares an edge with a cell of the second."""

    def evaluate(self, read: PlainReader, these: Any, those: Any) -> bool:
        others, board = set(read.cells(those)), read.puzzle.board
        return any(others.intersection(board.neighbours(cell)) for cell in read.cells(these))

    def encode(self, read: SymbolicReader, these: Any, those: Any) -> Bool:
        others, board = read.members(those), read.grid.board
        return any_of(
            inside & any_of(others.get(other, FALSE) for other in board.neighbours(cell))
            for cell, inside in read.members(these).items()
        )


class ConnectedFunction(Function, signature="connected(cells)"):
    """Whether the cells are one piece, of at least one cell, as in a `shading`."""

    def evaluate(self, read: PlainReader, cells: Any) -> bool:
        chosen = set(read.cells(cells))
        return bool(chosen) and is_connected(read.puzzle.board, chosen)

    def encode(self, read: SymbolicReader, cells: Any) -> Bool:
        chosen = read.members(cells)
        read.budget.spend(100 * len(chosen))
        neighbours = read.grid.board.neighbours
        whole = any_of(chosen.values()) & connected(chosen, neighbours)
        return Connected(whole, chosen, neighbours) if type(whole) is And else whole


class MarkedFunction(Function, signature="marked(mark, cell?)"):
    """Whether the cell carries the mark, which may be a modifier's or a route's. Without a cell,
    all the cells that do.
    """

    def evaluate(self, read: PlainReader, mark: Any, *cell: Any) -> Any:
        cells = read.solution.marks[layer_names.mark(read, mark)]
        return read.cell(*cell) in cells if cell else sorted(cells)

    def encode(self, read: SymbolicReader, mark: Any, *cell: Any) -> Any:
        flag = partial(read.grid.marked, layer_names.mark(read, mark))
        return (
            flag(read.cell(*cell))
            if cell
            else guarded_list((flag(c), c) for c in read.grid.board.cells)
        )


class UnmarkedFunction(Function, signature="unmarked(mark)"):
    """The cells that do not carry the mark."""

    def evaluate(self, read: PlainReader, mark: Any) -> list[Cell]:
        return sorted(
            set(read.puzzle.board.cells).difference(MarkedFunction().evaluate(read, mark))
        )

    def encode(self, read: SymbolicReader, mark: Any) -> Any:
        return guarded_list(
            (~MarkedFunction().encode(read, mark, cell), cell) for cell in read.grid.board.cells
        )


class PieceFunction(Function, signature="piece(name, cell)"):
    """The cells that are joined to this one and are of its kind, marked or not. The name is that of
    a mark, a `partition`, `shapes`, or a route, whose steps then do the joining.
    """

    def evaluate(self, read: PlainReader, name: Any, cell: Any) -> list[Cell]:
        read.budget.spend(len(read.puzzle.board.cells) // 8)
        pieces = plain_pieces_in(read.puzzle, read.solution, layer_names.pieces(read, name))
        return next((piece for piece in pieces if read.cell(cell) in piece), [])

    def encode(self, read: SymbolicReader, name: Any, cell: Any) -> Any:
        pieces = pieces_in(read.grid, layer_names.pieces(read, name))
        piece = members_of(read, pieces, read.cell(cell))
        if isinstance(piece, GuardedList) and read.grid.assumes_houses:
            piece.differ = any(
                r.distinct and r.name_ == name for r in read.puzzle.rules_of(Partition)
            )
        return piece


class TogetherFunction(Function, signature="together(name, cell, cell)"):
    """Whether the two cells lie in the same `piece`."""

    is_symmetric = True

    def evaluate(self, read: PlainReader, name: Any, a: Any, b: Any) -> bool:
        return read.cell(b) in PieceFunction().evaluate(read, name, a)

    def encode(self, read: SymbolicReader, name: Any, a: Any, b: Any) -> Bool:
        pieces = pieces_in(read.grid, layer_names.pieces(read, name))
        return pieces.together(read.cell(a), read.cell(b))


class PiecesFunction(Function, signature="pieces(of, links?)"):
    """Given a name, every marked piece, region or shape. Given cells, the pieces into which they
    fall when joined by shared edges, or else by the pairs in `links`.
    """

    def evaluate(self, read: PlainReader, of: Any, *links: Any) -> list[list[Cell]]:
        puzzle = read.puzzle
        if isinstance(of, str) and not links:
            pieces = plain_pieces_in(puzzle, read.solution, layer_names.pieces(read, of))
            is_mark = has_unmarked_pieces(puzzle, of)
            return [piece for piece in pieces if not is_mark or piece[0] in read.solution.marks[of]]
        pairs = [_pair(read, link) for link in read.items(*links)] if links else puzzle.board.edges
        return pieces_of(sorted(set(read.cells(of))), pairs)

    def encode(self, read: SymbolicReader, of: Any, *links: Any) -> Any:
        grid = read.grid
        if isinstance(of, str) and not links:
            if isinstance(read.puzzle.layers.get(layer_names.pieces(read, of)), Placements):
                return guarded_list((on, list(cells)) for cells, on in grid.layer(of).items())
            is_mark = has_unmarked_pieces(read.puzzle, of)
            marked = {cell: grid.marked(of, cell) for cell in grid.board.cells} if is_mark else None
            return each_piece(read, pieces_in(grid, of), marked)
        chosen = read.members(of)
        read.budget.spend(10 * len(chosen) ** 2)
        if not links:
            mark = next((m for m in read.puzzle.marks if _is_one_side_of(read, m, chosen)), None)
            if mark is not None:  # Its pieces then share their clauses with those of `piece`.
                return each_piece(read, pieces_in(grid, mark), chosen)
            return each_piece(read, Pieces.of(chosen, grid.board.neighbours))
        joined: dict[tuple[Cell, Cell], Bool] = {}
        for when, link in read.entries(loose(*links)):
            for case, pair in alternatives(known_form(read, link)):
                if len(cells := read.cells(pair)) != 2:
                    raise PuzzleError(f"a link is a pair of cells, not {len(cells)}")
                key = min(cells), max(cells)
                joined[key] = joined.get(key, FALSE) | (when & case)
        return each_piece(read, Pieces(chosen, joined))


def _is_one_side_of(read: SymbolicReader, mark: str, chosen: Mapping[Cell, Bool]) -> bool:
    """Whether the cells are just those that have the mark, or just those that lack it."""
    if len(chosen) < len(read.grid.board.cells) or not has_unmarked_pieces(read.puzzle, mark):
        return False
    flags = [
        (chosen.get(cell, FALSE), read.grid.marked(mark, cell)) for cell in read.grid.board.cells
    ]
    return all(a is b for a, b in flags) or all(~a is b for a, b in flags)


def _pair(read: PlainReader, link: Any) -> tuple[Cell, Cell]:
    cells = read.cells(link)
    if len(cells) != 2:
        raise PuzzleError(f"a link is a pair of cells, not {len(cells)}")
    return cells[0], cells[1]


class LayerFunction(Function, signature="layer(name, key?)"):
    """What any [layer](layers.md) has at one key."""

    def evaluate(self, read: PlainReader, name: Any, key: Any = ()) -> Any:
        layer = layer_names.layer(read, name)
        setting = layer.stated(read.solution)
        if frozen(key) not in setting:
            raise Undefined
        return bool(setting[frozen(key)]) if layer.values is None else setting[frozen(key)]

    def encode(self, read: SymbolicReader, name: Any, *key: Any) -> Any:
        unknowns = read.grid.layer(layer_names.layer(read, name).id)

        def at(known: Any) -> Any:
            if frozen(known) not in unknowns:
                raise Undefined
            return unknowns[frozen(known)]

        return read.each_case(at, known_form(read, *key) if key else [])


def each_piece(
    read: SymbolicReader, pieces: Pieces[Cell], counts: Mapping[Cell, Bool] | None = None
) -> Any:
    """A guarded list of the pieces. Each starts with the cell under which it is listed."""
    found: Guarded = []
    read.grid.pieces_read[pieces].lists.append(listed := PieceList(counts or {}))
    for is_first, members in pieces.each():
        first, *others = members
        read.budget.spend(len(members))
        cells = guarded_list(
            [(TRUE, first), *((members[c], c) for c in others)], partial(pieces.size, first)
        )
        found.append((is_there := is_first & listed.counts.get(first, TRUE), cells))
        if others and is_there is not FALSE:
            listed.entries.append(ListedPiece(is_there))
            if isinstance(cells, GuardedList):
                cells.listed = listed.entries[-1]
    return guarded_list(found)


def members_of(read: SymbolicReader, pieces: Pieces[Cell], cell: Cell) -> Any:
    """A guarded list of the cells in the same piece as this one."""
    inside = pieces.members(cell)
    read.grid.pieces_read[pieces].seeds[cell] = None
    return guarded_list(((inside[other], other) for other in inside), partial(pieces.size, cell))
