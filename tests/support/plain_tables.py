"""Houses, rules and quantities as tables of what their plain checks allow, and a search of those.

An unknown is named as in the JSON of `steps`. A row leaves out the unknowns that do not matter to
it. Nothing here uses an encoding or a solver.
"""

import random
import re
from itertools import permutations, product

from gridproof import Cell, Solution
from gridproof.puzzle.layers import key_name
from gridproof.puzzle.marks import Marks
from gridproof.puzzle.plain import FilledGrid, with_values
from gridproof.puzzle.solution import DIGITS

_MADE = {}
"""The tables so far, for each size and set of layers. Those of routes are slow to make."""


def digit(cell):
    return "digit", str(cell)


def flag(layer, key):
    return "marks" if isinstance(layer, Marks) else "layers", layer.name, key_name(key)


class Tables:
    """For a puzzle with one digit in each cell, and with doublers, one shading or one route."""

    def __init__(self, puzzle):
        self.puzzle, self._rng = puzzle, random.Random(0)
        self._made = _MADE.setdefault((puzzle.digits, *puzzle.layers), {})
        self.layers = [layer for layer in puzzle.layers.values() if layer.id != DIGITS]
        self._marks = next((each for each in self.layers if isinstance(each, Marks)), None)

    def of(self, reason):
        """The rows of one entry of `because`."""
        house = reason.get("house")
        key = house or repr(self.puzzle.rules[reason["rule"] - 1])
        if key not in self._made:
            self._made[key] = list(self._house(house) if house else self._rule(reason["rule"]))
        return self._made[key]

    def definition(self, unknown):
        """The rows that give a quantity its meaning."""
        if unknown not in self._made:
            self._made[unknown] = list(self._quantity(unknown))
        return self._made[unknown]

    def _house(self, name):
        (house,) = (house for house in self.puzzle.houses if house.name == name)
        for digits in permutations(self.puzzle.digits, len(house)):
            yield dict(zip(map(digit, house), digits))

    def _quantity(self, unknown):
        _, kind, names, which = unknown
        cells = [Cell.parse(name) for name in names]
        if "mark" in kind:
            for flags in product((False, True), repeat=len(cells)):
                yield {("marks", which, n): on for n, on in zip(names, flags)} | {
                    unknown: sum(flags) > (kind == "two marks")
                }
            return
        for start, row in self._markings(cells if kind == "value" else []):
            for solution, digits in self._fillings(start, cells):
                held = [solution.digit(cell) for cell in cells]
                meaning = {
                    "sum": sum(held),
                    "digit": which in held,
                    "value": solution.values[cells[0]],
                }
                yield row | digits | {unknown: meaning[kind]}

    def _rule(self, number):
        rule = self.puzzle.rules[number - 1]
        for start, row in self._settings(rule):
            for solution, digits in self._fillings(start, self._cells_read(rule, start)):
                if rule.holds(FilledGrid(self.puzzle, solution), solution):
                    yield row | digits

    def _settings(self, rule):
        """Each way to set the layers that the rule reads."""
        if rule.type in ("loop", "path"):
            (steps,) = (layer for layer in self.layers if layer.kind == "routes")
            tried = (each for each in steps.trials(Solution({})) if _may_be_a_route(steps, each))
            routes = map(self._marks.inferred, tried)
            return ((each, self._stated(each)) for each in routes)
        if rule.type == "marks-around":
            return self._markings([c for c in self.puzzle.board.cells if _touch(c, rule.at)])
        if rule.type in ("doublers", "shading", "yin-yang", "piece"):
            return self._markings(self.puzzle.board.cells)
        return self._markings(self._cells_read(rule, None) if self.puzzle.modifiers else [])

    def _cells_read(self, rule, start):
        """The others get random digits, so a mistake here would make true steps fail."""
        if rule.type == "doublers":
            doubled = start.marks["doubler"]
            return sorted(doubled) if len(doubled) == len(self.puzzle.digits) else []
        if rule.type == "piece":
            piece = piece_of(rule.at, start.marks["shaded"], self.puzzle.board)
            return sorted(piece) if rule.sum is not None and len(piece) == rule.size else []
        if rule.type == "marks-around":
            return [rule.at] if rule.count is None else []
        if rule.type == "formula":
            return sorted(map(Cell.parse, {*re.findall(r"r\dc\d", str(vars(rule)))}))
        return getattr(rule, "cells", None) or []

    def _stated(self, solution):
        stated = ((layer, layer.stated(solution)) for layer in self.layers)
        return {flag(layer, key): bool(own[key]) for layer, own in stated for key in own}

    def _markings(self, cells):
        blank = Solution({})
        for layer in self.layers:
            blank = blank.with_layer(layer.id, frozenset())
        for flags in product((False, True), repeat=len(cells)):
            marked = frozenset(cell for cell, on in zip(cells, flags) if on)
            row = {flag(self._marks, cell): on for cell, on in zip(cells, flags)}
            yield blank.with_layer(self._marks.id, marked) if cells else blank, row

    def _fillings(self, start, cells):
        options = self.puzzle.digits
        for chosen in product(options, repeat=len(cells)):
            digits = {cell: (self._rng.choice(options),) for cell in self.puzzle.board.cells}
            digits |= {cell: (each,) for cell, each in zip(cells, chosen)}
            solution = with_values(self.puzzle, start.with_layer(DIGITS, digits))
            yield solution, dict(zip(map(digit, cells), chosen))


def _may_be_a_route(layer, solution):
    """No cell is left twice, or entered twice. It spares most of the plain checks."""
    taken = solution.layers[layer.name]
    return not layer.directed or all(len({*ends}) == len(taken) for ends in zip(*taken))


def _touch(one, other):
    return max(abs(one.row - other.row), abs(one.column - other.column)) == 1


def piece_of(cell, shaded, board):
    piece = [cell]
    for each in piece:  # The list grows meanwhile.
        alike = (c for c in board.neighbours(each) if (c in shaded) == (cell in shaded))
        piece += [other for other in alike if other not in piece]
    return piece


def can_be_met(tables, options):
    """Whether each unknown can take one of its options, so that each table has a row that fits."""
    if not all(options.values()):
        return False
    options, is_narrowing = dict(options), True
    while is_narrowing:
        is_narrowing, fitting = False, []
        for table in tables:
            rows = [row for row in table if all(v in options[u] for u, v in row.items())]
            if not rows:
                return False
            fitting.append(rows)
            for unknown in rows[0]:
                left = {row.get(unknown) for row in rows}
                if None not in left and left != options[unknown]:
                    options[unknown], is_narrowing = left, True
        tables = fitting
    if not tables:
        return True
    first, *others = sorted(tables, key=len)
    return any(can_be_met(others, options | {u: {v} for u, v in row.items()}) for row in first)
