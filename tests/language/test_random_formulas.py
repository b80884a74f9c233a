"""Each back end must accept a grid just if the plain evaluator does, for any formula."""

import random
from fractions import Fraction
from functools import cache

import pytest

import gridproof
from gridproof.analysis.implied import tables
from gridproof.analysis.search import searching
from gridproof.backends import BACKENDS
from gridproof.clock import Clock
from gridproof.errors import PuzzleError
from gridproof.language.mistakes import Undefined
from gridproof.language.parser import parse
from gridproof.language.plain.evaluator import Evaluator
from gridproof.language.tree import as_test
from gridproof.language.values import arithmetic
from gridproof.logic import Bool
from gridproof.puzzle import Grid
from random_formulas import SETTINGS, puzzle_text, random_formula

# What only the solver refuses, as the manual says.
REFUSALS = ("must not depend on the solution", "must be known before", "prime is for", "limit")
NEVER_EXISTS = "only because"


@cache
def grids(setting):
    """Some solutions of the bare puzzle, each found under as many random wishes as can be met."""
    puzzle, rng, found = gridproof.load(puzzle_text(setting)), random.Random(setting), []
    with searching(puzzle, "cnf", Clock()) as search:
        unknowns = list(search.grid.unknowns)
        for _ in range(12):
            wishes = []
            for unknown in rng.sample(unknowns, len(unknowns)):
                if isinstance(unknown, Bool):
                    wish = rng.choice([unknown, unknown, ~unknown])
                else:
                    wish = unknown == rng.choice(unknown.values)
                wishes += [wish] * search.solver.solve([*wishes, wish])
            found.append(search.find(wishes))
    return puzzle, found


def written(value):
    if isinstance(value, Undefined):
        raise value
    if isinstance(value, list):
        return f"[{', '.join(map(written, value))}]"
    return f"({value})" if isinstance(value, Fraction) else str(value)


def telling_test(rng, setting, depth):
    """A random test, or else that some random value is what it is in one of the grids."""
    puzzle, solutions = grids(setting)
    kind = rng.choice(["T", "T", "N", "N", "NS", "CS", "CSS"])
    formula = random_formula(rng, setting, kind, depth)
    for solution in rng.sample(solutions, len(solutions)) if kind != "T" else ():
        try:
            value = written(Evaluator(puzzle, solution).evaluate(parse(formula), {}))
        except Undefined:
            continue
        return f"{formula} {'is' if kind.startswith('C') else '=='} {value}"
    return formula if kind == "T" else f"{formula} == {formula}"


@pytest.fixture(autouse=True)
def any_order_of_steps(monkeypatch):
    """The two evaluations must agree even on formulas that are refused for their direction."""
    monkeypatch.setattr("gridproof.analysis.search.require_no_direction", lambda *_: None)


def compare(setting, seed, backends=BACKENDS, depth=3):
    """Whether the formula told the grids apart. It is tried as required, and as forbidden."""
    bare, solutions = grids(setting)
    try:
        formula = telling_test(random.Random(f"{setting} {seed}"), setting, depth)
        tree = as_test(parse(formula))
        truths = [Evaluator(bare, solution).evaluate(tree, {}) for solution in solutions]
        for text, wanted in ((formula, True), (f"not ({formula})", False)):
            puzzle = gridproof.load(puzzle_text(setting, text))
            for backend in backends:
                with searching(puzzle, backend, Clock()) as search:
                    for solution, truth in zip(solutions, truths):
                        allows = search.solver.solve(search.grid.spelling(solution))
                        assert allows == (truth == wanted), (backend, text, solution.to_json())
    except PuzzleError as error:
        if NEVER_EXISTS in str(error):
            assert len(set(truths)) == 1, formula
        elif not any(cause in str(error) for cause in REFUSALS):
            raise
        return False
    return len(set(truths)) == 2


@pytest.mark.parametrize("setting", SETTINGS)
def test_back_ends_agree_with_the_evaluator(setting):
    telling = [compare(setting, seed, BACKENDS if seed < 5 else ["cnf"]) for seed in range(16)]
    assert sum(telling) >= 4


@pytest.mark.parametrize("setting", SETTINGS)
def test_so_does_a_table_of_every_part_that_reads_few_cells(setting, monkeypatch):
    monkeypatch.setattr(tables, "LEAST_WEIGHT", 1)
    monkeypatch.setattr(tables, "WEIGHT_OF_AN_EDGE", 0.001)
    monkeypatch.setattr(Grid, "has_products", property(bool, lambda *_: None), raising=False)
    assert sum(compare(setting, seed, ["cnf"]) for seed in range(16)) >= 4


@pytest.mark.parametrize("name", ["add", "greatest", "multiply"])
def test_a_wrong_encoding_is_caught(name, monkeypatch):
    right = getattr(arithmetic, name)
    monkeypatch.setattr(arithmetic, name, lambda *arguments: abs(right(*arguments)))
    with pytest.raises(AssertionError):
        for seed in range(1000):
            compare("zero", seed, ["cnf"], depth=2)
