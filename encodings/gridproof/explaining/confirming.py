"""Asking a solver whether claims follow from some houses and rules, and from no fewer."""

from collections.abc import Iterable, Sequence

from gridproof.analysis.oracle import Oracle
from gridproof.backends import open_solver
from gridproof.clock import Clock
from gridproof.explaining.effort import Effort
from gridproof.explaining.knowledge import Claim
from gridproof.explaining.reasons import Reason, Reasons, Source
from gridproof.logic import Bool, all_of, any_of

MOST_CONFLICTS = 100


class Confirmer(Oracle[Reason]):
    """An oracle over the reasons of some sources. It knows the layers' atoms, and no quantity."""

    def __init__(self, reasons: Reasons, sources: Iterable[Source], clock: Clock) -> None:
        self._reasons, self._known, self._told = reasons, reasons.known, 0
        self.effort = Effort()
        own = self._whole(sources)
        super().__init__(open_solver("cnf", clock), {reason: reason.selector for reason in own})
        self.solver.load(reasons.model(own, -1))
        self._prober = self.solver.prober([])
        self._off = {reason: ~reason.selector for reason in own}

    def allows(
        self, on: Sequence[Reason], supposed: Sequence[Bool] = (), conflicts: int | None = None
    ) -> bool | None:
        """Whether these reasons can hold with what is known and supposed, all others being off."""
        known, chosen = self._known, set(on)
        if news := ~known.open & ~known.quantities & ~self._told & (known.true | known.false):
            self.solver.add(
                all_of(map(self._stating, known.claims(known.true & news, known.false & news)))
            )
            self._told |= news
        # Left free, a selector might stay on from the last question, and make this one hard.
        off = [flag for reason, flag in self._off.items() if reason not in chosen]
        outcome = super().allows(on, [*off, *supposed], conflicts)
        self.effort.call(len(off))
        self.effort.search(*self._prober.new_work())
        return outcome

    def follows(self, claims: Sequence[Claim], sources: Iterable[Source]) -> bool | None:
        """With no claims: whether they cannot be met. It is None if a short search cannot tell."""
        outcome = self.allows(self._whole(sources), self._denial(claims), MOST_CONFLICTS)
        return None if outcome is None else not outcome

    def fewest(self, claims: Sequence[Claim], sources: Sequence[Source]) -> list[Source]:
        """Those of the sources that a short search cannot do without. The last go first."""
        denial = self._denial(claims)
        return self.mus(list(sources), denial, MOST_CONFLICTS, lambda s: self._whole([s]), reversed)

    def _whole(self, sources: Iterable[Source]) -> list[Reason]:
        return [part for source in sources for part in self._reasons.of_source.get(source, ())]

    def _stating(self, claim: Claim) -> Bool:
        formula = self._reasons.formulas[self._known.index[claim.atom]]
        return formula if claim.is_true else ~formula

    def _denial(self, claims: Sequence[Claim]) -> list[Bool]:
        return [any_of(~self._stating(claim) for claim in claims)] if claims else []
