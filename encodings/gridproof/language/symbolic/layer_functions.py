"""The language's functions of marks, pieces and routes, as logic."""

from collections.abc import Mapping
from functools import partial
from itertools import combinations
from typing import Any

from gridproof.board import Cell, Corner
from gridproof.errors import PuzzleError
from gridproof.language import layer_names
from gridproof.language.data import frozen
from gridproof.language.mistakes import Undefined, expected
from gridproof.language.symbolic.functions import named, of_each_size, windows_of
from gridproof.language.symbolic.indexing import known_form
from gridproof.language.symbolic.reading import Reading
from gridproof.language.symbolic.values import Guarded, Some, alternatives, kind_of, some
from gridproof.logic import FALSE, TRUE, Bool, Pieces, Route, any_of, connected, runs
from gridproof.logic.arithmetic import may_vouch
from gridproof.logic.bools import firsts
from gridproof.puzzle import Grid
from gridproof.rules.areas.partition import Partition
from gridproof.rules.areas.pieces import has_unmarked_pieces, pieces_in
from gridproof.rules.areas.placed_shapes import Placements
from gridproof.rules.routes.finder import route_of


def _cells_with(flags: Mapping[Any, Bool]) -> Any:
    return some((flag, cell) for cell, flag in flags.items())


@named
def _region(read: Reading, place: Any) -> Any:
    regions = read.regions

    def numbered(number: int) -> Any:
        if not 1 <= number <= len(regions):
            raise Undefined
        return regions[number - 1]

    if isinstance(place, Cell) and read.puzzle.region_size and place in read.grid.board:
        return _cells_with(
            {cell: read.grid.same_region(place, cell) for cell in read.grid.board.cells}
        )
    return read.each_case(
        numbered, read.region_number(place) if isinstance(place, Cell) else read.whole(place)
    )


@named
def _neighbours(read: Reading, cells: Any) -> Any:
    own, board = read.members(cells), read.grid.board
    beside = sorted({other for cell in own for other in board.neighbours(cell)})
    return some(
        (
            ~own.get(cell, FALSE)
            & any_of(own.get(other, FALSE) for other in board.neighbours(cell)),
            cell,
        )
        for cell in beside
    )


@named
def _adjacent(read: Reading, these: Any, those: Any) -> Bool:
    others, board = read.members(those), read.grid.board
    return any_of(
        inside & any_of(others.get(other, FALSE) for other in board.neighbours(cell))
        for cell, inside in read.members(these).items()
    )


@named
def _connected(read: Reading, cells: Any) -> Bool:
    chosen = read.members(cells)
    read.budget.spend(100 * len(chosen))
    return connected(chosen, read.grid.board.neighbours)


@named
def _marked(read: Reading, mark: Any, *cell: Any) -> Any:
    flag = partial(read.grid.marked, layer_names.mark(read.puzzle, read.text(mark)))
    return flag(read.cell(*cell)) if cell else some((flag(c), c) for c in read.grid.board.cells)


@named
def _unmarked(read: Reading, mark: Any) -> Any:
    return some((~_marked(read, mark, cell), cell) for cell in read.grid.board.cells)


