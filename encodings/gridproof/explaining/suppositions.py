"""Supposing something, and following it to a contradiction.

Probing the whole puzzle is quick, and shows which suppositions fail and which cases they need.
Only those are then followed clue by clue, which is slow and gives the argument.
"""

from collections.abc import Iterator, Sequence

from gridproof.explaining.deduction import Deduction
from gridproof.explaining.derivation import Derivation
from gridproof.explaining.knowledge import Knowledge, bits_of
from gridproof.explaining.memory import Memory
from gridproof.explaining.reasoner import Facts
from gridproof.explaining.telling import deduction_from
from gridproof.explaining.whole_puzzle import WholePuzzle

CHAINS_FOLLOWED, MOST_TRIED = 4, 12
ROUNDS_BETWEEN_PROBES = 6
CASES_PLANNED, MOST_CASES = 6, 12
EFFORT_FOR_A_PLAN = 0.25
CASES_UNPLANNED = 3


class Suppositions:
    """Finds arguments by contradiction. What fails once fails for good, so that is kept."""

    def __init__(self, known: Knowledge, whole: WholePuzzle, memory: Memory) -> None:
        self._known, self._whole, self._memory = known, whole, memory
        self._failing: dict[Facts, float] = {}
        """Each with the difficulty that it last had."""
        self._unexplained: dict[Facts, int] = {}
        """Those for which no argument was found, with how many atoms were then open."""
        self._reach: dict[Facts, int] = {}
        self._rounds = 0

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
        for supposed in ranked[:MOST_TRIED]:
            if not (found := self._argued(background, supposed, ())):
                del self._failing[supposed]
                continue
            self._failing[supposed] = found.difficulty
            followed += 1
            yield found
            if found.difficulty <= good_enough or followed == CHAINS_FOLLOWED:
                return

    def cases(self, background: Derivation) -> Iterator[Deduction]:
        """An argument that has cases within its supposition, if one is found soon enough."""
        self._probe()
        promising = sorted(self._reach, key=lambda s: -self._reach[s] * self._reach_of(s.denied))
        for supposed in promising[:CASES_PLANNED]:
            plan = self._plan(supposed)
            if plan is not None and (found := self._argued(background, supposed, plan)):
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
        gains = {}
        for own in at_key.values():
            denied = Facts(*map(sum, zip(*own))).denied
            gains |= dict.fromkeys(own, self._reach_of(denied) / len(own))
        return gains

    def _reach_of(self, facts: Facts) -> int:
        return len(self._whole.probe(self._whole.literals(facts)) or ()) + 1

    def _options(self, undecided: int, possible: Facts) -> list[Facts]:
        true, false = (
            undecided & ~possible.true,
            undecided & ~self._known.exclusive & ~possible.false,
        )
        return [Facts(1 << n) for n in bits_of(true)] + [Facts(0, 1 << n) for n in bits_of(false)]

    def _probe(self) -> None:
        known, whole = self._known, self._whole
        self._rounds, self._reach, count = 0, {}, known.open.bit_count()
        for supposed in self._options(known.open & known.answer, whole.possible):
            if (found := whole.probe(whole.literals(supposed))) is not None:
                self._reach[supposed] = len(found)
            elif count < 0.9 * self._unexplained.get(supposed, 2 * count):
                self._failing.setdefault(supposed, 0)

    def _plan(self, supposed: Facts) -> list[Facts] | None:
        """Cases that each fail at once, and that between them leave the supposition nothing."""
        whole, known, limit = self._whole, self._known, self._known.effort.spent + EFFORT_FOR_A_PLAN
        first, plan, is_growing = whole.literals(supposed), list[Facts](), True

        def under(cases: Sequence[Facts]) -> list[int]:
            return first + [literal for case in cases for literal in whole.literals(case.denied)]

        assumed, implied = first, whole.probe(first)
        while implied is not None and is_growing:
            is_growing, survivors = False, set(implied)
            decided = whole.facts_in(implied).decided
            for case in self._options(known.open & known.answer & ~decided, Facts()):
                (literal,) = whole.literals(case)
                if known.effort.spent > limit:
                    return None
                if literal in survivors or -literal in implied:
                    continue
                if (found := whole.probe([*assumed, literal])) is not None:
                    survivors |= found  # Nothing that it implies can fail either.
                    continue
                plan.append(case)
                assumed, is_growing = [*assumed, -literal], True
                if (implied := whole.probe(assumed)) is None:
                    break
        if implied is not None:
            return None
        for k in reversed(range(len(plan))):
            fewer = plan[:k] + plan[k + 1 :]
            later = (under(fewer[:n]) + whole.literals(fewer[n]) for n in range(k, len(fewer)))
            if all(whole.probe(literals) is None for literals in (under(fewer), *later)):
                plan = fewer
        return plan if len(plan) <= MOST_CASES else None

    def _argued(
        self, background: Derivation, supposed: Facts, plan: Sequence[Facts]
    ) -> Deduction | None:
        case = background.supposing(supposed)
        for each in plan:
            if not case.run() and not each.decided & case.facts.decided:
                if not refuted(inner := case.supposing(each), [CASES_UNPLANNED]):
                    break
                case.rule_out(inner)
        if not refuted(case, [CASES_UNPLANNED]):
            self._unexplained[supposed] = self._known.open.bit_count()
            return None
        concluded = background.copy()
        concluded.rule_out(case)
        return deduction_from(concluded, supposed.decided, self._memory)


def refuted(derivation: Derivation, spare: list[int], within: int = -1) -> bool:
    """Whether it fails, if need be by cases on the atoms `within`. Each takes one of the `spare`."""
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
