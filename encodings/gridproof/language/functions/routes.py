"""Functions of a path or a loop that the solver finds."""

import itertools
from typing import Any

from gridproof.board import Cell
from gridproof.errors import PuzzleError
from gridproof.language.functions import layer_names
from gridproof.language.functions.areas import each_piece, members_of
from gridproof.language.functions.layer_names import point
from gridproof.language.functions.record import Function
from gridproof.language.functions.route_order import (
    along_the_route,
    as_travelled,
    is_ordered,
    places_in,
    route_named,
    stretches,
    travelled,
)
from gridproof.language.functions.route_walks import nodes_ahead, steps_between
from gridproof.language.mistakes import Undefined
from gridproof.language.values.guarded import entries_of, guarded_list, reordered
from gridproof.language.values.plain_reader import PlainReader
from gridproof.language.values.symbolic_reader import SymbolicReader
from gridproof.logic import FALSE, Bool, any_of
from gridproof.logic.bools import firsts
from gridproof.logic.plain_graphs import Trail, trails_of
from gridproof.puzzle import Grid
from gridproof.rules.routes.finder import finder_of, route_of


def _steps_taken(read: PlainReader, route: Any) -> frozenset[Any]:
    steps: frozenset[Any] = read.solution.layers[layer_names.route(read, route).name_]
    return steps


def trails_taken(read: PlainReader, route: Any) -> list[Trail[Any]]:
    """The paths and loops that a route makes on a filled grid."""
    return layer_names.route(read, route).trails(read.puzzle, read.solution) or []


class OnFunction(Function, signature="on(route, place)"):
    """Whether the route visits a cell or a corner or, given a pair, joins the two."""

    def evaluate(self, read: PlainReader, route: Any, place: Any) -> bool:
        steps = _steps_taken(read, route)
        points = [point(read, route, p) for p in (place if isinstance(place, list) else [place])]
        if isinstance(place, list) and len(place) != 2:
            raise PuzzleError(f"a step is a pair, not {len(place)} places")
        return any(len(set(points)) == len(points) and set(points) <= set(step) for step in steps)

    def encode(self, read: SymbolicReader, name: Any, place: Any) -> Any:
        route = route_named(read, name)
        if not isinstance(place, list):
            return route.visited.get(point(read, name, place), FALSE)
        if len(place) != 2:
            raise PuzzleError(f"a step is a pair, not {len(place)} places")
        return read.each_case(
            lambda a, b: route.joins(point(read, name, a), point(read, name, b)), *place
        )


class GoesFunction(Function, signature="goes(route, cell, cell)"):
    """Whether the route steps from the first cell to the second."""

    depends_on_direction = True

    def evaluate(self, read: PlainReader, route: Any, start: Any, end: Any) -> bool:
        is_joined = OnFunction().evaluate(read, route, [start, end])
        return is_joined and (
            (start, end) in _steps_taken(read, route)
            or not finder_of(read.puzzle, route).has_direction
        )

    def encode(self, read: SymbolicReader, name: Any, start: Any, end: Any) -> Bool:
        return travelled(read, name).goes(point(read, name, start), point(read, name, end))


class StartsFunction(Function, signature="starts(route)"):
    """The cells at which its paths start."""

    depends_on_direction = True

    def evaluate(self, read: PlainReader, route: Any) -> list[Any]:
        return _path_ends(read, route, 0)

    def encode(self, read: SymbolicReader, name: Any) -> Any:
        route = travelled(read, name)
        return guarded_list((route.is_start(node), node) for node in route.visited)


class EndsFunction(Function, signature="ends(route)"):
    """The cells at which its paths finish. A path without a direction has two."""

    depends_on_direction = True

    def evaluate(self, read: PlainReader, route: Any) -> list[Any]:
        return _path_ends(read, route, -1)

    def encode(self, read: SymbolicReader, name: Any) -> Any:
        def in_order() -> Any:
            way = travelled(read, name)
            return guarded_list(
                (is_end(k), k) for is_end in (way.is_start, way.is_finish) for k in way.visited
            )

        route = route_named(read, name)
        ends = guarded_list((route.is_finish(node), node) for node in route.visited)
        return reordered(ends, in_order) if is_ordered(read, name) and not route.directed else ends


