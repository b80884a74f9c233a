"""A solve as the few numbers from which the page's script draws any step or line."""

from collections.abc import Iterable, Sequence
from typing import Any

from gridproof.board import Cell, Corner
from gridproof.explaining.knowledge import Atom, Claim, Knowledge
from gridproof.explaining.quantities import QUANTITY
from gridproof.explaining.solve_path import SolvePath
from gridproof.puzzle.marks import Footprint, Marks, Prey
from gridproof.puzzle.solution import DIGITS
from gridproof.render.scene import mark_letters
from gridproof.render.svg.geometry import CELL, centre, edges, outline


def page_data(path: SolvePath) -> dict[str, object]:
    """A cell is its index in `cells`. A claim is its atom's number from 1, negative if denied."""
    puzzle, known = path.puzzle, Knowledge(path.puzzle)
    table = _Table(known)
    known.give(puzzle.givens)
    corner, next_corner = edges(puzzle.board, puzzle.board.cells[0])[0]
    steps = []
    for step in path.steps:
        lines = [
            [line.kind, line.depth, table.tinted(line.cells), *table.claims(line.claims)]
            for line in step.argument
        ]
        steps.append([table.tinted(step.cells), table.claims(step.claims)[0], lines])
    return {
        "cells": [[*table.point(cell), outline(puzzle.board, [cell])] for cell in known.cells],
        "side": round(abs(corner - next_corner)),
        "givens": table.indexes(puzzle.givens),
        "houses": [table.indexes(house) for house in puzzle.houses],
        "digits": list(puzzle.digits),
        "oneDigitEach": puzzle.one_digit_each,
        "atoms": [table.look(atom) for atom in known.atoms],
        "start": table.claims(known.claims(known.true, known.false))[0],
        "steps": steps,
    }


def letters_of(marks: Iterable[str]) -> dict[str, str]:
    """The letter by which the page shows each mark."""
    return mark_letters(sorted(marks))


class _Table:
    def __init__(self, known: Knowledge) -> None:
        self._known, self._board = known, known.puzzle.board
        self._index = {cell: number for number, cell in enumerate(known.cells)}
        self._letters = letters_of(known.puzzle.marks)

    def indexes(self, cells: Iterable[Cell]) -> list[int]:
        return sorted({self._index[cell] for cell in cells if cell in self._index})

    def tinted(self, cells: Sequence[Cell]) -> list[int]:
        """A tint over the whole board would pick out nothing."""
        return [] if set(cells).issuperset(self._board.cells) else self.indexes(cells)

    def point(self, place: Cell | Corner) -> list[float]:
        if isinstance(place, Corner):
            return [place.column * CELL, place.row * CELL]
        at = centre(self._board, place)
        return [at.real, at.imag]

    def claims(self, claims: Sequence[Claim]) -> tuple[list[int], list[list[int]]]:
        """Those about layers, and the cells of each quantity that the others are about."""
        index = self._known.index
        numbers = [(index[a] + 1) * (1 if it else -1) for a, it in claims if a.layer != QUANTITY]
        groups = dict.fromkeys(atom.key.cells for atom, _ in claims if atom.layer == QUANTITY)
        return numbers, [self.indexes(cells) for cells in groups]

    def look(self, atom: Atom) -> list[Any]:
        """How it is drawn, and where."""
        layer, key = self._known.puzzle.layers[atom.layer], atom.key
        if atom.layer == DIGITS:
            return ["digit", self._index[key], atom.value]
        if isinstance(key, Cell) and key in self._index:
            if isinstance(layer, Footprint):
                return ["visit", self._index[key]]
            if layer.values:
                return ["number", self._index[key], f"{layer.name[:1].lower()}{atom.value}"]
            is_filled = not isinstance(layer, Marks) or layer.fill or not layer.is_lettered
            letter = self._letters.get(layer.name, layer.name[:1].upper())
            return ["shade" if is_filled else "mark", self._index[key], letter]
        is_pair = type(key) is tuple and len(key) == 2 and layer.kind != "shapes"
        if is_pair and not layer.values and all(isinstance(end, Cell | Corner) for end in key):
            is_directed = isinstance(layer, Prey) or (atom.layer, key[::-1]) in self._known.at
            kind = "join" if layer.kind == "regions" else "arc" if is_directed else "link"
            return [kind, *self.point(key[0]), *self.point(key[1])]
        return ["cells", self.indexes(layer.cells_of(key))]
