"""Only the steps that one fact needs, found by working backwards from it.

Each line of a needed step is asked which earlier conclusions it rests on. That is an unsatisfiable
core of them, under the line's own reasons, so that what is kept can still be read line by line.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from typing import NamedTuple

from gridproof.analysis.oracle import Oracle
from gridproof.backends import open_solver
from gridproof.clock import Clock
from gridproof.explaining.argument import Line
from gridproof.explaining.knowledge import Claim, Knowledge, bits_of
from gridproof.explaining.reasons import Reason, Reasons
from gridproof.explaining.solve_path import Step
from gridproof.explaining.step_parts import deductions_in, joined
from gridproof.logic import Bool, BoolVar, all_of, any_of
from gridproof.puzzle import Puzzle
from gridproof.puzzle.solution import DIGITS

CONFLICTS_FOR_A_CORE, CONFLICTS_TO_THIN = 5000, 200


class _Earlier(NamedTuple):
    """One deduction, as a later step may lean on it."""

    step: Step
    decided: int
    """The atoms that it decides, with those that then go without saying."""


def until_known(puzzle: Puzzle, steps: Iterable[Step], fact: Sequence[Claim]) -> Iterator[Step]:
    """The steps as far as the one after which the fact is known."""
    known = Knowledge(puzzle)
    known.give(puzzle.givens)
    asked = known.mask(claim.atom for claim in fact)
    for step in steps:
        yield step
        known.learn(list(step.claims))
        if not asked & known.open:
            return


def needed_steps(
    puzzle: Puzzle, steps: Sequence[Step], fact: Sequence[Claim], clock: Clock
) -> list[Step]:
    """Those of the steps that lead to the fact. A merged one keeps only the deductions that do."""
    parts = {step.number: deductions_in(step) for step in steps}
    with closing(_Premises(puzzle, [p for own in parts.values() for p in own], clock)) as premises:
        earlier, known = premises.earlier, premises.known
        needed: set[int] = set()
        for number in bits_of(known.mask(claim.atom for claim in fact) & known.open):
            needed.update([k for k, each in enumerate(earlier) if each.decided >> number & 1][:1])
        for k, (step, _) in reversed(list(enumerate(earlier))):
            if k in needed:
                clock.report(f"finding what step {step.number} needs")
                recalled = {line.step for line in step.argument}
                needed |= {j for j, each in enumerate(earlier) if each.step.number in recalled}
                for line, above in _lines_to_justify(step):
                    needed |= premises.of(line, above, step.number, needed)
    kept: dict[int, list[Step]] = {}
    for k in sorted(needed):
        kept.setdefault(earlier[k].step.number, []).append(earlier[k].step)
    return [
        step if len(own) == len(parts[step.number]) else joined(own)
        for step in steps
        if (own := kept.get(step.number))
    ]


def _lines_to_justify(step: Step) -> Iterator[tuple[Line, list[Claim]]]:
    """Each with the claims that are in force above it. The step's own conclusions come last."""
    in_force: list[Line] = []
    for line in step.argument:
        in_force = [above for above in in_force if above.depth <= line.depth]
        if line.kind not in ("recalled", "supposed", "refuted"):
            yield line, [claim for above in in_force for claim in above.claims]
        in_force.append(line)
    last = Line("follows", step.text, () if in_force else step.because, step.claims, step.cells)
    yield last, [claim for above in in_force if not above.depth for claim in above.claims]


class _Premises:
    """A solver in which each reason, and each deduction's conclusions, can be switched on."""

    def __init__(self, puzzle: Puzzle, deductions: Sequence[Step], clock: Clock) -> None:
        self.known = known = Knowledge(puzzle)
        self._reasons = reasons = Reasons(known)
        known.give(puzzle.givens)
        named = dict.fromkeys(name for step in deductions for name in step.because)
        self._every = [part for name in named for part in reasons.of_source.get(name, ())]
        self._solver = solver = open_solver("cnf", clock)
        solver.load(reasons.model(self._every, -1))
        solver.add(all_of(map(self._reasons.stating, known.claims(known.true, known.false))))
        self.earlier: list[_Earlier] = []
        selectors: dict[int, Bool] = {}
        for k, step in enumerate(deductions):
            claims, selectors[k] = self._with_unsaid(step.claims), BoolVar("earlier")
            solver.add(all_of(map(self._reasons.stating, claims)), selectors[k])
            decided = 0
            for atom, is_true in claims:
                own = known.at[atom.layer, atom.key] & known.exclusive if is_true else 0
                decided |= own | 1 << known.index[atom]
            self.earlier.append(_Earlier(step, decided))
        self._oracle = Oracle(solver, selectors)

    def close(self) -> None:
        """Give back the solver's memory."""
        self._solver.close()

    def of(self, line: Line, above: Sequence[Claim], before: int, kept: set[int]) -> set[int]:
        """Deductions of the steps `before` that the line needs, besides those already `kept`."""
        named = [part for name in line.because for part in self._reasons.of_source.get(name, ())]
        # A whole rule might do without a fact that the part which the line speaks of needs.
        within = [part for part in named if set(line.cells).issuperset(part.cells)]
        sooner = [k for k, each in enumerate(self.earlier) if each.step.number < before]
        stated = [*map(self._reasons.stating, self._with_unsaid(above))]
        if line.claims and line.kind != "contradiction":
            stated.append(any_of(~self._reasons.stating(claim) for claim in line.claims))
        stated += self._oracle.on(k for k in sooner if k in kept)
        spare = [k for k in sooner if k not in kept]
        for parts in (within, named) if within != named else (named,):
            supposed = [*self._only(parts), *stated]
            if self._oracle.allows(spare, supposed, CONFLICTS_FOR_A_CORE) is False:
                core = self._oracle.unsat_core(spare)
                # The latest go first, since they tend to need the most steps themselves.
                return set(self._oracle.mus(core, supposed, CONFLICTS_TO_THIN, order=reversed))
        return set(spare)

    def _only(self, parts: Sequence[Reason]) -> list[Bool]:
        on = set(parts)
        return [part.selector if part in on else ~part.selector for part in self._every]

    def _with_unsaid(self, claims: Sequence[Claim]) -> list[Claim]:
        """A placed digit leaves its houses."""
        known, struck = self.known, 0
        for atom, is_true in claims:
            for _, peers in known.peers(known.index[atom]) if is_true and atom[0] == DIGITS else ():
                struck |= peers
        return [*claims, *known.claims(0, struck & known.open)]
