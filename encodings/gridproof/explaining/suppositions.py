"""Supposing something, and following it to a contradiction.

Probing the whole puzzle is quick, and shows which suppositions fail and which cases they need.
Only those are then followed clue by clue, which is slow and gives the argument.
"""

from collections.abc import Iterator, Sequence

from gridproof.explaining.confirming import Confirmers
from gridproof.explaining.deduction import Deduction
from gridproof.explaining.derivation import Derivation, Inference
from gridproof.explaining.knowledge import Knowledge, bits_of
from gridproof.explaining.memory import Memory
from gridproof.explaining.planning import Plan, Planner, options, size_of
from gridproof.explaining.reasoner import Facts, Reasoner
from gridproof.explaining.telling import deduction_from
from gridproof.explaining.whole_puzzle import WholePuzzle

CHAINS_FOLLOWED, MOST_TRIED = 4, 12
EFFORT_FOR_A_CHAIN = 0.3
ROUNDS_BETWEEN_PROBES = 6
EFFORT_FOR_CASES, DEEPEST = 2.0, 4
EFFORT_FOR_SHORT_SEARCHES, FEW_REASONS = 0.6, 6
MOST_CASES, CASES_UNPLANNED, FEW_JOINT_LINES = 30, 2, 5


class Suppositions:
    """Finds arguments by contradiction. What fails once fails for good, so that is kept."""

    def __init__(
        self, known: Knowledge, whole: WholePuzzle, memory: Memory, confirmers: Confirmers
    ) -> None:
        self._confirmers, self._joint_lines = confirmers, 0
        self._known, self._whole, self._memory = known, whole, memory
        self._failing: dict[Facts, float] = {}
        """Each with the difficulty that it last had."""
        self._unexplained: dict[Facts, int] = {}
        """Those for which no argument was found, with how many atoms were then open."""
        self._reach: dict[Facts, int] = {}
        self._rounds = 0
        self._misses = 1
        """Where cases have not helped before, they get less effort."""

    def chains(self, background: Derivation, good_enough: float) -> Iterator[Deduction]:
        """Arguments with one supposition. One that is `good_enough` ends the search."""
        undecided = self._known.open
        self._failing = {s: d for s, d in self._failing.items() if s.decided & undecided}
        self._rounds += 1
        if not self._failing or self._rounds >= ROUNDS_BETWEEN_PROBES:
            self._probe()
        gain = self._gains()
        ranked = sorted(self._failing, key=lambda s: (max(self._failing[s], good_enough), -gain[s]))
        followed = 0
        limit = self._known.effort.spent + EFFORT_FOR_A_CHAIN
        for supposed in ranked[:MOST_TRIED]:
            if self._known.effort.spent > limit + (0 if followed else 3 * EFFORT_FOR_A_CHAIN):
                return
            if not (found := self._argued(background, supposed, [])):
                del self._failing[supposed]
                continue
            self._failing[supposed] = found.difficulty
            followed += 1
            yield found
            if found.difficulty <= good_enough or followed == CHAINS_FOLLOWED:
                return

    def cases(self, background: Derivation) -> Iterator[Deduction]:
        """An argument that has cases within its supposition, if one is found soon enough."""
        known, whole = self._known, self._whole
        self._probe()
        promising = sorted(self._reach, key=lambda s: -self._reach[s] * self._reach_of(s.denied))
        effort = EFFORT_FOR_CASES / self._misses**0.5
        easiest = whole.by_ease(promising, effort)
        limit = known.effort.spent + effort
        for depth, supposed in ((depth, each) for depth in (1, DEEPEST) for each in easiest):
            if known.effort.spent > limit:
                break
            plan = Planner(known, whole, effort / 3).plan(whole.literals(supposed), depth)
            is_short = plan is not None and size_of(plan) <= MOST_CASES
            if is_short and (found := self._argued(background, supposed, plan or [])):
                yield found
                return
        self._misses += 1
        yield from self._among_few_reasons(background, promising)

    def _among_few_reasons(
        self, background: Derivation, promising: Sequence[Facts]
    ) -> Iterator[Deduction]:
        """A short search may need only a few reasons, though no probe sees the way."""
        effort = self._known.effort
        limit = effort.spent + EFFORT_FOR_SHORT_SEARCHES / self._misses**0.5
        for supposed in promising:
            if effort.spent > limit:
                return
            clash = self._confirmers.of_all.clash_in(supposed)
            is_few = clash and len({each.source for each in clash[0]}) <= FEW_REASONS
            if is_few and (found := self._argued(background, supposed, [])):
                self._misses -= 1
                yield found
                return

    def for_a_trial(self) -> Facts | None:
        """The fact of every solution from which most follows, if any is still unknown."""
        known, whole = self._known, self._whole
        while True:
            always = whole.possible.among(
                known.open & known.answer & ~(whole.possible.true & whole.possible.false)
            )
            facts = [Facts(1 << n) for n in bits_of(always.true)]
            others = always.false & ~(known.exclusive if facts else 0)
            facts += [Facts(0, 1 << n) for n in bits_of(others)]
            if not facts:
                return None
            for fact in sorted(facts, key=self._reach_of, reverse=True):
                is_refuted = any(fact.denied.among(whole.possible.true & whole.possible.false))
                if not is_refuted and not whole.allows(fact.denied):
                    return fact

    def _gains(self) -> dict[Facts, float]:
        """What follows once all that fails at one key is ruled out, shared among those."""
        known, at_key = self._known, dict[object, list[Facts]]()
        for supposed in self._failing:
            at_key.setdefault(known.atoms[supposed.decided.bit_length() - 1][:2], []).append(
                supposed
            )
        gains: dict[Facts, float] = {}
        for own in at_key.values():
            denied = Facts(*map(sum, zip(*own))).denied
            gains |= dict.fromkeys(own, self._reach_of(denied) / len(own))
        return gains

    def _reach_of(self, facts: Facts) -> int:
        return len(self._whole.probe(self._whole.literals(facts)) or ()) + 1

    def _probe(self) -> None:
        known, whole = self._known, self._whole
        self._rounds, self._reach, count = 0, {}, known.open.bit_count()
        for supposed in options(known, known.open & known.answer, whole.possible):
            if (found := whole.probe(whole.literals(supposed))) is not None:
                self._reach[supposed] = len(found)
            elif count < 0.9 * self._unexplained.get(supposed, 2 * count):
                self._failing.setdefault(supposed, 0)

    def _argued(self, background: Derivation, supposed: Facts, plan: Plan) -> Deduction | None:
        if not self._fails(case := background.supposing(supposed), plan):
            self._unexplained[supposed] = self._known.open.bit_count()
            return None
        concluded = background.copy()
        concluded.rule_out(case)
        return deduction_from(concluded, supposed.decided, self._memory)

    def _fails(self, derivation: Derivation, plan: Plan) -> bool:
        for case in plan:
            has_failed = derivation.run(is_thorough=False)
            if not has_failed and not case.supposed.decided & derivation.facts.decided:
                if not self._fails(inner := derivation.supposing(case.supposed), case.plan):
                    return False
                derivation.rule_out(inner)
        spare = CASES_UNPLANNED if self._joint_lines < FEW_JOINT_LINES else 0
        return refuted(derivation, [spare]) or self._fails_jointly(derivation)

    def _fails_jointly(self, derivation: Derivation) -> bool:
        """Clues may share what has no atom, such as the cells of a region."""
        self._joint_lines += 1
        if not (clash := self._confirmers.of_all.clash_in(derivation.facts)):
            return False
        reasons, premises = clash
        sources = list(dict.fromkeys(source for each in reasons for source in each.sources))
        cells = sorted({cell for each in reasons for cell in each.cells})
        jointly = Reasoner(self._known, sources, cells, 0)
        derivation.add(Inference("reasoner", derivation.facts, Facts(), premises, jointly))
        return True


def refuted(derivation: Derivation, spare: list[int], within: int = -1) -> bool:
    """Whether it fails, if need be by cases on the atoms `within`. Each uses up one `spare`."""
    known = derivation.known
    while not derivation.run():
        facts, first = derivation.facts, derivation.inferences[0].before
        undecided = within & ~facts.decided & ~known.quantities & (1 << len(known.atoms)) - 1
        near = sum(own for own in known.on_cell.values() if own & facts.decided & ~first.decided)
        options = [own & undecided for own in known.at.values() if own & undecided]
        if not options or not spare[0]:
            return False
        spare[0] -= 1
        fewest = min(options, key=lambda own: (not own & near, max(own.bit_count(), 2)))
        case = derivation.supposing(Facts(fewest & -fewest))
        if not refuted(case, spare, within):
            return False
        derivation.rule_out(case)
    return True
