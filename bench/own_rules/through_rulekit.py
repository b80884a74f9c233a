"""Five of the puzzles, from built-in rules and, where a clue is not built in, a plugin."""

from itertools import combinations
from typing import Literal

from gridproof.rulekit import Cell, Cells, Pair, Rule, all_of, any_of, route_of, total

DIRECTIONS = {"U": "up", "D": "down", "L": "left", "R": "right"}


class Fortress(Rule, type="fortress"):
    """A shaded cell is greater than each unshaded cell beside it."""

    def encode(self, grid):
        return all_of(
            (grid.marked("shaded", a) & ~grid.marked("shaded", b)).implies(
                grid.value(a) > grid.value(b)
            )
            for a in grid.board.cells
            for b in grid.board.neighbours(a)
        )


class Bridge(Rule, type="bridge"):
    """The river passes under a bridge and not its ends, turning there if it lies diagonally."""

    over: Cell
    ends: Pair
    diagonal: bool

    def encode(self, grid):
        river, over = route_of(grid), self.over
        ways = [(over.moved(-y, -x), over, over.moved(y, x)) for y, x in ((0, 1), (1, 0))]
        straight = any_of(river.joins(a, b) & river.joins(b, c) for a, b, c in ways)
        facts = [river.visited[over], *(~river.visited[end] for end in self.ends)]
        facts.append(total(grid.values(self.ends)) == grid.value(over))
        return all_of([*facts, ~straight] if self.diagonal else facts)


class BetweenOnes(Rule, type="between-ones"):
    """What lies between the line's first two 1s adds up to more, or less, than `n`."""

    cells: Cells
    op: Literal["more", "less"]
    n: int

    def encode(self, grid):
        ones = [grid.has(cell, 1) for cell in self.cells]
        options = []
        for first, second in combinations(range(len(ones)), 2):
            crusts = all_of(
                ones[k] if k in (first, second) else ~ones[k] for k in range(second + 1)
            )
            filling = total(grid.values(self.cells[first + 1 : second]))
            options.append((crusts, filling > self.n if self.op == "more" else filling < self.n))
        are_two = any_of(crusts for crusts, _ in options)
        return are_two & all_of(crusts.implies(fits) for crusts, fits in options)


def fortress_yin_yang(clues):
    """By yttrio."""
    arrows = clues["arrows"].items()
    seen = [{"type": "marks-seen", "at": at, "directions": [DIRECTIONS[d]]} for at, d in arrows]
    return {"rules": [{"type": "yin-yang"}, {"type": "fortress"}, *seen]}


def douro(clues):
    """By Xenonetix."""
    river = {"type": "path", "from": clues["start"], "to": clues["end"], "touch": "corners"}
    bridges = [{"type": "bridge", **bridge} for bridge in clues["bridges"]]
    return {"rules": [river, {"type": "route-whisper"}, *bridges]}


def whispers_in_the_maze(clues):
    """By Ryan Adams."""
    path = {"type": "path", "from": clues["start"], "to": clues["end"], "walls": clues["walls"]}
    kinds = {"white_dots": "kropki", "greater": "inequality", "equal": "equal"}
    pairs = [{"type": kind, "cells": pair} for key, kind in kinds.items() for pair in clues[key]]
    return {"rules": [path, {"type": "route-whisper"}, *pairs]}


def unlucky_13(clues):
    """By Possible Spam Risk."""
    places = [*(f"r{n}c0" for n in range(1, 10)), *(f"r0c{n}" for n in range(1, 10))]
    sums = [
        {
            "type": "japanese-sums",
            "at": at,
            "colours": [colour for colour, _ in runs],
            "sums": [number for _, number in runs],
        }
        for at, runs in zip(places, clues["rows"] + clues["columns"])
    ]
    return {"rules": [{"type": "shading", "colours": clues["colours"]}, *sums]}


def samurai_sandwiches(clues):
    """By Math Pesto."""
    corners, side = map(Cell.parse, clues["grid_corners"]), clues["grid_size"] - 1
    cells = sorted({Cell.parse(name) for region in clues["regions"] for name in region})
    sandwiches = [
        {
            "type": "between-ones",
            "cells": [
                str(c) for c in cells if c.row == clue.get("row") or c.column == clue.get("column")
            ],
            "op": {">": "more", "<": "less"}[clue["op"]],
            "n": clue["n"],
        }
        for clue in clues["sandwiches"]
    ]
    return {
        "grids": [f"{corner}-{corner.moved(side, side)}" for corner in corners],
        "regions": "none",
        "houses": clues["regions"],
        "rules": sandwiches,
    }


DOCUMENTS = {
    build.__name__.replace("_", "-"): build
    for build in (fortress_yin_yang, douro, whispers_in_the_maze, unlucky_13, samurai_sandwiches)
}
