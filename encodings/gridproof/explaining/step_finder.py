"""From the clues to the solution, the easiest deduction first."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import partial

from gridproof.analysis.questions import question
from gridproof.analysis.search import searching
from gridproof.board import Cell
from gridproof.clock import Clock, Progress
from gridproof.errors import InternalError, OutOfTime, PuzzleError
from gridproof.explaining import deduction as scale
from gridproof.explaining.argument import Line, LineKind
from gridproof.explaining.asked_fact import forced_fact
from gridproof.explaining.clue_reasoner import Solvers
from gridproof.explaining.confirming import Confirmer, Confirmers
from gridproof.explaining.deduction import Deduction
from gridproof.explaining.derivation import Used
from gridproof.explaining.knowledge import Knowledge, digit_in
from gridproof.explaining.methods import Methods
from gridproof.explaining.needed_steps import needed_steps, until_known
from gridproof.explaining.reasoner import Facts
from gridproof.explaining.reasons import Reasons, Source
from gridproof.explaining.sentences import of_a_trial
from gridproof.explaining.solve_path import Ending, SolvePath, Step
from gridproof.explaining.telling import sources_of
from gridproof.explaining.whole_puzzle import WholePuzzle
from gridproof.explaining.words import listed
from gridproof.puzzle import Puzzle
from gridproof.puzzle.solution import DIGITS

MOST_MERGED = 9
SECONDS_TO_NAME_A_CLASH = 10
"""After that, `next` says only that there is no solution."""
MOST_CLAUSES_CONFIRMED, MOST_SOURCES_THINNED = 40_000, 10


@question
def steps(
    puzzle: Puzzle,
    *,
    next: bool = False,
    filled: Mapping[Cell, tuple[int, ...]] | None = None,
    why: str | None = None,
    upto: int | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
    on_step: Callable[[Step], None] | None = None,
) -> SolvePath:
    """A way to solve it without guessing or, with `next`, one step. `filled` is the work so far.

    `on_step` is given each step as soon as it is found, and `upto` is the last that is wanted.
    `why` is a fact such as "r1c1=4". Then only the steps that it needs are returned.
    """
    if why is not None and (next or upto is not None):
        raise PuzzleError("ask either why a fact holds or for the next steps, not both")
    if upto is not None and upto < 1:
        raise PuzzleError(f"upto: steps count from 1, so there is no step {upto}")
    clock, taken = Clock(timeout, progress), list[Step]()
    status: Ending = "unknown"
    started = replace(puzzle, givens={**puzzle.givens, **(filled or {})})
    try:
        with finding_steps(puzzle, clock, filled or {}) as finder:
            # Anything follows from a contradiction, so a hint would only lead the solver on.
            if next and not finder.whole.has_solution:
                status = "none"
                clock.restart(min(clock.remaining, SECONDS_TO_NAME_A_CLASH))
                return SolvePath(status, [replace(finder.contradiction(), number=1)], started)
            fact = [] if why is None else forced_fact(started, why, clock)
            found = (replace(s, number=n) for n, s in enumerate(finder.steps(merged=not next), 1))
            for step in until_known(started, found, fact) if fact else found:
                taken.append(step)
                if on_step:
                    on_step(step)
                clock.report(f"found {len(taken)} steps")
                if next or step.number == upto:
                    break
            taken = needed_steps(started, taken, fact, clock) if fact else taken
            status = "shown" if fact else finder.ending or ("hint" if next else "stopped")
    except OutOfTime:
        pass
    return SolvePath(status, taken, started)


@contextmanager
def finding_steps(
    puzzle: Puzzle, clock: Clock, filled: Mapping[Cell, tuple[int, ...]]
) -> Iterator["StepFinder"]:
    """A finder that knows the givens and the cells `filled` in. It is closed after use."""
    known = Knowledge(puzzle)
    with ExitStack() as stack:
        search = stack.enter_context(searching(puzzle, "cnf", clock))
        whole = stack.enter_context(closing(WholePuzzle(search, known)))
        _require_right(whole, known, {c: d for c, d in filled.items() if puzzle.givens.get(c) != d})
        with clock.watching():
            yield StepFinder(known, whole, {**puzzle.givens, **filled}, clock, stack)


def _require_right(
    whole: WholePuzzle, known: Knowledge, filled: Mapping[Cell, tuple[int, ...]]
) -> None:
    """A hint that builds on a mistake would only lead further from the solution."""
    entries = {}
    for cell, held in filled.items():
        if cell not in known.houses_of or not set(held) <= set(known.puzzle.digits):
            raise PuzzleError(f"{cell} cannot hold {'/'.join(map(str, held))}")
        true = known.mask(digit_in(cell, digit) for digit in held)
        entries[cell] = Facts(true, known.at[DIGITS, cell] & ~true)
    together = Facts(*map(sum, zip(*entries.values())))
    if entries and not whole.allows(together) and whole.has_solution:
        wrong = [cell for cell, facts in entries.items() if not whole.allows(facts)]
        cause = f"{listed(wrong)} as filled in" if wrong else "all the cells that are filled in"
        raise PuzzleError(f"no solution has {cause}")


class StepFinder:
    """Takes the easiest deduction that any of its methods finds, again and again."""

    def __init__(
        self,
        known: Knowledge,
        whole: WholePuzzle,
        givens: Mapping[Cell, tuple[int, ...]],
        clock: Clock,
        stack: ExitStack,
    ) -> None:
        self.known, self.whole = known, whole
        self._reasons = Reasons(known)
        solvers = stack.enter_context(closing(Solvers(self._reasons, clock)))
        self._confirmers = stack.enter_context(closing(Confirmers(self._reasons, clock)))
        self._methods = Methods(solvers, whole, self._confirmers, clock)
        self._is_small = whole.search.solver.size <= MOST_CLAUSES_CONFIRMED
        self._taken = 0
        self.ending: Ending | None = None
        known.give(givens)
        self._given = Facts(known.true, known.false).among(sum(known.at[DIGITS, c] for c in givens))
        whole.catch_up()

    def steps(self, merged: bool = True) -> Iterator[Step]:
        """Each step in turn, with those of one kind `merged`. `ending` is set before the last."""
        known = self.known
        while not self.ending:
            self.whole.catch_up()
            found = (self._methods.easiest() if known.open & known.answer else []) or self._trial()
            if not found:
                if not known.open & known.answer:
                    self.whole.require_unique(self._given)
                self.ending = "multiple" if known.open & known.answer else "solved"
                return
            first = self._smallest(found)
            step = self._take(self._merged(first, found) if merged and first.claims else [first])
            self.ending = None if step.claims else "none"
            yield step

    def contradiction(self) -> Step:
        """For a puzzle that has no solution: the one step that names what clashes."""
        return self._take(
            [self._smallest([*self._methods.patterns.contradictions()] or self._trial())]
        )

    def _trial(self) -> list[Deduction]:
        """What only a search shows. The filled grid goes through the plain check here too."""
        known, whole = self.known, self.whole
        is_full = not known.open & known.answer
        if whole.allows(Facts()) if is_full else whole.has_solution:
            if not (fact := self._methods.suppositions.for_a_trial()):
                return []
            claims = known.with_last_values(known.claims(*fact))
        elif clashes := list(self._methods.patterns.contradictions()):
            return clashes
        else:
            claims = []
        because = every = self._confirmers.sources
        if confirmer := self._confirmer(every) if claims else self._confirmers.of_all:
            because = confirmer.fewest(claims, every)
        text = partial(of_a_trial, known, claims, because)
        kind, difficulty = ("trial", scale.TRIAL) if claims else ("contradiction", 1)
        found = Deduction(
            difficulty,
            kind,
            claims,
            because,
            text,
            lambda: [Line("trial", text(), because, claims)],
        )
        is_thinned = len(because) < len(every) and len(because) <= MOST_SOURCES_THINNED
        return [(is_thinned and self._methods.from_fewer(found, because)) or found]

    def _confirmer(self, sources: Sequence[Source]) -> Confirmer | None:
        return self._confirmers.cheap_for(sources, self._is_small)

    def _smallest(self, found: list[Deduction]) -> Deduction:
        """Of the easiest, one that names nothing needless, or else one argued from less."""
        alike = [each for each in found if each.difficulty == found[0].difficulty][:5]
        for each in alike:
            if self._needed(each) == list(each.because):
                return each
        best = alike[0]
        while (needed := self._needed(best)) != list(best.because):
            fewer = self._as_subset(best, needed) or self._methods.from_fewer(best, needed)
            if not fewer or (
                fewer.difficulty > best.difficulty
                and len(fewer.argument()) > 2 * len(best.argument()) + 8
            ):
                break
            best = fewer
        return best

    def _as_subset(self, found: Deduction, sources: Sequence[Source]) -> Deduction | None:
        """What a house gives by itself is a subset, and is told and rated as one."""
        subsets = self._methods.patterns.subsets() if len(sources) == 1 and sources[0].house else ()
        alike = (each for each in subsets if each.because == sources)
        return next((each for each in alike if set(each.claims) & set(found.claims)), None)

    def _needed(self, found: Deduction) -> list[Source]:
        """Those of its reasons that cannot be left out. A step that is false goes no further."""
        known, possible = self.known, self.whole.possible
        is_wrong = any(
            (possible.false if is_true else possible.true) >> known.index[atom] & 1
            for atom, is_true in found.claims
        )
        is_plain = len(found.because) < 2 and found.used and not self._is_small
        is_long = len(found.because) > MOST_SOURCES_THINNED
        confirmer = (
            None if is_plain or is_long or found.kind == "trial" else self._confirmer(found.because)
        )
        if is_wrong or (confirmer and confirmer.follows(found.claims, found.because) is False):
            raise InternalError(f"a step does not follow from its reasons: {found.text()}")
        return confirmer.fewest(found.claims, found.because) if confirmer else list(found.because)

    def _merged(self, first: Deduction, found: list[Deduction]) -> list[Deduction]:
        """Steps of one kind that are all open now, and of which none needs another's reasons."""
        batch, used = [first], {claim.atom[:2] for claim in first.claims}
        for each in found if first.kind not in ("chain", "cases", "clues together") else ():
            keys = {claim.atom[:2] for claim in each.claims}
            is_alike = each.kind == first.kind and each.difficulty == first.difficulty
            is_trivial = each.difficulty <= scale.SINGLE_IN_REGION
            is_new = each.claims and len(batch) < MOST_MERGED and used.isdisjoint(keys)
            if (is_alike or is_trivial) and is_new and self._needed(each) == list(each.because):
                batch.append(each)
                used |= keys
        for name in dict.fromkeys(name for each in batch[::-1] for name in each.because):
            own = [each for each in batch if name in each.because]
            others = list(
                {other: None for each in batch for other in each.because if other != name}
            )
            claims = [claim for each in own for claim in each.claims]
            confirmer = self._confirmer(others) if own and len(own) < len(batch) else None
            if confirmer and confirmer.follows(claims, others):
                batch = [each for each in batch if each not in own]
        return batch

    def _take(self, batch: list[Deduction]) -> Step:
        known = self.known
        claims = [claim for each in batch for claim in each.claims]
        because = list(dict.fromkeys(name for each in batch for name in each.because))
        texts = [each.text() for each in batch]
        # Clues of one rule each start by stating it.
        said = (own for each in texts for own in re.split(r"(?<=\.) ", each))
        text = " ".join(dict.fromkeys(said) if texts[1:] else texts)
        lines = [
            line
            for each in batch
            for line in each.argument() or [_as_a_line(each, self._cells(each))]
        ]
        cells = sorted({cell for each in batch for cell in self._cells(each)})
        self._taken += 1
        unsettled = [cell for cell in known.cells if not known.is_settled(cell)]
        for each in batch:
            self._remember(each.used)
        known.learn(claims)
        places = {c: tuple(known.digits(c, known.true)) for c in unsettled if known.is_settled(c)}
        places = {c: held for c, held in places.items() if held or known.puzzle.may_be_empty(c)}
        removes: dict[Cell, list[int]] = {}
        for (layer, cell, digit), is_true in claims:
            if layer == DIGITS and not is_true and cell not in places:
                removes.setdefault(cell, []).append(digit)
        kinds = {each.kind for each in batch}
        kind = kinds.pop() if len(kinds) == 1 else "trivial steps"
        difficulty = max(each.difficulty for each in batch)
        self._methods.rating = max(self._methods.rating, difficulty if kind != "trial" else 0)
        argument = lines if because[1:] or lines[len(batch) :] else []
        return Step(places, removes, because, text, kind, difficulty, claims, cells, argument)

    def _cells(self, found: Deduction) -> Sequence[Cell]:
        parts = (part for each in found.because for part in self._reasons.of_source.get(each, ()))
        return found.cells or [cell for part in parts for cell in part.cells]

    def _remember(self, used: Sequence[Used]) -> None:
        """What an argument found of quantities before it supposed anything holds for good."""
        memory, quantities = self._methods.memory, self.known.quantities
        behind: list[tuple[int, list[Source]]] = []
        for each in used:
            if not each.case:
                earlier = [s for atoms, own in behind if atoms & each.premises for s in own]
                recalled = each.premises & quantities & ~self.known.open
                own = list(
                    dict.fromkeys([*sources_of(each), *earlier, *memory.sources_of(recalled)])
                )
                behind.append((each.found.decided, own))
                memory.note(each.found, self._taken, own)


def _as_a_line(found: Deduction, cells: Sequence[Cell]) -> Line:
    kind: LineKind = "follows" if found.claims else "contradiction"
    return Line(kind, found.text(), found.because, found.claims, cells)
