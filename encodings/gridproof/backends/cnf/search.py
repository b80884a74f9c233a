"""Running the SAT solvers: Glucose first, and CaDiCaL for a search that outlasts its budget."""

import os
from collections.abc import Sequence

from gridproof.backends.base import in_worker
from gridproof.backends.cnf.circuit import Clause
from gridproof.backends.cnf.engines import Cadical, Engine, Glucose
from gridproof.clock import Clock
from gridproof.errors import OutOfTime

CONFLICTS_AT_A_GLANCE, MOST_CLAUSES_AT_A_GLANCE = 100, 300_000
"""Most questions take less time than starting a thread, so each gets a moment without one."""
GLUCOSE_CONFLICTS = int(os.environ.get("GC", -1))


class SatSearch:
    """`clauses` may grow between questions."""

    def __init__(self, clauses: Sequence[Clause], clock: Clock, jobs: int = 1) -> None:
        self.clock, self._clauses, self._jobs = clock, clauses, jobs
        self._first = Glucose()
        self._engines: list[Engine] = [self._first]
        self.core: set[int] = set()
        """Assumptions that suffice for the last refutation."""

    def catch_up(self) -> None:
        self._first.catch_up(self._clauses)

    def solve(self, assumptions: list[int]) -> list[int] | None:
        """An assignment, as a literal for each variable, or None if there is none."""
        for engine in self._engines:
            engine.resume()
        if len(self._engines) == 1 and len(self._clauses) < MOST_CLAUSES_AT_A_GLANCE:
            self.clock.check()
            self.catch_up()
            if (outcome := self._first.run(assumptions, CONFLICTS_AT_A_GLANCE)) is not None:
                return self._answer(self._first, outcome, assumptions)
        return in_worker(lambda: self._search(assumptions), self.clock, self._stop)

    def close(self) -> None:
        for engine in self._engines:
            engine.close()

    def _stop(self) -> None:
        for engine in self._engines:
            engine.stop()

    def _search(self, assumptions: list[int]) -> list[int] | None:
        engine = self._engines[-1]
        engine.catch_up(self._clauses)
        outcome = engine.run(assumptions, GLUCOSE_CONFLICTS if engine is self._first else -1)
        if outcome is None and not engine.is_stopped:
            self._engines.append(Cadical())
            self._engines[-1]._solver.configure(eval(os.environ.get("CO", "{}")))
            return self._search(assumptions)
        if outcome is None:
            raise OutOfTime
        return self._answer(engine, outcome, assumptions)

    def _answer(self, engine: Engine, outcome: bool, assumptions: list[int]) -> list[int] | None:
        self.core = set(assumptions if outcome else engine.core())
        return engine.model() if outcome else None
