"""The ways in which a deduction is looked for, from the cheapest to the dearest."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import cycle, groupby
from math import inf
from operator import itemgetter

from gridproof.clock import Clock
from gridproof.explaining import deduction as scale
from gridproof.explaining.chains import Chains
from gridproof.explaining.clue_reasoner import ClueReasoner, Solvers
from gridproof.explaining.confirming import Confirmers
from gridproof.explaining.deduction import Deduction
from gridproof.explaining.derivation import Derivation, Inference
from gridproof.explaining.house_reasoners import coverings, of_houses
from gridproof.explaining.memory import Memory
from gridproof.explaining.patterns import Patterns
from gridproof.explaining.quantities import Quantity
from gridproof.explaining.reasoner import Facts, Reasoner
from gridproof.explaining.reasons import Source
from gridproof.explaining.suppositions import Suppositions, refuted
from gridproof.explaining.telling import deduction_from
from gridproof.explaining.whole_puzzle import WholePuzzle

FEW_CELLS, FEW_CANDIDATES = 9, 200
EFFORT_FOR_A_POINT, EFFORT_FOR_LARGE_CLUES = 0.6, 0.4
EFFORT_FOR_CASES, EFFORT_FOR_CHAINS, EFFORT_FOR_QUANTITIES = 26, 36, 40
"""Once a solve has taken so much, it does without that method, so that it still ends soon."""
MOST_ALIKE, MOST_COMPARED = 9, 8
CASES_AMONG_FEW_REASONS = 12

Finder = Callable[[], Iterable[Deduction]]


def reasoners_of(solvers: Solvers) -> list[Reasoner]:
    """One for each clue, and several for each house. The smallest come first."""
    reasons, known = solvers.reasons, solvers.reasons.known
    houses = {Source(house.name) for house in known.puzzle.houses if known.one_digit_each}
    covered = list(coverings(known, reasons.summed)) if known.one_digit_each else []
    for part in (part for _, parts in covered for part in parts if part[1:]):
        reasons.add_quantity(Quantity("sum", part))
    summed = set(reasons.summed)  # A sum with very many totals is no quantity.
    covered = [each for each in covered if summed.issuperset(p for p in each[1] if p[1:])]
    clues = [ClueReasoner(solvers, each) for each in reasons.every if each.source not in houses]
    every = [*clues, *(of_houses(known, covered) if known.one_digit_each else ())]
    return sorted(every, key=lambda each: (len(each.sources), len(each.cells)))


class Methods:
    """Finds the easiest deductions that it can."""

    def __init__(
        self, solvers: Solvers, whole: WholePuzzle, confirmers: Confirmers, clock: Clock
    ) -> None:
        self._reasoners = reasoners = reasoners_of(solvers)
        self._whole, self._clock = whole, clock
        self.known = known = solvers.reasons.known
        self.memory, self.patterns = Memory(known), Patterns(known)
        self.suppositions = Suppositions(known, whole, self.memory, confirmers)
        self._background: Derivation | None = None
        self._in_turn = cycle(reasoners)
        self.rating = 0.0
        """That of the steps so far. Up to it, any step is as good as another."""

    def easiest(self) -> list[Deduction]:
        """The deductions that were found, the easiest first. There may be none."""
        best: list[Deduction] = []
        self._background = None

        def in_hand() -> float:
            return best[0].difficulty if best else inf

        for least, find in self._finders(in_hand):
            self._clock.check()
            if not best or least < in_hand():
                best[:] = sorted([*best, *find()], key=lambda found: found.difficulty)
        return best

    def _finders(self, in_hand: Callable[[], float]) -> Iterator[tuple[float, Finder]]:
        """Each with the least difficulty that it can give, or that makes it worth a look."""
        patterns, known = self.patterns, self.known
        has_clues = any(each.is_searched for each in self._reasoners)
        yield 0, patterns.contradictions
        yield scale.LAST_DIGIT, patterns.singles
        yield scale.of_one_clue(1), lambda: self._alone(min(in_hand(), scale.POINTING))
        yield scale.POINTING, patterns.pointing
        shapes = (
            (scale.NAKED, patterns.naked),
            (scale.FISH, patterns.fish),
            (scale.HIDDEN, patterns.hidden),
        )
        yield scale.POINTING, lambda: self._alone(min(in_hand(), scale.NAKED[2]))
        for difficulties, find in shapes if known.one_digit_each else ():
            yield from ((least, partial(find, size)) for size, least in difficulties.items())
        yield scale.NAKED[2], lambda: self._alone(in_hand())
        if has_clues and known.effort.spent < EFFORT_FOR_QUANTITIES:
            yield max(scale.of_several(2, 0), self._good_enough), self._together
        least_chain = max(scale.of_a_chain(2), self._good_enough if has_clues else 0)
        if in_hand() <= least_chain:
            return
        _ = self._whole.has_solution  # What a solution has is not worth supposing.
        is_late = not has_clues or (known.open & known.of_digits).bit_count() < FEW_CANDIDATES
        if known.one_digit_each and is_late:
            chains = partial(Chains, patterns, self._clock)
            yield least_chain, lambda: chains().shortest(self._whole.possible.true, in_hand())
        worth = max(scale.WORTH_A_CHAIN, self._good_enough)
        if known.effort.spent < EFFORT_FOR_CHAINS:
            yield (
                worth if has_clues else inf,
                lambda: self.suppositions.chains(self._settled(), worth),
            )
        if known.effort.spent < EFFORT_FOR_CASES:
            yield inf, self._large_clues
            yield inf, lambda: self.suppositions.cases(self._settled())

    @property
    def _good_enough(self) -> float:
        """The longer a solve has taken, the less it is worth looking for an easier step."""
        return max(self.rating, self.known.effort.spent / EFFORT_FOR_A_POINT)

    def _start(self) -> Derivation:
        known = self.known
        facts = Facts(known.true, known.false)
        return Derivation(known, self._reasoners, facts, known.puzzle.houses)

    def _deduction(self, reasoner: Reasoner, found: Facts | None) -> Deduction:
        derivation = self._start()
        derivation.add(Inference("reasoner", derivation.facts, found or Facts(), reasoner=reasoner))
        return deduction_from(derivation, found.decided if found else 0, self.memory)

    def _alone(self, below: float) -> Iterator[Deduction]:
        """What one clue gives, or one house with what is remembered: those of least difficulty."""
        known, facts = self.known, Facts(self.known.true, self.known.false)
        remembered, undecided = facts.decided & known.quantities, known.open & ~known.quantities
        active = [
            (each.open_cells(facts), each)
            for each in self._reasoners
            if each.is_searched or each.scope & remembered
        ]
        ranked = [(scale.of_one_clue(min(n, scale.MOST_CELLS)), each) for n, each in active]
        for difficulty, level in groupby(sorted(ranked, key=itemgetter(0)), itemgetter(0)):
            if difficulty >= below:
                return
            found = []
            for _, each in level:
                # Over many cells, who does not prey on whom would be most steps, and help little.
                asked = undecided if len(each.cells) <= FEW_CELLS else undecided & known.answer
                forced = each.glance(facts) if each.is_dear(facts) else each.forced(facts, asked)
                if forced is None or forced.decided & asked:
                    found.append(self._deduction(each, forced and forced.among(asked)))
                if len(found) == MOST_ALIKE:
                    break
            if found:
                yield from found
                return

    def _large_clues(self) -> Iterator[Deduction]:
        """What it takes a search of one large clue to see."""
        known, facts = self.known, Facts(self.known.true, self.known.false)
        limit = known.effort.spent + EFFORT_FOR_LARGE_CLUES
        for _ in range(len(self._reasoners)):
            each = next(self._in_turn)
            if each.is_dear(facts) and known.effort.spent < limit:
                forced = each.forced(facts, known.open & known.answer)
                if forced is None or any(forced):
                    found = self._deduction(each, forced)
                    yield found._replace(difficulty=scale.of_one_clue(each.open_cells(facts)))
                    return

    def _together(self) -> Iterator[Deduction]:
        """What clues and houses give by passing on what they know of quantities."""
        answer = self.known.answer & self.known.open
        self._background = background = self._start()
        if background.run(is_done=lambda: bool(background.facts.decided & answer)):
            yield deduction_from(background, 0, self.memory)
            return
        direct = (each for each in background.inferences if each.kind == "reasoner")
        conclusions = [atoms for each in direct if (atoms := each.found.decided & answer)]
        for atoms in conclusions[:MOST_COMPARED]:
            found = deduction_from(background, atoms, self.memory)
            yield found
            if found.difficulty <= self._good_enough:
                return

    def _settled(self) -> Derivation:
        """All that follows about quantities alone, from which a supposition goes on."""
        if (
            not self._background
            or self._background.facts.decided & self.known.open & self.known.answer
        ):
            self._background = self._start()
            self._background.is_at_rest()
        return self._background

    def from_fewer(self, found: Deduction, sources: Sequence[Source]) -> Deduction | None:
        """An argument for the claims, or for some of them, that uses only these sources."""
        known, allowed = self.known, set(sources)
        reasoners = [each for each in self._reasoners if allowed.issuperset(each.sources)]
        houses = [house for house in known.puzzle.houses if Source(house.name) in allowed]
        facts = Facts(known.true, known.false).among(
            ~known.quantities | self.memory.resting_on(allowed)
        )
        derivation = Derivation(known, reasoners, facts, houses)
        claims = Facts(
            *(known.mask(a for a, it in found.claims if it is side) for side in (True, False))
        )
        if derivation.run(
            is_done=lambda: any(claims) and derivation.facts.among(claims.decided) == claims
        ):
            return deduction_from(derivation, 0, self.memory)
        if reached := derivation.facts.decided & claims.decided:
            return deduction_from(derivation, reached, self.memory)
        within = 0
        for each in reasoners:
            within |= each.scope
        first = claims.among(claims.decided & -claims.decided)
        case = derivation.supposing(first.denied) if any(first) else derivation
        if not refuted(case, [CASES_AMONG_FEW_REASONS], within):
            return None
        if case is not derivation:
            derivation.rule_out(case)
        return deduction_from(derivation, first.decided, self.memory)
