"""The SAT solvers, behind one small interface."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import Any

import pysat.solvers
import pysolvers

from gridproof.backends.cnf.circuit import Clause

CONFLICTS_TO_A_SLICE = 2000
NO_LIMIT = -1


class Engine(ABC):
    def __init__(self, solver: Any) -> None:
        self._solver = solver
        self.is_stopped = False
        self.clauses = 0
        """How many it has been given."""

    def catch_up(self, clauses: Sequence[Clause]) -> None:
        """Take those of a growing list that are new."""
        self.add(clauses[self.clauses :])
        self.clauses = len(clauses)

    @abstractmethod
    def add(self, clauses: Iterable[Clause]) -> None:
        """This skips PySAT's own method, which would cost half as much again."""

    @abstractmethod
    def run(self, assumptions: list[int], conflicts: int = NO_LIMIT) -> bool | None:
        """None means undecided. PySAT's `solve` calls that False, which reads as "no solution"."""

    def model(self) -> list[int]:
        """Read it before any clause is added, or CaDiCaL aborts."""
        model: list[int] = self._solver.get_model()
        return model

    def core(self) -> list[int]:
        return list(self._solver.get_core() or ())

    def stop(self) -> None:
        """From another thread. It stays stopped until `resume`."""
        self.is_stopped = True

    def resume(self) -> None:
        self.is_stopped = False

    def close(self) -> None:
        self._solver.delete()


class Glucose(Engine):
    """PySAT's own `solve_limited` would answer Ctrl-C in the main thread by jumping out of it."""

    def __init__(self) -> None:
        super().__init__(pysat.solvers.Glucose42())
        self._native = self._solver.glucose

    def add(self, clauses: Iterable[Clause]) -> None:
        deque(map(pysolvers.glucose421_add_cl, repeat(self._native), clauses), maxlen=0)

    def run(self, assumptions: list[int], conflicts: int = NO_LIMIT) -> bool | None:
        self._solver.conf_budget(conflicts)
        outcome: bool | None = pysolvers.glucose421_solve_lim(self._native, assumptions, 0, 1)
        self._solver.status = outcome
        return outcome

    def stop(self) -> None:
        super().stop()
        self._solver.interrupt()

    def resume(self) -> None:
        super().resume()
        self._solver.clear_interrupt()

    def busiest(self) -> list[int]:
        """The variables, from the one that has lately been in most conflicts."""
        activity = self._solver.get_activities(range(1, self._solver.nof_vars() + 1))
        return sorted(activity, key=activity.get, reverse=True)


class Cadical(Engine):
    """It cannot be interrupted, so it runs in slices, and never in the main thread."""

    def __init__(self) -> None:
        super().__init__(pysat.solvers.Cadical195())

    def add(self, clauses: Iterable[Clause]) -> None:
        deque(map(pysolvers.cadical195_add_cl, repeat(self._solver.cadical), clauses), maxlen=0)

    def run(self, assumptions: list[int], conflicts: int = NO_LIMIT) -> bool | None:
        outcome: bool | None = None
        while outcome is None and conflicts and not self.is_stopped:
            allowed = min(conflicts, CONFLICTS_TO_A_SLICE) if conflicts > 0 else CONFLICTS_TO_A_SLICE
            conflicts -= allowed
            self._solver.conf_budget(allowed)
            outcome = self._solver.solve_limited(assumptions)
        return outcome
