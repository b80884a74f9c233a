"""Running the SAT solvers: Glucose first, and CaDiCaL for a search that outlasts its budget."""

from collections.abc import Callable, Sequence
from functools import partial

from gridproof.backends.base import in_worker
from gridproof.backends.cnf.circuit import Clause
from gridproof.backends.cnf.engines import (
    BY_RECENCY,
    BY_SCORES,
    COUNTERS,
    NO_LIMIT,
    Cadical,
    CadicalElsewhere,
    Engine,
    Glucose,
    TellingGlucose,
)
from gridproof.backends.cnf.portfolio import Portfolio
from gridproof.clock import Clock
from gridproof.errors import OutOfTime
from gridproof.machine import cores

CONFLICTS_AT_A_GLANCE, MOST_WORK_AT_A_GLANCE = 100, 100 * 300_000
"""Most questions take less time than starting a thread, so each gets a moment without one."""
SMALL_FORMULA, LARGE_FORMULA = 30_000, 100_000
CONFLICTS_IF_SMALL, CONFLICTS_OTHERWISE = 2000, 60_000
"""Glucose's budget. CaDiCaL starts afresh, and is ahead far sooner on a formula of few clauses."""
CONFLICTS_ALONE = 500
"""With several cores, the rest join in after so many."""
MOST_CLAUSES_COPIED = 1_500_000
"""Over all solvers but the first. More would take the memory over a gigabyte."""
CLAUSES_FOR_A_PROCESS = 30_000
"""A process takes the memory of about so many, however few it is given."""

Race = Callable[[Sequence[Clause], list[int]], tuple[Engine, bool] | None]


class SatSearch:
    """Answers questions on a list of clauses, which may grow between them."""

    def __init__(self, clauses: Sequence[Clause], clock: Clock, jobs: int = 1) -> None:
        self.clock, self._clauses, self._jobs = clock, clauses, min(jobs, cores())
        self._first = Glucose() if self._jobs == 1 else TellingGlucose()
        self._others: list[Engine] = []
        self._race: Race | None = None
        self._work = 0, 0
        self.core: set[int] = set()
        """Assumptions that suffice for the last refutation."""

    @property
    def conflicts(self) -> int:
        """How many the first solver has met, over all questions."""
        return self._first.stats()["conflicts"]

    def stats(self) -> dict[str, int]:
        """The work of all the solvers that have run, over all questions."""
        each = [engine.stats() for engine in (self._first, *self._others)]
        return {name: sum(counts.get(name, 0) for counts in each) for name in COUNTERS}

    def new_work(self) -> tuple[int, int]:
        """The propagations and the conflicts since this was last called."""
        stats = self.stats() if self._others else self._first.stats()
        propagations, conflicts = self._work
        self._work = stats["propagations"], stats["conflicts"]
        return stats["propagations"] - propagations, stats["conflicts"] - conflicts

    def afresh(self) -> "SatSearch":
        """Another search of the same list of clauses, which has learned nothing."""
        return SatSearch(self._clauses, self.clock)

    def fix(self, literals: Sequence[int]) -> None:
        """Give the first solver these unit clauses, which the list of clauses does not get."""
        self._first.add([(literal,) for literal in literals])

    def catch_up(self) -> None:
        """Give the first solver the clauses that are new."""
        self._first.catch_up(self._clauses)

    def solve(self, assumptions: list[int]) -> list[int] | None:
        """An assignment, as a literal for each variable, or None if there is none."""
        outcome = self.solve_briefly(assumptions, CONFLICTS_AT_A_GLANCE)
        if outcome is not None:
            return outcome or None
        return in_worker(lambda: self._search(assumptions), self.clock, self._stop)

    def solve_briefly(self, assumptions: list[int], conflicts: int) -> list[int] | None:
        """An assignment; an empty list if there is none; or None if that is still undecided."""
        self.clock.check()
        for engine in self._first, *self._others:
            engine.resume()
        self.catch_up()
        run = partial(self._first.run, assumptions, conflicts)
        is_a_glance = conflicts * len(self._clauses) <= MOST_WORK_AT_A_GLANCE
        outcome = run() if is_a_glance else in_worker(run, self.clock, self._stop)
        return None if outcome is None else self._answer(self._first, outcome, assumptions) or []

    def propagated(self, assumptions: list[int]) -> list[int] | None:
        """What unit propagation adds under the assumptions, or None if it meets a conflict."""
        self.clock.check()
        self.catch_up()
        return self._first.propagated(assumptions)

    def close(self) -> None:
        """Free every solver, and end any process."""
        for engine in self._first, *self._others:
            engine.close()

    def _stop(self) -> None:
        for engine in self._first, *self._others:
            engine.stop()

    def _search(self, assumptions: list[int]) -> list[int] | None:
        if not self._others:
            outcome = self._first.run(assumptions, self._budget(len(self._clauses)))
            if outcome is not None or self._first.is_stopped:
                return self._answer(self._first, outcome, assumptions)
            self._call_others(len(self._clauses))
        if self._race:
            won = self._race(self._clauses, assumptions)
            if not (won or self._first.is_stopped):  # Every process has died.
                won = Portfolio([self._first]).race(self._clauses, assumptions)
            engine, outcome = won or (self._first, None)
            return self._answer(engine, outcome, assumptions)
        (engine,) = self._others
        engine.catch_up(self._clauses)
        return self._answer(engine, engine.run(assumptions), assumptions)

    def _budget(self, size: int) -> int:
        if self._jobs > 1:
            return CONFLICTS_ALONE
        if size > MOST_CLAUSES_COPIED:
            return NO_LIMIT
        return CONFLICTS_IF_SMALL if size < SMALL_FORMULA else CONFLICTS_OTHERWISE

    def _call_others(self, size: int) -> None:
        if self._jobs == 1:
            self._others.append(Cadical(BY_SCORES if size < LARGE_FORMULA else BY_RECENCY))
            return
        staying = [] if size < SMALL_FORMULA else [self._first]
        copies = MOST_CLAUSES_COPIED // max(size, CLAUSES_FOR_A_PROCESS)
        for number in range(min(self._jobs - len(staying), copies)):
            options = BY_RECENCY if number % 4 > 1 else BY_SCORES
            self._others.append(CadicalElsewhere(options | {"reverse": number % 2}))
        self._race = Portfolio([*staying, *self._others]).race

    def _answer(
        self, engine: Engine, outcome: bool | None, assumptions: list[int]
    ) -> list[int] | None:
        if outcome is None:
            raise OutOfTime
        self.core = set(assumptions if outcome else engine.core())
        return engine.model() if outcome else None
