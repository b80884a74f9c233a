"""Facts as Z3 terms whose variables keep their own names."""

from collections import Counter
from typing import Any

import z3

from gridproof.backends.smt.theories import BitVectors, Integers
from gridproof.backends.smt.writer import Writer
from gridproof.clock import Clock
from gridproof.logic import Model


class _NamingWriter(Writer):
    def __init__(self, bits: bool) -> None:
        super().__init__(BitVectors() if bits else Integers(), Clock())
        self._uses: Counter[str] = Counter()

    def _symbol(self, stem: str) -> str:
        stem = stem.replace("|", "_").replace("\\", "_")
        self._uses[stem] += 1
        # A bare word could be one of Z3's own, so only cells' names go without a number.
        is_plain = self._uses[stem] == 1 and stem[1:2].isdigit()
        return f"|{stem}|" if is_plain else f"|{stem}!{self._uses[stem]}|"


def z3_terms(model: Model, bits: bool, with_ranges: bool) -> list[Any]:
    writer = _NamingWriter(bits)
    for unknown in model.unknowns:
        writer.name(unknown)
    ranges = sum(command.startswith("(assert") for command in writer.commands)
    for fact in model.facts:
        writer.require(fact.when.implies(fact.formula))
    return list(z3.parse_smt2_string("\n".join(writer.commands)))[0 if with_ranges else ranges :]