def _path_ends(read: PlainReader, route: Any, which: int) -> list[Any]:
    paths = [trail.nodes for trail in trails_taken(read, route) if not trail.is_closed]
    sides = [which] if finder_of(read.puzzle, route).has_direction else [0, -1]
    return sorted(nodes[side] for nodes in paths for side in sides)


class AfterFunction(Function, signature="after(route, cell)"):
    """The next cell along a route that has a direction."""

    def evaluate(self, read: PlainReader, route: Any, cell: Any) -> Any:
        return _plain_next(read, route, cell, 1)

    def encode(self, read: SymbolicReader, name: Any, place: Any) -> Any:
        return _encoded_next(read, name, place, 1)


class BeforeFunction(Function, signature="before(route, cell)"):
    """The previous cell along a route that has a direction."""

    def evaluate(self, read: PlainReader, route: Any, cell: Any) -> Any:
        return _plain_next(read, route, cell, -1)

    def encode(self, read: SymbolicReader, name: Any, place: Any) -> Any:
        return _encoded_next(read, name, place, -1)


def _plain_next(read: PlainReader, route: Any, place: Any, way: int) -> Any:
    layer_names.directed_route(read, route)
    start = point(read, route, place)
    for step in _steps_taken(read, route):
        if step[::way][0] == start:
            return step[::way][1]
    raise Undefined


def _encoded_next(read: SymbolicReader, name: Any, place: Any, way: int) -> Any:
    """A guarded union of the neighbours: each is the next if the arc to it is taken."""
    route = layer_names.directed_route(read, name).route(read.grid)
    others = list(route.near.get(point(read, name, place), ()))
    return read.either(zip(firsts(route.goes(*(place, other)[::way]) for other in others), others))


class AheadFunction(Function, signature="ahead(route, cell, number)"):
    """So many cells that come after this one, in order, on a route that has a direction. The list
    stops short at a path's end, and goes round a loop as often as it needs to. It is undefined if
    the cell is not on the route, or the number is negative.
    """

    def evaluate(self, read: PlainReader, route: Any, cell: Any, number: Any) -> list[Any]:
        layer_names.directed_route(read, route)
        start, many = point(read, route, cell), read.whole(number)
        nodes, is_closed = _trail_through(read, route, start)
        if many < 0:
            raise Undefined
        read.budget.spend(many if is_closed else 0)
        onward = itertools.cycle(nodes) if is_closed else nodes
        return list(itertools.islice(onward, nodes.index(start) + 1, nodes.index(start) + 1 + many))

    def encode_cases(self, read: SymbolicReader, *arguments: Any) -> Any:
        name, place, number = arguments
        return read.each_case(lambda route: nodes_ahead(read, route, place, number), name)


class DistanceFunction(Function, signature="distance(route, cell, cell) -> number"):
    """How many steps the route takes from the first cell to the second. It is undefined if the
    route does not lead there. Without a direction, it is the shorter way round a loop, or the one
    way along a path.
    """

    def evaluate(self, read: PlainReader, route: Any, first: Any, second: Any) -> int:
        start, goal = point(read, route, first), point(read, route, second)
        nodes, is_closed = _trail_through(read, route, start)
        if goal not in nodes:
            raise Undefined
        gap = nodes.index(goal) - nodes.index(start)
        ways = [gap] if finder_of(read.puzzle, route).has_direction else [gap, -gap]
        lengths = [way % len(nodes) for way in ways if is_closed or way >= 0]
        if not lengths:
            raise Undefined
        return min(lengths)

    def encode_cases(self, read: SymbolicReader, *arguments: Any) -> Any:
        name, first, second = arguments
        return read.each_case(lambda route: steps_between(read, route, first, second), name)


def _trail_through(read: PlainReader, route: Any, node: Any) -> Trail[Any]:
    for trail in trails_taken(read, route):
        if node in trail.nodes:
            return trail
    raise Undefined


