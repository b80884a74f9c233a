"""The CNF back end with a textbook encoding chosen for at-most-one and for sums."""

from collections.abc import Callable, Sequence
from itertools import combinations, product

from gridproof.backends.cnf.circuit import OFF, Circuit, Clause
from gridproof.backends.cnf.compiler import Compiler
from gridproof.backends.cnf.numbers import Direct, Number
from gridproof.backends.cnf.solver import CnfSolver
from gridproof.backends.cnf.sums import ORDER_LIMIT, BinarySum, plus
from gridproof.backends.cnf.tables import Table
from gridproof.clock import Clock
from gridproof.logic.ints import Among, AtLeast


class _Pairs(Circuit):
    def at_most_one(self, literals: Sequence[int], unless: Clause = ()) -> None:
        for a, b in combinations(literals, 2):
            self.add(-a, -b, *unless)


class _Ladder(Circuit):
    def at_most_one(self, literals: Sequence[int], unless: Clause = ()) -> None:
        seen = OFF
        for position, literal in enumerate(literals, 1):
            self.add(-seen, -literal, *unless)
            if position < len(literals):
                earlier, seen = seen, self.fresh()
                self.add(-literal, seen)
                self.add(-earlier, seen)


class _Address(Circuit):
    def at_most_one(self, literals: Sequence[int], unless: Clause = ()) -> None:
        address = [self.fresh() for _ in range(max(len(literals) - 1, 0).bit_length())]
        for position, literal in enumerate(literals):
            for index, bit in enumerate(address):
                self.add(-literal, bit if position >> index & 1 else -bit, *unless)


def _direct_sum(left: Number, right: Number) -> Number:
    """A literal for each total. Any two of left, right and total settle the third."""
    if left.wide or right.wide or len(left.values) * len(right.values) > ORDER_LIMIT:
        return BinarySum(left, right)
    circuit, pairs = left.circuit, list(product(left.values, right.values))
    total = Direct.unknown(circuit, sorted({a + b for a, b in pairs}))
    for a, b in pairs:
        circuit.add(-left.eq[a], -right.eq[b], total.eq[a + b])
    for one, other in (left, right), (right, left):
        for value, whole in product(one.values, total.values):
            circuit.add(-total.eq[whole], -one.eq[value], other.eq[whole - value])
    return total


AT_MOST_ONE = {"auto": Circuit, "direct": _Pairs, "order": _Ladder, "binary": _Address}
SUMS: dict[str, Callable[[Number, Number], Number]] = {
    "auto": plus,
    "direct": _direct_sum,
    "order": plus,
    "binary": BinarySum,
}


class TextbookCompiler(Compiler):
    def __init__(self, clock: Clock, at_most_one: str, sums: str) -> None:
        super().__init__(clock, AT_MOST_ONE[at_most_one]())
        self.addends: dict[Number, tuple[Number, Number]] = {}
        self._kind = sums

    def _as_table(self, test: Among, depth: int = 0) -> Table | None:
        return super()._as_table(test, depth) if self._kind == "auto" else None

    def _require_side(self, test: AtLeast, reaches: bool, unless: Clause) -> None:
        """The comparison keeps its literal, so that a reader can see it named."""
        self.circuit.add(self.literal(test if reaches else ~test), *unless)

    def _plus(self, left: Number, right: Number) -> Number:
        total = SUMS[self._kind](left, right)
        self.addends[total] = left, right
        return total


class TextbookSolver(CnfSolver):
    def __init__(self, clock: Clock, at_most_one: str, sums: str) -> None:
        super().__init__(clock, compiler=TextbookCompiler(clock, at_most_one, sums))
