"""Checking a DRAT proof with dratify, and no solver.

Its RAT check stays off, since with that it has accepted a proof that is not valid.
"""

import marshal
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec

import dratify

from gridproof.backends.cnf.circuit import Clause
from gridproof.backends.cnf.dimacs import read_clause
from gridproof.clock import Clock
from gridproof.errors import InternalError, PuzzleError

Step = tuple[str, tuple[int, ...]]

# The Rust engine cannot be interrupted, so it runs in a process that can be killed.
_IN_RUST = """
import marshal, sys, cdclkit_native, dratify
dratify.register_native(cdclkit_native)
formula = dratify.CNF()
formula.nvars, formula.clauses, steps = marshal.loads(sys.stdin.buffer.read())
result = dratify.check_proof(formula, steps, check_rat=False, engine="native")
print("valid" if result.ok else result.failed_step)
"""


def require_refutation(variables: int, clauses: Sequence[Clause], proof: str, clock: Clock) -> None:
    """Raises `PuzzleError` unless each step follows by unit propagation, up to the empty clause."""
    steps, lines = _read_proof(proof, variables, clock)
    formula = dratify.CNF(variables)
    for clause in clauses:
        clock.check()
        formula.add(list(map(dratify.from_dimacs, clause)))
    check = _check_in_rust if find_spec("cdclkit_native") else _check_in_python
    if (wrong := check(formula, steps, clock)) is not None:
        raise PuzzleError(f"line {lines[wrong]} does not follow from what is before it")


def _read_proof(proof: str, variables: int, clock: Clock) -> tuple[list[Step], list[int]]:
    steps: list[Step] = []
    lines = []
    for number, line in enumerate(proof.split("\n"), 1):
        clock.check()
        if line and line[0] != "c":
            literals = read_clause(line.removeprefix("d"), number, variables)
            steps.append(("d" if line[0] == "d" else "a", (*map(dratify.from_dimacs, literals),)))
            lines.append(number)
            if steps[-1] == ("a", ()):
                return steps, lines
    raise PuzzleError("it stops before it reaches a contradiction")


def _check_in_python(formula: dratify.CNF, steps: list[Step], clock: Clock) -> int | None:
    """The index of the first step that does not follow, if there is one."""
    checker = dratify.DRATChecker(formula, check_rat=False)
    for index, step in enumerate(steps):
        clock.check()
        if not checker.check_step(*step):
            return index
    return None


def _check_in_rust(formula: dratify.CNF, steps: list[Step], clock: Clock) -> int | None:
    with tempfile.TemporaryFile() as task:
        task.write(marshal.dumps((formula.nvars, formula.clauses, steps)))
        task.seek(0)
        # -P keeps out modules in the working folder, which may be a stranger's certificate.
        command, pipe = [sys.executable, "-P", "-c", _IN_RUST], subprocess.PIPE
        with subprocess.Popen(command, stdin=task, stdout=pipe, stderr=pipe, text=True) as child:
            try:
                while child.returncode is None:
                    clock.check()
                    with suppress(subprocess.TimeoutExpired):
                        answer, errors = child.communicate(timeout=0.05)
            finally:
                child.kill()
    if child.returncode == 0 and answer == "valid\n":
        return None
    if answer.strip().isdigit():
        return int(answer) - 1
    raise InternalError(f"the proof checker stopped with no answer: {errors[-200:]}")