class TurnsFunction(Function, signature="turns(route, cell)"):
    """Whether the route bends there, which it does not do at an end."""

    def evaluate(self, read: PlainReader, route: Any, place: Any) -> bool:
        layer_names.square_route(read, route)
        at = point(read, route, place)
        steps = _steps_taken(read, route)
        near = [other for step in steps if at in step for other in step if other != at]
        middle = sum(other.row for other in near), sum(other.column for other in near)
        return len(near) == 2 and middle != (2 * at.row, 2 * at.column)

    def encode(self, read: SymbolicReader, name: Any, place: Any) -> Bool:
        route = layer_names.square_route(read, name).route(read.grid)
        near = route.near.get(point(read, name, place), {})
        return any_of(
            near[a] & near[b]
            for a, b in itertools.combinations(near, 2)
            if (a.row - place.row, a.column - place.column)
            != (place.row - b.row, place.column - b.column)
        )


class SegmentsFunction(Function, signature="segments(route)"):
    """The pieces into which region borders cut the route, each with its cells in order."""

    depends_on_direction = True

    def evaluate(self, read: PlainReader, route: Any) -> list[list[Cell]]:
        layer_names.cell_route(read, route)
        steps, regions = _steps_taken(read, route), list(map(set, read.regions))

        def is_uncut(step: tuple[Cell, Cell]) -> bool:
            return any(r.issuperset(step) for r in regions) or all(
                r.isdisjoint(step) for r in regions
            )

        is_directed = finder_of(read.puzzle, route).has_direction
        found: dict[Cell, list[Cell]] = {}
        for nodes, is_closed in trails_of(sorted(filter(is_uncut, steps)), is_directed) or ():
            nodes = nodes if is_directed or is_closed else min(nodes, nodes[::-1])
            found |= {node: list(nodes) for node in nodes}
        visited = (cell for trail in trails_taken(read, route) for cell in trail.nodes)
        segments = [segment for cell in visited if (segment := found.get(cell, [cell]))[0] == cell]
        return segments if is_directed else sorted(segments, key=min)

    def encode(self, read: SymbolicReader, name: Any) -> Any:
        def in_order() -> Any:
            starts = [
                ({cell: when & on for cell, on in places_in(read, name, each, 1)[0].items()}, each)
                for when, each in entries
            ]
            return as_travelled(read, name, starts)

        pieces = entries_of(each_piece(read, stretches(read, name)))
        entries = [(when, along_the_route(read, name, piece)) for when, piece in pieces]
        segments = guarded_list(entries)
        return reordered(segments, in_order) if is_ordered(read, name) else segments


class SegmentFunction(Function, signature="segment(route, cell)"):
    """The one of those `segments` that has the cell."""

    depends_on_direction = True

    def evaluate(self, read: PlainReader, route: Any, cell: Any) -> list[Cell]:
        segments = SegmentsFunction().evaluate(read, route)
        return next((each for each in segments if read.cell(cell) in each), [])

    def encode(self, read: SymbolicReader, name: Any, cell: Any) -> Any:
        return along_the_route(read, name, members_of(read, stretches(read, name), read.cell(cell)))


class EnclosedFunction(Function, signature="enclosed(route, cell)"):
    """Whether the cell is inside the loop, and not on it."""

    def evaluate(self, read: PlainReader, route: Any, place: Any) -> bool:
        cell, steps = read.cell(place), _steps_taken(read, route)
        if not layer_names.encloses_by_crossings(read, route):
            return cell in read.solution.marks[route]
        # Count the steps that pass over it, just to the right of its centre.
        passing = [step for step in steps if sorted(c.column - cell.column for c in step) == [0, 1]]
        above = sum(c.column == cell.column and c.row < cell.row for step in passing for c in step)
        return above % 2 == 1 and cell not in read.solution.marks[route]

    def encode(self, read: SymbolicReader, name: Any, place: Any) -> Bool:
        if not layer_names.encloses_by_crossings(read, name):
            return read.grid.marked(name, read.cell(place))
        return read.grid.once(_inside, name).get(read.cell(place), FALSE)


def _inside(grid: Grid, name: str) -> dict[Cell, Bool]:
    """The even-odd rule: going right, just below a row's centres, each step changes sides."""
    route, inside = route_of(grid, name), {}
    for row in grid.board.frame:
        is_odd = FALSE
        for cell in row:
            inside[cell] = is_odd & ~route.visited.get(cell, FALSE)
            for other, link in route.near.get(cell, {}).items():
                is_odd = is_odd.iff(~link) if other.row > cell.row else is_odd
    return inside
