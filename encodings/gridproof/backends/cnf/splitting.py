"""One search on several cores. A case is cut in two only for a core that is idle.

Each core learns by itself, so every cut costs: cutting ahead of need was slower than one core.
"""

import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from gridproof.backends.cnf.circuit import Clause
from gridproof.backends.cnf.engines import Engine, Glucose
from gridproof.errors import OutOfTime

CONFLICTS_TO_A_TURN = 1000
VARIABLES_TRIED = 20


class Split:
    """The open cases always cover every solution, so there is none only when none is left.

    Clauses are only ever added, so the cases stay good for the next search under these assumptions.
    """

    def __init__(self, scout: Glucose, workers: Sequence[Engine], assumptions: list[int]) -> None:
        self.assumptions, self._scout, self._workers = assumptions, scout, workers
        self._variables = scout.busiest()[: 15 * VARIABLES_TRIED]
        self._waiting = [assumptions]
        self._held: dict[Engine, list[int]] = {}
        self._changed = threading.Condition()
        self._models: list[list[int]] = []
        self._refuted: list[Clause] = []
        self._has_failed = False

    def solve(self, clauses: Sequence[Clause]) -> list[int] | None:
        self._models = []
        with ThreadPoolExecutor(len(self._workers)) as pool:
            list(pool.map(self._work, self._workers, [clauses] * len(self._workers)))
        if not self._models and (self._waiting or self._held):
            raise OutOfTime
        return self._models[0] if self._models else None

    def _work(self, worker: Engine, clauses: Sequence[Clause]) -> None:
        try:
            worker.catch_up(clauses)
            shared = 0
            while (case := self._next_case(worker)) is not None:
                news = self._refuted[shared:]
                worker.add(news)
                shared += len(news)
                outcome = worker.run(case, CONFLICTS_TO_A_TURN)
                with self._changed:
                    if outcome:
                        self._models.append(worker.model())
                    elif outcome is False:
                        self._refuted.append(tuple(-literal for literal in worker.core() or case))
                        del self._held[worker]
                    self._changed.notify_all()
        except BaseException:
            self._has_failed = True
            raise

    def _next_case(self, worker: Engine) -> list[int] | None:
        with self._changed:
            while not (self._models or worker.is_stopped or self._has_failed):
                if worker not in self._held and self._waiting:
                    self._held[worker] = self._waiting.pop()
                if worker in self._held:
                    return self._shared_out(worker)
                if not self._held:
                    break
                self._changed.wait(0.05)
        return None

    def _shared_out(self, worker: Engine) -> list[int]:
        case = self._held[worker]
        is_wanted = not self._waiting and len(self._held) < len(self._workers)
        if is_wanted and (literal := self._best_cut(case)):
            self._held[worker] = [*case, -literal]
            self._waiting.append([*case, literal])
            self._changed.notify_all()
        return self._held[worker]

    def _best_cut(self, case: list[int]) -> int:
        """A busy variable that settles much either way, as the literal that settles more. Or 0."""
        before, best, tried = self._scout.forced_by(case), (0, 0), 0
        for variable in self._variables if before is not None else ():
            if_true, if_false = (self._scout.forced_by([*case, s * variable]) for s in (1, -1))
            if if_true and if_false and before is not None and min(if_true, if_false) > before:
                worth = (if_true - before) * (if_false - before)
                best = max(best, (worth, variable if if_true > if_false else -variable))
                if (tried := tried + 1) == VARIABLES_TRIED:
                    break
        return best[1]