@named
def _runs(read: Reading, along: Any, mark: Any) -> Any:
    items = read.certain(along)
    tests = (
        [read.each_case(partial(_marked, read, mark), x) for x in items]
        if isinstance(mark, str)
        else read.certain(mark)
    )
    if len(tests) != len(items):
        raise PuzzleError("expected a mark, or one truth value for each item")
    read.budget.spend(len(items) ** 2 + len(items) ** 3 // 50)
    return some(
        (is_run, items[span.start : span.stop]) for is_run, span in runs([*map(read.truth, tests)])
    )


def _each_piece(
    read: Reading, pieces: Pieces[Cell], counts: Mapping[Cell, Bool] | None = None
) -> Any:
    """Each piece starts with the cell under which it is listed."""
    found: Guarded = []
    for is_first, members in pieces.each():
        first, *others = members
        read.budget.spend(len(members))
        cells = some(
            [(TRUE, first), *((members[c], c) for c in others)], partial(pieces.size, first)
        )
        found.append((is_first & (counts[first] if counts else TRUE), cells))
    return some(found)


@named
def _piece(read: Reading, name: Any, cell: Any) -> Any:
    pieces = pieces_in(read.grid, layer_names.pieces(read.puzzle, read.text(name)))
    piece = _members(pieces, read.cell(cell))
    if isinstance(piece, Some) and may_vouch.get():
        piece.differ = any(r.distinct and r.name_ == name for r in read.puzzle.rules_of(Partition))
    return piece


def _members(pieces: Pieces[Cell], cell: Cell) -> Any:
    inside = pieces.members(cell)
    return some(((inside[other], other) for other in inside), partial(pieces.size, cell))


@named
def _together(read: Reading, name: Any, a: Any, b: Any) -> Bool:
    pieces = pieces_in(read.grid, layer_names.pieces(read.puzzle, read.text(name)))
    return pieces.together(read.cell(a), read.cell(b))


@named
def _pieces(read: Reading, of: Any, *links: Any) -> Any:
    grid = read.grid
    if isinstance(of, str) and not links:
        if isinstance(read.puzzle.layers.get(layer_names.pieces(read.puzzle, of)), Placements):
            return some((on, list(cells)) for cells, on in grid.layer(of).items())
        is_mark = has_unmarked_pieces(read.puzzle, of)
        marked = {cell: grid.marked(of, cell) for cell in grid.board.cells} if is_mark else None
        return _each_piece(read, pieces_in(grid, of), marked)
    chosen = read.members(of)
    read.budget.spend(10 * len(chosen) ** 2)
    if not links:
        return _each_piece(read, Pieces.of(chosen, grid.board.neighbours))
    joined: dict[tuple[Cell, Cell], Bool] = {}
    for when, link in read.entries(*links):
        for case, pair in alternatives(known_form(read, link)):
            if len(cells := read.cells(pair)) != 2:
                raise PuzzleError(f"a link is a pair of cells, not {len(cells)}")
            key = min(cells), max(cells)
            joined[key] = joined.get(key, FALSE) | (when & case)
    return _each_piece(read, Pieces(chosen, joined))


def _route(read: Reading, name: Any) -> Route[Any]:
    return layer_names.route(read.puzzle, read.text(name)).route(read.grid)


def _point(read: Reading, route: str, place: Any) -> Any:
    if not isinstance(place, Cell | Corner):
        raise expected("a cell or a corner", kind_of(place))
    return layer_names.point(read.puzzle, route, place)


@named
def _steps(read: Reading, along: Any) -> Any:
    return _windows(read, along, 2)


@named
def _windows(read: Reading, along: Any, size: Any) -> Any:
    def of_size(many: int) -> Any:
        if not isinstance(along, str):
            return some(windows_of(read, read.entries(along), many))
        found = []
        for taken, nodes in _route(read, along).windows(many, partial(read.budget.spend, 2)):
            found.append((taken, list(nodes)))
        return some(found)

    return of_each_size(read, size, of_size)


def _cut_by_regions(grid: Grid, name: str) -> Pieces[Cell]:
    return route_of(grid, name).segments(grid.same_region)


@named
def _segments(read: Reading, route: Any) -> Any:
    layer_names.cell_route(read.puzzle, read.text(route))
    return _each_piece(read, read.grid.once(_cut_by_regions, route))


@named
def _segment(read: Reading, route: Any, cell: Any) -> Any:
    layer_names.cell_route(read.puzzle, read.text(route))
    return _members(read.grid.once(_cut_by_regions, route), read.cell(cell))


@named
def _on(read: Reading, name: Any, place: Any) -> Any:
    route = _route(read, name)
    if not isinstance(place, list):
        return route.visited.get(_point(read, name, place), FALSE)
    if len(place) != 2:
        raise PuzzleError(f"a step is a pair, not {len(place)} places")
    return read.each_case(
        lambda a, b: route.joins(_point(read, name, a), _point(read, name, b)), *place
    )


@named
def _goes(read: Reading, name: Any, start: Any, end: Any) -> Bool:
    return _route(read, name).goes(_point(read, name, start), _point(read, name, end))


@named
def _starts(read: Reading, name: Any) -> Any:
    route = _route(read, name)
    return some((route.is_start(node), node) for node in route.visited)


@named
def _ends(read: Reading, name: Any) -> Any:
    route = _route(read, name)
    return some((route.is_finish(node), node) for node in route.visited)


def _next(read: Reading, name: Any, place: Any, way: int) -> Any:
    route = layer_names.directed_route(read.puzzle, read.text(name)).route(read.grid)
    others = list(route.near.get(_point(read, name, place), ()))
    return read.either(zip(firsts(route.goes(*(place, other)[::way]) for other in others), others))


@named
def _after(read: Reading, name: Any, place: Any) -> Any:
    return _next(read, name, place, 1)


@named
def _before(read: Reading, name: Any, place: Any) -> Any:
    return _next(read, name, place, -1)


@named
def _turns(read: Reading, name: Any, place: Any) -> Bool:
    route = layer_names.square_route(read.puzzle, read.text(name)).route(read.grid)
    near = route.near.get(_point(read, name, place), {})
    return any_of(
        near[a] & near[b]
        for a, b in combinations(near, 2)
        if (a.row - place.row, a.column - place.column)
        != (place.row - b.row, place.column - b.column)
    )


def _inside(grid: Grid, name: str) -> dict[Cell, Bool]:
    """Going right, just below the centres of a row, each step that is crossed changes sides."""
    route, inside = route_of(grid, name), {}
    for row in grid.board.frame:
        is_odd = FALSE
        for cell in row:
            inside[cell] = is_odd & ~route.visited.get(cell, FALSE)
            for other, link in route.near.get(cell, {}).items():
                is_odd = is_odd.iff(~link) if other.row > cell.row else is_odd
    return inside


@named
def _enclosed(read: Reading, name: Any, place: Any) -> Bool:
    if not layer_names.encloses_by_crossings(read.puzzle, read.text(name)):
        return read.grid.marked(name, read.cell(place))
    return read.grid.once(_inside, name).get(read.cell(place), FALSE)


@named
def _layer(read: Reading, name: Any, *key: Any) -> Any:
    unknowns = read.grid.layer(layer_names.layer(read.puzzle, read.text(name)).id)

    def at(known: Any) -> Any:
        if frozen(known) not in unknowns:
            raise Undefined
        return unknowns[frozen(known)]

    return read.each_case(at, known_form(read, *key) if key else [])
