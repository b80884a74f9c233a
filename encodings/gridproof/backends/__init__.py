"""From a Model to a solver, behind one small incremental interface. Knows no puzzle."""

from gridproof.backends.base import Solver
from gridproof.clock import Clock
from gridproof.errors import unknown_name

__all__ = ["BACKENDS", "Solver", "open_solver"]

BACKENDS = ("cnf", "z3-int", "z3-bv")


def open_solver(backend: str, clock: Clock) -> Solver:
    """A fresh solver. Its library is imported only now, since start-up time counts."""
    if backend not in BACKENDS:
        raise unknown_name("back end", backend, BACKENDS)
    if backend == "cnf":
        from gridproof.backends.cnf.solver import CnfSolver

        return CnfSolver(clock)
    from gridproof.backends.smt.solver import Z3Solver

    return Z3Solver(clock, bit_vectors=backend == "z3-bv")
