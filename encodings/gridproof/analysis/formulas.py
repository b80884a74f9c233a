"""A puzzle's formula, for other solvers to read."""

from dataclasses import dataclass
from typing import NamedTuple

from gridproof.analysis.encoder import Encoder
from gridproof.analysis.implied import add_lemmas, for_export
from gridproof.analysis.questions import Answer, admitted, question
from gridproof.analysis.search import require_ready
from gridproof.backends.cnf.compiler import Compiler
from gridproof.backends.cnf.costs import CostingCompiler
from gridproof.backends.cnf.parts import Cnf, CnfPart
from gridproof.backends.options import TUNED, Encoding, EncodingChoice, chosen_encoding
from gridproof.backends.smt.export import write_script
from gridproof.clock import Clock
from gridproof.errors import unknown_name
from gridproof.logic import Model, any_of
from gridproof.puzzle import Puzzle, Solution
from gridproof.puzzle.symbolic_grid import SymbolicGrid

FORMATS = ("dimacs", "smtlib", "smtlib-bv")
MOST_COSTS_SHOWN = 3


class Cost(NamedTuple):
    """A call or a comparison as a formula has it, and the clauses that it takes in all."""

    text: str
    clauses: int


@dataclass(frozen=True)
class Stats(Answer):
    """The size of the CNF. The parts add up to the totals."""

    variables: int
    clauses: int
    parts: list[CnfPart]
    dearest: list[Cost]
    """The parts of formulas that take most clauses, in falling order."""
    _json_keys = ("variables", "clauses")

    def to_json(self) -> dict[str, object]:
        return super().to_json() | {
            "parts": [part._asdict() for part in self.parts],
            "dearest": [cost._asdict() for cost in self.dearest],
        }


def encode(
    puzzle: Puzzle,
    to: str = "dimacs",
    *,
    encoding: EncodingChoice = None,
    ignore_unread: bool = False,
) -> str:
    """The formula as "dimacs", "smtlib" (integers) or "smtlib-bv", labelled by rule."""
    if to not in FORMATS:
        raise unknown_name("format", to, FORMATS)
    chosen = chosen_encoding(encoding, "cnf" if to == "dimacs" else to)
    readable, clock = ready(puzzle, ignore_unread), Clock()
    if to == "dimacs":
        return puzzle_cnf(readable, clock, encoding=chosen).to_dimacs(heading(puzzle))
    grid, model = Encoder(readable).encode(clock, add_lemmas if chosen.implied else None)
    return write_script(model, grid.named, heading(puzzle), to == "smtlib-bv")


@question
def encode_stats(
    puzzle: Puzzle, *, encoding: EncodingChoice = None, ignore_unread: bool = False
) -> Stats:
    """The variables and clauses that each rule adds to the CNF, and what costs most in formulas."""
    chosen, clock = chosen_encoding(encoding), Clock()
    grid, model = _KeepingOrigins(ready(puzzle, ignore_unread)).encode(clock, for_export(chosen))
    compiler = CostingCompiler(clock, chosen, grid.origins.texts)
    cnf = Cnf(model, grid.named, compiler)
    cnf.require_facts(model)
    dearest = [Cost(*each) for each in compiler.costs.most_common(MOST_COSTS_SHOWN)]
    return Stats(cnf.variables, len(cnf.clauses), cnf.parts, dearest)


class _KeepingOrigins(Encoder):
    def _state(self, grid: SymbolicGrid, clock: Clock) -> Model:
        grid.origins.wanted = True
        return super()._state(grid, clock)


def ready(puzzle: Puzzle, ignore_unread: bool) -> Puzzle:
    """The puzzle without its unread parts, once it is known to be fit to encode."""
    readable = admitted(puzzle, Clock(), ignore_unread)
    require_ready(readable)
    return readable


def heading(puzzle: Puzzle) -> list[str]:
    """The lines of comment that open an exported formula."""
    left_out = [f"left out, since it cannot be read: {part}" for part in puzzle.unread]
    return [f"gridproof: {puzzle.title or 'a puzzle'}", *left_out]


def puzzle_cnf(
    puzzle: Puzzle,
    clock: Clock,
    blocked: Solution | None = None,
    unique_on: str = "marks",
    encoding: Encoding = TUNED,
) -> Cnf:
    """The puzzle's clauses, less a `blocked` solution if one is given.

    They are the same in every process, and certificates depend on that.
    """
    grid, model = Encoder(puzzle).encode(clock, for_export(encoding))
    if blocked:
        agrees = grid.spelling(blocked, unique_on)
        model.require("not the solution", any_of(~formula for formula in agrees))
    cnf = Cnf(model, grid.named, Compiler(clock, encoding))
    cnf.require_facts(model)
    return cnf
