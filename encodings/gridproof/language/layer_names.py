"""The marks, routes and layers that a formula names in quotes, or the mistake if there is none."""

from typing import Any

from gridproof.board import Cell
from gridproof.errors import PuzzleError
from gridproof.language.mistakes import no_such
from gridproof.puzzle import Puzzle
from gridproof.puzzle.layers import Layer
from gridproof.rules.areas.partition import Partition
from gridproof.rules.routes.finder import RouteFinder
from gridproof.rules.routes.through_cells import CellRoute


def _among(kind: str, name: str, known: list[str]) -> str:
    if not known:
        raise PuzzleError(f"no rule of this puzzle declares a {kind}, so there is no {name!r}")
    if name not in known:
        raise no_such(kind, name, known)
    return name


def mark(puzzle: Puzzle, name: str) -> str:
    return _among("mark", name, puzzle.marks)


def pieces(puzzle: Puzzle, name: str) -> str:
    if name in puzzle.marks:
        return name
    kinds = [n for n, layer in puzzle.layers.items() if layer.kind == "shapes"]
    return _among(
        "layer", name, [*puzzle.marks, *kinds, *(p.name_ for p in puzzle.rules_of(Partition))]
    )


def layer(puzzle: Puzzle, name: str) -> Layer:
    return puzzle.layers[_among("layer", name, [n for n in puzzle.layers if " " not in n])]


def route(puzzle: Puzzle, name: str) -> RouteFinder:
    finders = {finder.name_: finder for finder in puzzle.rules_of(RouteFinder)}
    return finders[_among("route", name, list(finders))]


def cell_route(puzzle: Puzzle, name: str) -> RouteFinder:
    if not isinstance(found := route(puzzle, name), CellRoute):
        raise PuzzleError(f"{name} runs along borders, and visits no cells")
    return found


def directed_route(puzzle: Puzzle, name: str) -> RouteFinder:
    if not (found := route(puzzle, name)).has_direction:
        raise PuzzleError(f"{name} has no direction; give it directed = true")
    return found


def square_route(puzzle: Puzzle, name: str) -> RouteFinder:
    if puzzle.board.is_hex:
        raise PuzzleError("this has no meaning on a hex board")
    return route(puzzle, name)


def point(puzzle: Puzzle, name: str, place: Any) -> Any:
    """The place, if it is of the kind that the route visits."""
    if isinstance(route(puzzle, name), CellRoute) != isinstance(place, Cell):
        kind = "corners" if isinstance(place, Cell) else "cells"
        raise PuzzleError(f"{name} visits {kind}, and {place} is none")
    return place


def encloses_by_crossings(puzzle: Puzzle, name: str) -> bool:
    """Whether it is a loop through cells. Inside a border loop are the cells with its mark."""
    found = square_route(puzzle, name)
    links = found.links if isinstance(found, CellRoute) else ()
    if not found.is_closed or any(b not in puzzle.board.around(a) for a, b in links):
        raise PuzzleError(
            f"{name} is not a loop of steps between cells that touch, so it has no inside"
        )
    return isinstance(found, CellRoute)
