"""Running the SAT solvers: Glucose first, and CaDiCaL for a search that outlasts its budget."""

import os
from collections.abc import Sequence

from gridproof.backends.base import in_worker
from gridproof.backends.cnf.circuit import Clause
from gridproof.backends.cnf.engines import Cadical, Engine, Glucose
from gridproof.clock import Clock
from gridproof.errors import OutOfTime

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
        self.core = set(assumptions if outcome else engine.core())
        return engine.model() if outcome else None
