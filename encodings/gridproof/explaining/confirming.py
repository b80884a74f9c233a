"""Asking a solver whether claims follow from some houses and rules, and from no fewer."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from gridproof.analysis.oracle import Oracle
from gridproof.backends import open_solver
from gridproof.clock import Clock
from gridproof.explaining.effort import Effort
from gridproof.explaining.knowledge import Claim
from gridproof.explaining.reasoner import Facts
from gridproof.explaining.reasons import Reason, Reasons, Source
from gridproof.logic import Bool, all_of, any_of

MOST_CONFLICTS, CONFLICTS_TO_THIN, MOST_THINNED = 100, 10, 12
EFFORT_FOR_STEPS = 1.5


class Confirmer(Oracle[Reason]):
    """An oracle over the reasons of some sources. It knows the layers' atoms, and no quantity."""

    def __init__(self, reasons: Reasons, sources: Iterable[Source], clock: Clock) -> None:
        self._reasons, self._known, self._told = reasons, reasons.known, 0
        self.effort = Effort()
        own = self._whole(sources)
        super().__init__(open_solver("cnf", clock), {reason: reason.selector for reason in own})
        self.solver.load(reasons.model(own, -1))
        self._known.effort.build(self.solver.size)
        self._prober = self.solver.prober([])
        self._off = {reason: ~reason.selector for reason in own}

    def allows(
        self, on: Sequence[Reason], supposed: Sequence[Bool] = (), conflicts: int | None = None
    ) -> bool | None:
        """Whether these reasons can hold with what is known and supposed, all others being off."""
        known, chosen = self._known, set(on)
        if news := ~known.open & ~known.quantities & ~self._told & (known.true | known.false):
            self.solver.add(
                all_of(
                    map(self._reasons.stating, known.claims(known.true & news, known.false & news))
                )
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

    def clash_in(self, facts: Facts) -> tuple[list[Reason], int] | None:
        """Few reasons that these further facts break, and the atoms that it takes, if a short
        search finds any."""
        known, spent = self._known, self.effort.spent
        news = facts.among(known.open & ~known.quantities)
        stated = {
            self._reasons.stating(claim): known.mask([claim.atom]) for claim in known.claims(*news)
        }
        supposed, clash = list(stated), None
        if self.allows(every := list(self.selectors), supposed, MOST_CONFLICTS) is False:
            kept = self.unsat_core(every)
            if len(kept) <= MOST_THINNED:
                kept = self.mus(kept, supposed, CONFLICTS_TO_THIN, order=reversed)
            if self.allows(kept, supposed, MOST_CONFLICTS) is False:
                clash = kept, sum(stated[each] for each in self.solver.core(supposed))
        known.effort.spent += self.effort.spent - spent
        return clash

    def _whole(self, sources: Iterable[Source]) -> list[Reason]:
        return [part for source in sources for part in self._reasons.of_source.get(source, ())]

    def _denial(self, claims: Sequence[Claim]) -> list[Bool]:
        return [any_of(~self._reasons.stating(claim) for claim in claims)] if claims else []


class Confirmers:
    """One for the houses alone and one for all reasons, each built when it is first needed."""

    def __init__(self, reasons: Reasons, clock: Clock) -> None:
        self._reasons, self._clock = reasons, clock
        self.sources = [source for source in reasons.of_source if source]
        self._houses = dict.fromkeys(Source(house.name) for house in reasons.known.puzzle.houses)

    @cached_property
    def of_houses(self) -> Confirmer:
        """It is small, whatever the puzzle."""
        return Confirmer(self._reasons, self._houses, self._clock)

    @cached_property
    def of_all(self) -> Confirmer:
        """It is as large as the puzzle's own formula."""
        return Confirmer(self._reasons, self.sources, self._clock)

    def cheap_for(self, sources: Iterable[Source], is_small: bool) -> Confirmer | None:
        """One that knows these sources, unless it is too dear to ask about every step."""
        if self._houses.keys() >= set(sources):
            return self.of_houses
        return self.of_all if is_small and self.of_all.effort.spent < EFFORT_FOR_STEPS else None

    def close(self) -> None:
        """Give back the solvers' memory."""
        for each in vars(self).values():
            if isinstance(each, Confirmer):
                each.solver.close()
