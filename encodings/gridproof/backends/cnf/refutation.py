"""Making a DRAT proof that clauses cannot hold together."""

from collections.abc import Sequence
from itertools import takewhile

import pysat.solvers

from gridproof.backends.base import in_worker
from gridproof.backends.cnf.circuit import Clause
from gridproof.clock import Clock
from gridproof.errors import OutOfTime


def refute(clauses: Sequence[Clause], clock: Clock) -> str | None:
    """The proof, or None if the clauses can hold."""
    with pysat.solvers.Glucose42(with_proof=True) as solver:
        try:
            for clause in clauses:
                clock.check()
                solver.add_clause(clause)
            outcome = in_worker(
                lambda: solver.solve_limited(expect_interrupt=True), clock, solver.interrupt
            )
        finally:
            # This flushes the solver's buffer, which would otherwise outlive its file.
            steps = solver.get_proof()
    if outcome is None:
        raise OutOfTime
    if outcome:
        return None
    # Glucose may write the empty clause twice, or not at all if the clauses clash as they load.
    return "\n".join([*takewhile(lambda step: step != "0", steps), "0\n"])
