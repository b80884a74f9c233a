"""A Model as a labelled SMT-LIB script that stands alone."""

from collections.abc import Mapping
from itertools import groupby

from gridproof.backends.base import comment_text
from gridproof.backends.smt.theories import BitVectors, Integers
from gridproof.backends.smt.writer import Writer
from gridproof.clock import Clock
from gridproof.logic import Bool, Int, Model
from gridproof.logic.bools import AtMostOne


class _StandardWriter(Writer):
    """Does without `at-most`, which only Z3 knows."""

    def _enforce(self, formula: Bool) -> str:
        return self.name(formula) if isinstance(formula, AtMostOne) else super()._enforce(formula)


def write_script(
    model: Model, named: Mapping[str, Bool | Int], heading: list[str], bits: bool, clock: Clock
) -> str:
    writer = _StandardWriter(BitVectors() if bits else Integers(), clock)
    top = [f"; {comment_text(line)}" for line in heading]
    for name, unknown in named.items():
        signed = " signed" * (bits and isinstance(unknown, Int) and unknown.low < 0)
        top.append(f"; map {comment_text(name)} {writer.variable(unknown)}{signed}")
    top += ["(set-option :produce-models true)", f"(set-logic {writer.theory.logic})", "; cells"]
    for label, facts in groupby(model.facts, lambda fact: fact.label):
        writer.commands.append(f"; {comment_text(label)}")
        for fact in facts:
            writer.require(fact.when.implies(fact.formula))
    return "\n".join([*top, *writer.commands, "(check-sat)\n"])
