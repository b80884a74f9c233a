"""Questions to a solver, in masks of atoms, with the effort that they take."""

from collections.abc import Iterable, Sequence

from gridproof.backends.base import Prober
from gridproof.explaining.effort import Effort
from gridproof.explaining.knowledge import bits_of
from gridproof.explaining.reasoner import Facts

MOST_CONFLICTS = 200
"""What takes a solver longer is not obvious to a person either."""


class AtomProber:
    """A prober whose first literals stand for these atoms."""

    def __init__(self, prober: Prober, atoms: Iterable[int], effort: Effort) -> None:
        self.prober, self._effort = prober, effort
        self.literal = dict(zip(atoms, prober.literals))
        self._true: dict[int, int] = {}
        for atom, literal in self.literal.items():
            self._true[literal] = self._true.get(literal, 0) | 1 << atom
        self._false = {-literal: atoms for literal, atoms in self._true.items()}

    def implied(self, assumed: Sequence[int]) -> frozenset[int] | None:
        """As the prober's."""
        found = self.prober.implied(assumed)
        self._count(len(assumed) + len(found or ()))
        return found

    def tried(self, assumed: Sequence[int]) -> frozenset[int] | None:
        """As the prober's, within `MOST_CONFLICTS`."""
        outcome = self.prober.tried(assumed, MOST_CONFLICTS)
        self._count(len(assumed) + 3 * len(outcome or ()))
        return outcome

    def _count(self, literals: int) -> None:
        self._effort.call(literals)
        self._effort.search(*self.prober.new_work())

    def literals(self, facts: Facts) -> list[int]:
        """The solver's words for the facts."""
        literal = self.literal
        self._effort.spent += 4e-7 * facts.decided.bit_count()
        return [literal[n] for n in bits_of(facts.true)] + [
            -literal[n] for n in bits_of(facts.false)
        ]

    def true_in(self, literals: frozenset[int]) -> int:
        """The atoms that these literals make true."""
        return sum(map(self._true.__getitem__, literals.intersection(self._true)))

    def facts_in(self, literals: frozenset[int]) -> Facts:
        """All that these literals say."""
        false = sum(map(self._false.__getitem__, literals.intersection(self._false)))
        self._effort.spent += 2e-7 * len(literals)
        return Facts(self.true_in(literals), false)
