"""A test on the sum of two small numbers, value by value."""

from typing import NamedTuple

from gridproof.backends.cnf.circuit import Clause
from gridproof.backends.cnf.numbers import Number


class SumTable(NamedTuple):
    """Whether `left + right` is one of `totals`."""

    left: Number
    right: Number
    totals: frozenset[int]

    def require(self, wanted: bool, unless: Clause) -> None:
        """Each value needs a partner in the other number that gives the wanted outcome."""
        add = self.left.circuit.add
        if not wanted and len(self.totals) <= 2:
            for value in self.left.values:
                for total in self.totals:
                    add(-self.left.eq[value], -self.right.eq[total - value], *unless)
            return
        for number, other in (self.left, self.right), (self.right, self.left):
            everything = set(other.values)
            for value in number.values:
                hits = everything.intersection(total - value for total in self.totals)
                partners = hits if wanted else everything - hits
                if len(partners) < len(everything):
                    add(-number.eq[value], *(other.eq[partner] for partner in partners), *unless)

    def literal(self) -> int:
        output = self.left.circuit.fresh()
        self.require(True, (-output,))
        self.require(False, (output,))
        return output
