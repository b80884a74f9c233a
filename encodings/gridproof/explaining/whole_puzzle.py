"""The puzzle as `solve` states it. It says what is worth supposing, but gives no argument."""

from collections.abc import Sequence
from contextlib import closing
from functools import cached_property
from itertools import takewhile

from gridproof.analysis.search import Search
from gridproof.errors import InternalError
from gridproof.explaining.atom_prober import AtomProber
from gridproof.explaining.knowledge import Knowledge, bits_of
from gridproof.explaining.reasoner import Facts
from gridproof.explaining.reasons import formula_of
from gridproof.logic import Bool, all_of

FEW_CONFLICTS, MOST_RANKED = 40, 8


class WholePuzzle:
    """Knows some solutions, and tells quickly what unit propagation makes of a supposition."""

    def __init__(self, search: Search, known: Knowledge) -> None:
        self.search, self._known = search, known
        self._atoms = known.mask(known.atoms) & ~known.quantities
        self._formulas = {n: formula_of(search.grid, known.atoms[n]) for n in bits_of(self._atoms)}
        self._searching = search.solver.prober([*self._formulas.values()])
        self._asking = AtomProber(self._searching.apart(), self._formulas, known.effort)
        known.effort.build(2 * search.solver.size)
        self._told = 0
        self.possible = Facts()
        """The atoms that are true in some solution that was found, and those false in some."""

    def close(self) -> None:
        """Give back the memory that is not the search's."""
        self._asking.prober.close()

    def catch_up(self) -> None:
        """Tell the prober what has become known. The search only assumes it, to stay a judge."""
        known = self._known
        news = Facts(known.true, known.false).among(self._atoms & ~self._told)
        self._asking.prober.fix(self._asking.literals(news))
        self._told |= news.decided

    def stating(self, facts: Facts) -> list[Bool]:
        """A formula for each of the facts."""
        denials = [~self._formulas[n] for n in bits_of(facts.false)]
        return [self._formulas[n] for n in bits_of(facts.true)] + denials

    def allows(self, supposed: Facts) -> bool:
        """Whether a solution has it, however long that takes. One that is found is noted."""
        told = Facts(self._known.true, self._known.false).among(self._told)
        solution = self.search.find(self.stating(supposed.with_(told)))
        self._known.effort.search(*self._searching.new_work())
        if not solution:
            return False
        value = self.search.solver.value
        true = sum(1 << n for n, formula in self._formulas.items() if value(formula))
        self.possible = self.possible.with_(Facts(true, self._atoms & ~true))
        return True

    def require_unique(self, filled: Facts) -> None:
        """Steps that fill the grid say that it is the only one, so a search must agree."""
        known = self._known
        answer = Facts(known.true, known.false & ~known.exclusive).among(known.answer)
        if self.search.find([*self.stating(filled), ~all_of(self.stating(answer))]):
            raise InternalError("the steps reach one solution, but the puzzle has another")

    def by_ease(self, suppositions: Sequence[Facts], effort: float) -> list[Facts]:
        """Those that a new solver refutes in a few conflicts, the easiest first."""
        known, conflicts = self._known, {}
        limit = known.effort.spent + effort
        with closing(self._searching.apart()) as fresh:
            fresh.fix(self._asking.literals(Facts(known.true, known.false).among(self._atoms)))
            known.effort.build(self.search.solver.size // 8)
            for supposed in takewhile(lambda _: known.effort.spent < limit, suppositions):
                outcome = fresh.tried(self.literals(supposed), FEW_CONFLICTS)
                known.effort.search(*(work := fresh.new_work()))
                if outcome == frozenset():
                    conflicts[supposed] = work[1]
                if len(conflicts) == MOST_RANKED:
                    break
        return sorted(conflicts, key=conflicts.__getitem__)

    @cached_property
    def has_solution(self) -> bool:
        """Whether it has any."""
        return self.allows(Facts())

    def literals(self, facts: Facts) -> list[int]:
        """The facts about layers, as `probe` takes them."""
        return self._asking.literals(facts.among(self._atoms & ~self._told))

    def probe(self, literals: Sequence[int]) -> frozenset[int] | None:
        """The literals that follow from these by unit propagation, or None after a conflict."""
        return self._asking.implied(literals)
