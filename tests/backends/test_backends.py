"""The traps in the solver libraries."""

from collections import Counter
from contextlib import closing
from dataclasses import replace

import pytest
import z3
from pysat.examples.genhard import PHP

import gridproof
from gridproof.backends import BACKENDS, open_solver
from gridproof.backends.base import in_worker
from gridproof.backends.cnf import engines, portfolio, search
from gridproof.backends.cnf.engines import Glucose
from gridproof.clock import Clock
from gridproof.logic import BoolVar, binary_variable, total, variable
from samples import ENDLESS


@pytest.fixture
def engines_run(monkeypatch):
    """With budgets this small, nearly every search outlasts Glucose's."""
    for name in ("AT_A_GLANCE", "IF_SMALL", "OTHERWISE", "ALONE"):
        monkeypatch.setattr(search, f"CONFLICTS_{name}", 1)
    monkeypatch.setattr(portfolio, "CONFLICTS_TO_A_TURN", 20)
    monkeypatch.setattr(search, "cores", lambda: 3)
    kinds = Counter()
    for kind in engines.Glucose, engines.Cadical, engines.CadicalElsewhere:

        def counted(engine, *arguments, run=kind.run):
            kinds[type(engine)] += 1
            return run(engine, *arguments)

        monkeypatch.setattr(kind, "run", counted)
    return kinds


@pytest.mark.parametrize(
    ("jobs", "small", "kind"),
    [
        (1, 10**9, engines.Cadical),
        (3, 10**9, engines.CadicalElsewhere),
        (3, 0, engines.TellingGlucose),
    ],
)
@pytest.mark.usefixtures("implied_facts_from_the_start")
def test_each_engine_finds_what_glucose_does(engines_run, monkeypatch, jobs, small, kind):
    monkeypatch.setattr(search, "SMALL_FORMULA", small)
    verdict = gridproof.solve(gridproof.load("double-entry"), jobs=jobs)
    assert verdict.status == "unique"
    assert verdict.solutions[0].values[gridproof.Cell(2, 1)] == 18
    sparse = gridproof.load("double-entry")
    sparse = replace(sparse, rules=sparse.rules[:-3])
    assert gridproof.count(sparse, jobs=jobs, limit=30) == gridproof.count(sparse, limit=30)
    assert engines_run[kind] > 1
    assert gridproof.solve(gridproof.load(ENDLESS), jobs=jobs, timeout=1).status == "unknown"


@pytest.fixture
def processes(monkeypatch):
    """Every solver that is started in a process of its own."""
    started = []

    def start(options):
        started.append(engines.CadicalElsewhere(options))
        return started[-1]

    monkeypatch.setattr(search, "CadicalElsewhere", start)
    return started


@pytest.mark.parametrize(("cores", "copies", "started"), [(3, 50, 3), (64, 2, 2), (64, 0, 0)])
def test_jobs_are_bounded_by_cores_and_by_memory(
    engines_run, processes, monkeypatch, cores, copies, started
):
    monkeypatch.setattr(search, "cores", lambda: cores)
    monkeypatch.setattr(search, "MOST_CLAUSES_COPIED", copies * search.CLAUSES_FOR_A_PROCESS)
    pigeons = [tuple(clause) for clause in PHP(6).clauses]
    with closing(search.SatSearch(pigeons, Clock(), jobs=1000)) as sat:
        assert sat.solve([]) is None
    assert len(processes) == started


@pytest.mark.parametrize("deaths", [1, 3])
def test_the_search_outlives_its_processes(engines_run, processes, deaths):
    switch = 200
    pigeons = [(*clause, -switch) for clause in PHP(6).clauses]
    more = [(*(x + switch if x > 0 else x - switch for x in c),) for c in PHP(7).clauses]
    with closing(search.SatSearch(pigeons, Clock(60), jobs=3)) as sat:
        assert sat.solve([switch]) is None
        assert len(processes) == 3
        for engine in processes[:deaths]:
            engine._solver.kill()
        pigeons += more
        assert sat.solve([]) is None


@pytest.mark.parametrize("kind", [engines.Glucose, engines.Cadical, engines.CadicalElsewhere])
def test_an_engine_gives_models_and_cores_and_never_takes_a_spent_budget_for_no(kind):
    pigeons = [tuple(clause) for clause in PHP(11).clauses]
    with closing(kind()) as engine, closing(kind()) as busy:
        engine.catch_up([(-1, 2), (-2, -3), (4, -4)])
        assert in_worker(lambda: engine.run([1], 100), Clock())
        assert engine.model()[:3] == [1, 2, -3]
        assert in_worker(lambda: engine.run([4, 1, 3], 100), Clock()) is False
        assert sorted(engine.core()) == [1, 3]
        busy.catch_up(pigeons)
        assert in_worker(lambda: busy.run([], 100), Clock()) is None


@pytest.mark.parametrize("kind", [engines.TellingGlucose, engines.CadicalElsewhere])
def test_what_an_engine_tells_the_others_follows_from_the_clauses(kind):
    """Under an assumption there is no model, so a clause that leaned on it would be caught."""
    switch = 200
    pigeons = [(*clause, -switch) for clause in PHP(7).clauses]
    with closing(kind()) as engine, closing(engines.Glucose()) as judge:
        engine.catch_up(pigeons)
        judge.catch_up(pigeons)
        told = []
        while in_worker(lambda: engine.run([switch], 200), Clock()) is None:
            told += engine.learned()
        told += engine.learned()
        assert len(told) > 20
        assert engine.learned() == []
        assert judge.run([])
        for clause in told:
            assert judge.run([-literal for literal in clause]) is False


def test_more_assumptions_than_variables_are_safe():
    """Glucose would write past its memory at the first conflict, if it were given them all."""
    engine = Glucose()
    engine.add([(2, 3), (2, -3), (-2, 4), (-2, -4), (1, -1)])
    assert engine.run([1] * 100_000) is False
    engine.close()


def test_z3_does_large_arithmetic_on_integers():
    x, y = binary_variable("x", 2, 3000), binary_variable("y", -900, 900)
    with closing(open_solver("z3-int", Clock())) as solver:
        solver.declare(x)
        solver.declare(y)
        assert solver.solve([3 * x - 7 * y == 1, x + y == 2977])
        assert (solver.value(x), solver.value(y)) == (2084, 893)


@pytest.mark.parametrize("backend", BACKENDS)
def test_values_can_be_read_after_another_clause_and_for_unconstrained_unknowns(backend):
    x, free = variable("x", [1, 2, 3]), BoolVar("free")
    with closing(open_solver(backend, Clock())) as solver:
        solver.declare(x)
        solver.declare(free)
        assert solver.solve([x == 2])
        solver.add(x != 2)
        assert solver.value(x) == 2
        first = solver.value(free)
        assert solver.solve([~free if first else free])
        assert solver.value(free) == 1 - first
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


def test_z3_giving_up_is_not_called_a_time_out(monkeypatch, command):
    monkeypatch.setattr(z3.Solver, "check", lambda *_: z3.unknown)
    monkeypatch.setattr(z3.Solver, "reason_unknown", lambda _: "max. memory exceeded")
    for name in "solve", "count", "candidates":
        status, printed = command(name, "size = 4", "--backend", "z3-int")
        assert (status, "max. memory" in printed, "time" in printed) == (3, True, False)
    verdict = gridproof.solve(gridproof.load("size = 4"), backend="z3-bv")
    assert verdict.status == "unknown" and "max. memory" in verdict.to_json()["gave_up"]
