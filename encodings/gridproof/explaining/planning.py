"""Planning the cases of an argument by probing, before any of them is followed clue by clue."""

from collections.abc import Sequence
from typing import NamedTuple

from gridproof.explaining.knowledge import Knowledge, bits_of
from gridproof.explaining.reasoner import Facts
from gridproof.explaining.whole_puzzle import WholePuzzle

MOST_COMPARED = 20

Plan = list["Case"]
"""Cases that fail in turn. Once they are all ruled out, unit propagation meets a conflict."""


class Case(NamedTuple):
    """A supposition, and the plan by which it fails."""

    supposed: Facts
    literal: int
    plan: Plan


def size_of(plan: Plan) -> int:
    """How many cases it has, at any depth."""
    return sum(1 + size_of(case.plan) for case in plan)


def options(known: Knowledge, undecided: int, possible: Facts) -> list[Facts]:
    """What can be supposed of these atoms, and is not known to be possible."""
    true, false = undecided & ~possible.true, undecided & ~known.exclusive & ~possible.false
    return [Facts(1 << n) for n in bits_of(true)] + [Facts(0, 1 << n) for n in bits_of(false)]


class Planner:
    """Look-ahead: rule out each literal that fails, and split on the one that decides most."""

    def __init__(self, known: Knowledge, whole: WholePuzzle, effort: float) -> None:
        self._known, self._whole, self._limit = known, whole, known.effort.spent + effort
        every = options(known, known.open & known.answer, Facts())
        self._cases = {whole.literals(each)[0]: each for each in every}

    def plan(self, assumed: list[int], depth: int) -> Plan | None:
        """One with cases nested so deep at most, if one is found within the effort."""
        plan: Plan = []
        while (implied := self._whole.probe(under := _under(assumed, plan))) is not None:
            failing, reach = self._look_ahead(under, implied)
            plan += failing
            if self._known.effort.spent > self._limit:
                return None
            if not failing:
                if depth == 1 or not reach:
                    return None
                best = max(
                    reach, key=lambda literal: reach[literal] * self._reach([*under, -literal])
                )
                if (inner := self.plan([*under, best], depth - 1)) is None:
                    return None
                plan.append(Case(self._cases[best], best, inner))
        return self._trimmed(assumed, plan)

    def _look_ahead(
        self, assumed: list[int], implied: frozenset[int]
    ) -> tuple[Plan, dict[int, int]]:
        """The cases that fail at once, and how much follows from those that reach furthest."""
        failing: Plan = []
        reach, survivors, probe = dict[int, int](), set(implied), self._whole.probe
        for literal, case in self._cases.items():
            if literal in survivors or -literal in implied:
                continue
            if (found := probe([*assumed, literal])) is not None:
                survivors |= found  # Nothing that it implies can fail either.
                reach[literal] = len(found - implied)
                continue
            failing.append(Case(case, literal, []))
            assumed = [*assumed, -literal]
            if (found := probe(assumed)) is None:
                break
            implied = found
        furthest = sorted(reach, key=reach.__getitem__, reverse=True)[:MOST_COMPARED]
        return failing, {literal: reach[literal] for literal in furthest}

    def _reach(self, assumed: list[int]) -> int:
        return len(self._whole.probe(assumed) or ()) - len(self._whole.probe(assumed[:-1]) or ())

    def _trimmed(self, assumed: list[int], plan: Plan) -> Plan:
        for k in reversed(range(len(plan))):
            if self._works(_under(assumed, plan[:k]), plan[k + 1 :]):
                plan = plan[:k] + plan[k + 1 :]
        return plan

    def _works(self, assumed: list[int], plan: Plan) -> bool:
        return self._whole.probe(_under(assumed, plan)) is None and all(
            self._works([*_under(assumed, plan[:k]), case.literal], case.plan)
            for k, case in enumerate(plan)
        )


def _under(assumed: list[int], ruled_out: Sequence[Case]) -> list[int]:
    return assumed + [-case.literal for case in ruled_out]
