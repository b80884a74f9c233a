"""Running the SAT solver: Glucose through PySAT, on one core or split over several."""

from collections import deque
from collections.abc import Sequence
from itertools import product
from typing import Any

import pysat.solvers

from gridproof.backends.base import in_worker
from gridproof.backends.cnf.circuit import Clause
from gridproof.clock import Clock
from gridproof.errors import OutOfTime

CONFLICTS_BEFORE_SPLITTING = 3000
CASES_PER_JOB = 16


class SatSearch:
    def __init__(self, clock: Clock, jobs: int = 1) -> None:
        self._clock = clock
        self._solvers = [pysat.solvers.Glucose42() for _ in range(jobs)]
        self._is_stopped = False
        self.core: set[int] = set()
        """Assumptions that suffice for the last refutation."""

    def add(self, clauses: Sequence[Clause]) -> None:
        for solver in self._solvers:
            deque(map(solver.add_clause, clauses), maxlen=0)

    def solve(self, assumptions: list[int]) -> list[int] | None:
        """An assignment, as a literal for each variable, or None if there is none."""
        self._is_stopped = False
        for solver in self._solvers:
            solver.clear_interrupt()
        # Never in the main thread, where PySAT answers Ctrl-C by jumping out of the solver.
        return in_worker(lambda: self._search(assumptions), self._clock, self._stop)

    def close(self) -> None:
        for solver in self._solvers:
            solver.delete()

    def _stop(self) -> None:
        self._is_stopped = True
        for solver in self._solvers:
            solver.interrupt()

    def _search(self, assumptions: list[int]) -> list[int] | None:
        first, *others = self._solvers
        outcome = _run(first, assumptions, CONFLICTS_BEFORE_SPLITTING if others else -1)
        self.core = set(first.get_core() or () if outcome is False else assumptions)
        if outcome is not None:
            return list(first.get_model()) if outcome else None
        if not others:
            raise OutOfTime
        return self._split(assumptions)

    def _split(self, assumptions: list[int]) -> list[int] | None:
        """Try every setting of the busiest variables. Only if all fail is there no assignment."""
        from concurrent.futures import ThreadPoolExecutor

        first = self._solvers[0]
        activity = first.get_activities(list(range(1, first.nof_vars() + 1)))
        depth = (CASES_PER_JOB * len(self._solvers) - 1).bit_length()
        busiest = sorted(activity, key=activity.get, reverse=True)[:depth]
        waiting = deque(product(*((variable, -variable) for variable in busiest)))
        cases = len(waiting)
        refuted: list[Clause] = []
        models: list[list[int]] = []

        def work(solver: Any) -> None:
            while not self._is_stopped:
                try:
                    case = [*assumptions, *waiting.popleft()]
                except IndexError:
                    return
                outcome = _run(solver, case, -1)
                if outcome:
                    models.append(solver.get_model())
                    self._stop()
                elif outcome is False:
                    refuted.append(tuple(-literal for literal in solver.get_core() or ()))

        with ThreadPoolExecutor(len(self._solvers)) as pool:
            list(pool.map(work, self._solvers))
        self.add([clause for clause in refuted if clause])
        if not models and len(refuted) < cases:
            raise OutOfTime
        return models[0] if models else None


def _run(solver: Any, assumptions: list[int], conflicts: int) -> bool | None:
    """None means undecided. `solve()` would report that as False, which reads as "no solution"."""
    solver.conf_budget(conflicts)
    outcome: bool | None = solver.solve_limited(assumptions, expect_interrupt=True)
    return outcome
