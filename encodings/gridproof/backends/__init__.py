"""From a Model to a solver, behind one small incremental interface. Knows no puzzle."""

from gridproof.backends.base import Solver
from gridproof.clock import Clock
from gridproof.errors import PuzzleError, unknown_name

__all__ = ["BACKENDS", "Solver", "open_solver"]

BACKENDS = ("cnf", "z3-int", "z3-bv")
MAX_JOBS = 64


def open_solver(backend: str, clock: Clock, jobs: int = 1) -> Solver:
    """A fresh solver. Its library is imported only now, since start-up time counts."""
    if backend not in BACKENDS:
        raise unknown_name("back end", backend, BACKENDS)
    if not 1 <= jobs <= (MAX_JOBS if backend == "cnf" else 1):
        raise PuzzleError(f"jobs: expected 1 to {MAX_JOBS} on the cnf back end, and 1 on Z3")
    if backend == "cnf":
        from gridproof.backends.cnf.solver import CnfSolver

        return CnfSolver(clock, jobs)
    from gridproof.backends.smt.solver import Z3Solver

    return Z3Solver(clock, bit_vectors=backend == "z3-bv")
