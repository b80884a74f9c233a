"""A test on the sum of two small numbers, value by value."""

from bisect import bisect_left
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
        left, right, totals = self
        clauses = left.circuit.clauses
        if not wanted and len(totals) <= 2:
            clauses += [
                (-left.eq[value], -right.eq[total - value], *unless)
                for total in totals
                for value in left.values
                if total - value in right.values
            ]
            return
        for number, other in (left, right), (right, left):
            there, everything, values = other.eq.__getitem__, set(other.values), number.values
            if wanted and not number.is_listed:
                # Asking for values that have no partner would build all of a sum's tree.
                low, high = min(totals) - other.high, max(totals) - other.low
                number.circuit.add(number.ge[low], *unless)
                number.circuit.add(-number.ge[high + 1], *unless)
                values = values[bisect_left(values, low) : bisect_left(values, high + 1)]
            for value in values:
                hits = everything.intersection([total - value for total in totals])
                partners = hits if wanted else everything - hits
                if len(partners) < len(everything):
                    clauses.append((-number.eq[value], *map(there, partners), *unless))

    def literal(self) -> int:
        output = self.left.circuit.fresh()
        self.require(True, (-output,))
        self.require(False, (output,))
        return output
