"""A Model as labelled clauses, and DIMACS text."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby, islice
from typing import NamedTuple

from gridproof.backends.base import comment_text
from gridproof.backends.cnf.circuit import Clause, tidied
from gridproof.backends.cnf.compiler import Compiler
from gridproof.clock import Clock
from gridproof.errors import PuzzleError
from gridproof.logic import Bool, Int, Model


class Part(NamedTuple):
    """What one label added to a formula. A shared piece counts where it is first needed."""

    label: str
    variables: int
    clauses: int


@dataclass(frozen=True)
class Cnf:
    variables: int
    clauses: list[Clause]
    parts: list[Part]
    literals: dict[str, int]

    def to_dimacs(self, heading: list[str]) -> str:
        lines = [f"c {comment_text(line)}" for line in heading]
        lines += [f"c map {comment_text(name)} {lit}" for name, lit in self.literals.items()]
        lines.append(f"p cnf {self.variables} {len(self.clauses)}")
        clauses = iter(self.clauses)
        for part in self.parts:
            lines.append(f"c {comment_text(part.label)}")
            lines += [f"{' '.join(map(str, c))} 0" for c in islice(clauses, part.clauses)]
        return "\n".join(lines) + "\n"


def compile_model(model: Model, named: Mapping[str, Bool | Int], clock: Clock) -> Cnf:
    compiler = Compiler(clock)
    circuit, compiler.most_clauses = compiler.circuit, model.most_clauses
    compiler.restate = model.restate
    literals = {}
    for name, unknown in named.items():
        if isinstance(unknown, Bool):
            literals[name] = compiler.literal(unknown)
        else:
            eq = compiler.number(unknown).eq
            literals |= {f"{name}={value}": eq[value] for value in unknown.values}
    clauses = tidied(circuit.clauses)
    parts = [Part("cells", circuit.variables, len(clauses))]
    for label, facts in groupby(model.facts, lambda fact: fact.label):
        variables, written = circuit.variables, len(circuit.clauses)
        for fact in facts:
            clock.check()
            compiler.require(fact.when.implies(fact.formula))
        clauses += (added := tidied(circuit.clauses[written:]))
        parts.append(Part(label, circuit.variables - variables, len(added)))
    return Cnf(circuit.variables, clauses, parts, literals)


def read_dimacs(text: str, clock: Clock) -> tuple[int, list[Clause]]:
    """The count of variables, and the clauses. Strict, so that no tool reads another formula."""
    lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if line and line[0] != "c"]
    header = re.fullmatch(r"p cnf ([0-9]{1,12}) ([0-9]{1,12})", lines[0][1] if lines else "")
    # A checker's memory grows with the count of variables.
    if not header or int(header[1]) > len(text):
        raise PuzzleError("its `p cnf` line is missing or wrong")
    if int(header[2]) != len(lines) - 1:
        raise PuzzleError(f"it announces {int(header[2]):,} clauses and has {len(lines) - 1:,}")
    variables, clauses = int(header[1]), []
    for number, line in lines[1:]:
        clock.check()
        clauses.append(read_clause(line, number, variables))
    return variables, clauses


def read_clause(line: str, number: int, variables: int) -> Clause:
    try:
        *literals, end = map(int, line.split())
    except ValueError:
        raise PuzzleError(f"line {number} is not a clause") from None
    if end != 0 or 0 in literals:
        raise PuzzleError(f"line {number} is not one clause that ends in 0")
    if max(map(abs, literals), default=0) > variables:
        raise PuzzleError(f"line {number} has a variable that the formula lacks")
    return tuple(literals)
