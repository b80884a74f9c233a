"""Checking a DRAT proof, with no solver."""

from collections.abc import Sequence

from dratify import CNF, DRATChecker, from_dimacs

from gridproof.backends.cnf.circuit import Clause
from gridproof.backends.cnf.dimacs import read_clause
from gridproof.clock import Clock
from gridproof.errors import PuzzleError


def require_refutation(variables: int, clauses: Sequence[Clause], proof: str, clock: Clock) -> None:
    """Raises `PuzzleError` unless each step follows by unit propagation, up to the empty clause."""
    formula = CNF(variables)
    for clause in clauses:
        clock.check()
        formula.add(list(map(from_dimacs, clause)))
    # With its RAT check on, dratify has accepted a proof that is not valid.
    checker = DRATChecker(formula, check_rat=False)
    for number, line in enumerate(proof.split("\n"), 1):
        clock.check()
        if not line or line[0] == "c":
            continue
        kind = "d" if line[0] == "d" else "a"
        literals = read_clause(line.removeprefix("d"), number, variables)
        if not checker.check_step(kind, list(map(from_dimacs, literals))):
            raise PuzzleError(f"line {number} does not follow from what is before it")
        if kind == "a" and not literals:
            return
    raise PuzzleError("it stops before it reaches a contradiction")
