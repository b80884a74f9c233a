"""The SAT solvers, behind one small interface.

This is the one file that calls `pysolvers`, PySAT's private extension: to add clauses without a
Python call for each, to solve without PySAT's signal handler, and to flush a proof. So
`pyproject.toml` allows only the series of PySAT that tests/backends/test_backends.py passes on.
"""

import pickle
import re
import sys
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable, Sequence
from itertools import repeat
from pathlib import Path
from typing import Any

import pysat.solvers
import pysolvers

from gridproof.backends.cnf.cadical_process import drained
from gridproof.backends.cnf.circuit import Clause

CONFLICTS_TO_A_SLICE = 2000
NO_LIMIT = -1
COUNTERS = ("conflicts", "decisions", "propagations", "restarts")
BY_RECENCY = {
    # Always try a variable true, which places a digit, and spend nothing on hunting for a model.
    "forcephase": 1,
    "stabilize": 0,
    "walk": 0,
    "rephase": 0,
    "target": 0,
    # What is learned is seldom of use for long, so keep little and do not polish it.
    "reduceint": 100,
    "reducetarget": 90,
    "reducetier2glue": 3,
    "vivify": 0,
    "elim": 0,
    "chrono": 0,
    "restartreusetrail": 0,
}
"""Options under which CaDiCaL branches on what was in its latest conflicts."""
BY_SCORES = BY_RECENCY | {"stabilize": 1, "stabilizeonly": 1, "reluctant": 128, "scorefactor": 900}
"""Here it branches on what was in most. That is quicker, except on a very large formula."""

_Answer = tuple[bool | None, list[int], list[Clause], dict[str, int]]


class EngineDied(Exception):
    """Its process has ended, as when the system ran out of memory."""


class Engine(ABC):
    """An incremental SAT solver that can be given a budget of conflicts, and stopped."""

    def __init__(self, solver: Any) -> None:
        self._solver = solver
        self.is_stopped = False
        self.clauses = 0
        """How many it has been given."""

    def catch_up(self, clauses: Sequence[Clause]) -> None:
        """Take those of a growing list that are new."""
        if self.clauses < len(clauses):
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
        """After `run` gave False: the assumptions that its proof used."""
        return list(self._solver.get_core() or ())

    def stats(self) -> dict[str, int]:
        """Its `COUNTERS`, over all questions."""
        return dict(self._solver.accum_stats())

    def learned(self) -> list[Clause]:
        """Short clauses that follow from those given, new since the last call. Perhaps none."""
        return []

    def stop(self) -> None:
        """From another thread. It stays stopped until `resume`."""
        self.is_stopped = True

    def resume(self) -> None:
        """Let it run again after `stop`."""
        self.is_stopped = False

    def close(self) -> None:
        """Give back the solver's memory."""
        self._solver.delete()


class Glucose(Engine):
    """Glucose 4.2.1. In the main thread, PySAT's `solve_limited` would jump out of it on Ctrl-C."""

    def __init__(self, with_proof: bool = False) -> None:
        super().__init__(pysat.solvers.Glucose42(with_proof=with_proof))
        self._native = self._solver.glucose

    def add(self, clauses: Iterable[Clause]) -> None:
        if self._solver.status:
            # It would head for its last assignment, which new clauses are mostly there to block.
            self._solver.status = None
            self._solver.set_phases(range(1, self._solver.nof_vars() + 1))
        deque(map(pysolvers.glucose421_add_cl, repeat(self._native), clauses), maxlen=0)

    def run(self, assumptions: list[int], conflicts: int = NO_LIMIT) -> bool | None:
        self._solver.conf_budget(conflicts)
        # Each assumption opens a level, even one that holds already. Glucose has room for only as
        # many levels as variables, and writes past the end of its memory if there are more.
        distinct = list(dict.fromkeys(assumptions))
        outcome: bool | None = pysolvers.glucose421_solve_lim(self._native, distinct, 0, 1)
        self._solver.status = outcome
        return outcome

    def propagated(self, assumptions: list[int]) -> list[int] | None:
        """None after a conflict. Literals that hold with no assumption are left out."""
        holds, literals = pysolvers.glucose421_propagate(self._native, assumptions, 0, 0)
        return literals or [] if holds else None

    def stop(self) -> None:
        super().stop()
        self._solver.interrupt()

    def resume(self) -> None:
        super().resume()
        self._solver.clear_interrupt()


class TellingGlucose(Glucose):
    """It reads what it has learned from its own proof."""

    SHORT_CLAUSE = re.compile(rb"^((?:-?[0-9]+ ){1,20})0\r?\n", re.MULTILINE)

    def __init__(self) -> None:
        super().__init__(with_proof=True)

    def catch_up(self, clauses: Sequence[Clause]) -> None:
        if self.clauses < len(clauses):
            super().catch_up(clauses)
            self._proof()  # It would restate those clauses, which the others have too.

    def learned(self) -> list[Clause]:
        return [tuple(map(int, line.split())) for line in self.SHORT_CLAUSE.findall(self._proof())]

    def _proof(self) -> bytes:
        pysolvers.flushpr(self._solver.prfp)
        return drained(self._solver.prfile.fileno())


class Cadical(Engine):
    """CaDiCaL 1.9.5. It cannot be interrupted, so it runs in slices, outside the main thread."""

    def __init__(self, options: dict[str, int] = BY_SCORES) -> None:
        super().__init__(pysat.solvers.Cadical195())
        self._solver.configure(options)

    def add(self, clauses: Iterable[Clause]) -> None:
        deque(map(pysolvers.cadical195_add_cl, repeat(self._solver.cadical), clauses), maxlen=0)

    def run(self, assumptions: list[int], conflicts: int = NO_LIMIT) -> bool | None:
        outcome: bool | None = None
        while outcome is None and conflicts and not self.is_stopped:
            allowed = (
                min(conflicts, CONFLICTS_TO_A_SLICE) if conflicts > 0 else CONFLICTS_TO_A_SLICE
            )
            conflicts -= allowed
            self._solver.conf_budget(allowed)
            outcome = self._solver.solve_limited(assumptions)
        return outcome


class CadicalElsewhere(Engine):
    """In a process of its own, since PySAT holds Python's lock while CaDiCaL runs."""

    def __init__(self, options: dict[str, int] = BY_SCORES) -> None:
        import subprocess

        script = Path(__file__).with_name("cadical_process.py")
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        command = [sys.executable, "-P", str(script), str(Path(pysolvers.__file__).parent)]
        super().__init__(subprocess.Popen(command, **pipes))  # type: ignore[call-overload]
        self._unsent: list[Clause] = []
        self._literals: list[int] = []
        self._learned: list[Clause] = []
        self._stats: dict[str, int] = {}
        pickle.dump(options, self._solver.stdin)

    def add(self, clauses: Iterable[Clause]) -> None:
        self._unsent += clauses

    def run(self, assumptions: list[int], conflicts: int = NO_LIMIT) -> bool | None:
        """It is not told to stop, so keep `conflicts` small."""
        try:
            pickle.dump((self._unsent, assumptions, conflicts), self._solver.stdin)
            self._solver.stdin.flush()
            self._unsent = []
            answer: _Answer = pickle.load(self._solver.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise EngineDied from None
        outcome, self._literals, self._learned, self._stats = answer
        return outcome

    def stats(self) -> dict[str, int]:
        return self._stats

    def learned(self) -> list[Clause]:
        learned, self._learned = self._learned, []
        return learned

    def model(self) -> list[int]:
        return self._literals

    core = model

    def close(self) -> None:
        self._solver.kill()
        self._solver.communicate()
