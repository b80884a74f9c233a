"""What a layer holds that has no place on the board, in words."""

from collections.abc import Iterator

from gridproof.board import Cell, Corner
from gridproof.puzzle.layers import Layer, key_name
from gridproof.puzzle.puzzle import Puzzle
from gridproof.puzzle.solution import Solution


def unplaced(puzzle: Puzzle, solution: Solution) -> Iterator[str]:
    """Such as `A = 5`. A layer with a `draw` of its own is trusted to show all its keys."""
    for layer in puzzle.layers.values():
        if layer.is_single:
            for value in layer.stated(solution).values():
                yield f"{layer.name} = {value if layer.values else str(bool(value)).lower()}"
        elif layer.name in puzzle.glossary.layers and isinstance(layer.keys, range):
            if numbers := layer.stated(solution):
                yield f"{layer.name} = [{' '.join(map(str, numbers.values()))}]"
        elif type(layer).draw is Layer.draw:
            for key, value in layer.stated(solution).items():
                if layer.values is None and value and not _is_traced(key):
                    yield f"{layer.name} at {key_name(key)}"
                elif layer.values is not None and not (_is_cell(key) and key in puzzle.board):
                    yield f"{layer.name} at {key_name(key)} = {value}"


def _is_cell(key: object) -> bool:
    return isinstance(key, Cell) and not key.is_extra


def _is_traced(key: object) -> bool:
    places = key if type(key) is tuple and len(key) == 2 else (key,)
    return all(_is_cell(place) or isinstance(place, Corner) for place in places)
