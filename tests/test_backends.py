"""The traps in the solver libraries."""

from contextlib import closing

import pytest

import gridproof
from gridproof.backends import BACKENDS, open_solver
from gridproof.backends.cnf import solver as cnf
from gridproof.clock import Clock
from gridproof.logic import BoolVar, total, variable


def test_a_spent_conflict_budget_is_not_read_as_no_solution(monkeypatch):
    monkeypatch.setattr(cnf, "FIRST_SLICE", 4)
    monkeypatch.setattr(cnf, "SLICE_SECONDS", 0)
    text = 'rules = [{ type = "anti-knight" }, { type = "anti-king" }, { type = "doublers" }]'
    assert gridproof.solve(gridproof.load(text), backend="cnf").status != "none"


@pytest.mark.parametrize("backend", BACKENDS)
def test_values_can_be_read_after_another_clause_and_for_unconstrained_unknowns(backend):
    x, free = variable("x", [1, 2, 3]), BoolVar("free")
    with closing(open_solver(backend, Clock())) as solver:
        solver.declare(x)
        solver.declare(free)
        assert solver.solve([x == 2])
        solver.add(x != 2)
        assert (solver.value(x), solver.value(free) in (0, 1)) == (2, True)
        assert not solver.solve([x == 2])


@pytest.mark.parametrize("backend", BACKENDS)
def test_sums_neither_wrap_nor_lose_their_sign(backend):
    digits = [variable(f"x{index}", range(-9, 16)) for index in range(20)]
    with closing(open_solver(backend, Clock())) as solver:
        solver.declare(digits[0])
        for extreme in (15, -9):
            assert solver.solve([total(digits) == 20 * extreme])
            assert solver.value(digits[0]) == extreme


@pytest.mark.parametrize("backend", BACKENDS)
def test_no_time_at_all_gives_unknown(backend):
    verdict = gridproof.solve(gridproof.load("classic"), backend=backend, timeout=0)
    assert (verdict.status, verdict.solutions) == ("unknown", [])
