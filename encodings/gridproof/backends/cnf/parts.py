"""A Model as clauses in labelled parts."""

from collections.abc import Mapping
from itertools import groupby, islice
from typing import NamedTuple

from gridproof.backends.base import comment_text
from gridproof.backends.cnf.circuit import Clause, tidied
from gridproof.backends.cnf.compiler import Compiler
from gridproof.backends.shares import Shares
from gridproof.logic import Bool, Int, Model


class CnfPart(NamedTuple):
    """What one label added to a formula. A shared piece counts where it is first needed."""

    label: str
    variables: int
    clauses: int


class Cnf:
    """A model's clauses in labelled parts, for export.

    `literals` has one for each named flag, and for each value of each named number.
    """

    def __init__(self, model: Model, named: Mapping[str, Bool | Int], compiler: Compiler) -> None:
        self.compiler = compiler
        compiler.most_clauses, compiler.restate = model.most_clauses, model.restate
        compiler.better_form = model.better_form
        self.clauses: list[Clause] = []
        self.parts: list[CnfPart] = []
        self.literals: dict[str, int] = {}
        self.variables = self._written = 0
        for name, unknown in named.items():
            if isinstance(unknown, Bool):
                self.literals[name] = compiler.literal(unknown)
            else:
                eq = compiler.number(unknown).eq
                self.literals |= {f"{name}={value}": eq[value] for value in unknown.values}
        self.end_part("cells")

    def require_facts(self, model: Model, guard: Clause = ()) -> None:
        """Add a part for each run of facts with one label."""
        with Shares(self.compiler.circuit.clauses.__len__) as shares:
            for label, facts in groupby(model.facts, lambda fact: fact.label):
                shares.start(label)
                for fact in facts:
                    self.compiler.clock.check()
                    self.compiler.require(fact.when.implies(fact.formula), guard)
                self.end_part(label)

    def end_part(self, label: str) -> None:
        """Make a part of all that the compiler has written since the last one."""
        circuit = self.compiler.circuit
        added = tidied(circuit.clauses[self._written :])
        self.clauses += added
        self.parts.append(CnfPart(label, circuit.variables - self.variables, len(added)))
        self.variables, self._written = circuit.variables, len(circuit.clauses)

    def to_dimacs(self, heading: list[str]) -> str:
        """Comments map the names to literals, and open each part."""
        lines = [f"c {comment_text(line)}" for line in heading]
        lines += [
            f"c map {comment_text(name)} {literal}" for name, literal in self.literals.items()
        ]
        lines.append(f"p cnf {self.variables} {len(self.clauses)}")
        clauses = iter(self.clauses)
        for part in self.parts:
            lines.append(f"c {comment_text(part.label)}")
            lines += [f"{' '.join(map(str, c))} 0" for c in islice(clauses, part.clauses)]
        return "\n".join(lines) + "\n"
