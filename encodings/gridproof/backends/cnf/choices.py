"""A number chosen among several by conditions, of which exactly one is true."""

from collections.abc import Sequence

from gridproof.backends.cnf.bits import Bits
from gridproof.backends.cnf.circuit import Circuit
from gridproof.backends.cnf.numbers import Direct, Number
from gridproof.logic.ints import LISTED_SPAN

Branches = Sequence[tuple[int, Number]]


def choose(circuit: Circuit, values: Sequence[int], branches: Branches) -> Number:
    if all(number.low == number.high for _, number in branches):
        conditions: dict[int, list[int]] = {}
        for condition, number in branches:
            conditions.setdefault(number.low, []).append(condition)
        return Direct(circuit, {v: circuit.any_of(group) for v, group in conditions.items()})
    if len(values) == 2:
        is_high = circuit.select([(when, number.eq[values[1]]) for when, number in branches])
        return Direct(circuit, {values[0]: -is_high, values[1]: is_high})
    if len(values) <= LISTED_SPAN and not any(number.wide for _, number in branches):
        return Selected(circuit, values, branches)
    return WideSelected(circuit, values, branches)


class WideSelected(Number):
    """A large chosen number. Each question about it is put to the branches."""

    wide = True

    def __init__(self, circuit: Circuit, values: Sequence[int], branches: Branches) -> None:
        super().__init__(circuit, values)
        self._branches = branches

    def _build_eq(self, value: int) -> int:
        return self.circuit.select([(when, n.eq[value]) for when, n in self._branches])

    def _build_ge(self, bound: int) -> int:
        return self.circuit.select([(when, n.ge[bound]) for when, n in self._branches])

    def _build_bits(self, width: int) -> Bits:
        options = [[(when, bit) for bit in n.bits(width)] for when, n in self._branches]
        return [self.circuit.select(cases) for cases in zip(*options)]


class Selected(Direct):
    """A small chosen number, whose `=v` and `>=v` literals each follow the chosen branch's."""

    def __init__(self, circuit: Circuit, values: Sequence[int], branches: Branches) -> None:
        literals = {v: circuit.select([(c, n.eq[v]) for c, n in branches]) for v in values}
        super().__init__(circuit, literals)
        circuit.add(*literals.values())
        self._branches = branches
        circuit.at_most_one(list(literals.values()))

    def _build_ge(self, bound: int) -> int:
        literal = super()._build_ge(bound)
        branches, add = self._branches, self.circuit.add
        for value in self.values[1:]:
            reached = self.ge[value]
            options = [number.ge[value] for _, number in branches]
            for (condition, _), option in zip(branches, options):
                add(-condition, -option, reached)
                add(-condition, option, -reached)
            add(-reached, *options)
            add(reached, *(-option for option in options))
        return literal
