"""The traps in the solver libraries."""

from contextlib import closing

import pytest

import gridproof
from gridproof.backends import BACKENDS, open_solver
from gridproof.backends.cnf import search
from gridproof.clock import Clock
from gridproof.logic import BoolVar, total, variable
from samples import ENDLESS


def test_a_split_search_finds_what_one_core_does(monkeypatch):
    # With a budget this small, nearly every call runs out of it and is split.
    monkeypatch.setattr(search, "CONFLICTS_BEFORE_SPLITTING", 1)
    splits = []
    split = search.SatSearch._split
    monkeypatch.setattr(search.SatSearch, "_split", lambda *a: splits.append(1) or split(*a))
    puzzle = gridproof.load("double-entry")
    assert gridproof.solve(puzzle, jobs=3) == gridproof.solve(puzzle)
    assert splits
    assert gridproof.count(gridproof.load("size = 4"), jobs=2).count == 288


def test_a_split_search_that_runs_out_of_time_is_unknown():
    assert gridproof.solve(gridproof.load(ENDLESS), jobs=2, timeout=1.5).status == "unknown"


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
