"""A puzzle's formula, for other solvers to read."""

from dataclasses import dataclass

from gridproof.analysis import encoding
from gridproof.analysis.search import require_ready
from gridproof.analysis.verdict import without_unread
from gridproof.backends.cnf.dimacs import Cnf, Part, compile_model
from gridproof.backends.smt.script import write_script
from gridproof.clock import Clock
from gridproof.errors import unknown_name
from gridproof.logic import TRUE, Bool, Int, any_of
from gridproof.puzzle import Grid, Marker, Puzzle, Solution
from gridproof.puzzle.plain import FilledGrid
from gridproof.puzzle.unknowns import OpenGrid

FORMATS = ("dimacs", "smtlib", "smtlib-bv")


@dataclass(frozen=True)
class Stats:
    """The size of the CNF. The parts add up to the totals."""

    variables: int
    clauses: int
    parts: list[Part]

    def to_json(self) -> dict[str, object]:
        parts = [part._asdict() for part in self.parts]
        return {"variables": self.variables, "clauses": self.clauses, "parts": parts}


def encode(puzzle: Puzzle, to: str = "dimacs", *, ignore_unread: bool = False) -> str:
    """The formula as "dimacs", "smtlib" (integers) or "smtlib-bv", labelled by rule."""
    if to not in FORMATS:
        raise unknown_name("format", to, FORMATS)
    readable, clock = ready(puzzle, ignore_unread), Clock()
    if to == "dimacs":
        return puzzle_cnf(readable, clock).to_dimacs(heading(puzzle))
    grid, model = encoding.encode(readable, clock)
    return write_script(model, named_unknowns(grid), heading(puzzle), to == "smtlib-bv", clock)


def encode_stats(puzzle: Puzzle, *, ignore_unread: bool = False) -> Stats:
    """The variables and clauses that each rule adds to the CNF."""
    cnf = puzzle_cnf(ready(puzzle, ignore_unread), Clock())
    return Stats(cnf.variables, len(cnf.clauses), cnf.parts)


def ready(puzzle: Puzzle, ignore_unread: bool) -> Puzzle:
    readable = without_unread(puzzle) if ignore_unread else puzzle
    require_ready(readable)
    return readable


def heading(puzzle: Puzzle) -> list[str]:
    left_out = [f"left out, since it cannot be read: {part}" for part in puzzle.unread]
    return [f"gridproof: {puzzle.title or 'a puzzle'}", *left_out]


def puzzle_cnf(
    puzzle: Puzzle, clock: Clock, blocked: Solution | None = None, unique_on: str = "marks"
) -> Cnf:
    """The same clauses in every process: certificates depend on that."""
    grid, model = encoding.encode(puzzle, clock)
    if blocked:
        model.require("not the solution", _differs(grid, blocked, unique_on))
    return compile_model(model, named_unknowns(grid), clock)


def _differs(grid: OpenGrid, solution: Solution, unique_on: str) -> Bool:
    filled = named_unknowns(FilledGrid(grid.puzzle, solution))
    value = {id(unknown): filled[name] for name, unknown in named_unknowns(grid).items()}
    options = []
    for unknown in grid.answer(unique_on):
        held = value[id(unknown)]
        if isinstance(unknown, Int):
            assert isinstance(held, Int)
            options.append(unknown != held.low)
        else:
            options.append(~unknown if held is TRUE else unknown)
    return any_of(options)


def named_unknowns(grid: Grid) -> dict[str, Bool | Int]:
    """All that a solution is read from, under the names that the map gives."""
    puzzle, cells = grid.puzzle, grid.board.cells
    named: dict[str, Bool | Int] = {
        str(cell): grid.digit(cell) for cell in (*cells, *grid.board.extra_cells)
    }
    if puzzle.two_digit_modifier:
        named |= {f"{cell}.second": grid.second_digit(cell) for cell in cells}
    for marker in puzzle.rules_of(Marker):
        for cell in cells:
            named[f"{cell}.{marker.mark}"] = grid.marked(marker.mark, cell)
            for victim in marker.victims(puzzle, cell):
                named[f"{cell}.preys.{victim}"] = grid.preys_on(cell, victim)
    if puzzle.region_size:
        named |= {f"{a}.joins.{b}": grid.same_region(a, b) for a, b in grid.board.edges}
    return named
