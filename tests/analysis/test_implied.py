"""Implied facts lose no solution, on boards large enough for them to matter."""

import random
from dataclasses import replace

import pytest

import gridproof
from compare import assert_matches_brute_force
from gridproof.analysis.encoding import encode
from gridproof.analysis.implied import distinct_sums, house_sums
from gridproof.clock import Clock
from planting import sums_that_hold
from random_puzzles import planted_puzzle, with_rules

BOARDS = [
    ("size = 6", 9),
    ('size = 6\ndigits = "-2-3"', 10),
    ('size = "4x6"', 8),
    ('size = 4\ndigits = "0-4"', 8),
    ('size = 4\nrules = [{ type = "doublers" }]', 3),
    ('size = 4\nrules = [{ type = "negators", distinct = false }]', 3),
]


def killer(seed):
    rng = random.Random(seed)
    puzzle, planted = planted_puzzle(*BOARDS[seed % len(BOARDS)], rng)
    return with_rules(puzzle, *sums_that_hold(puzzle, planted, rng))


@pytest.mark.parametrize("seed", range(24))
def test_sums_against_brute_force(seed, monkeypatch):
    if seed >= 18:
        monkeypatch.setattr(distinct_sums, "MOST_COMBINATIONS", 1)
    puzzle = killer(seed)
    assert assert_matches_brute_force(puzzle, ["cnf", ("z3-int", "z3-bv")[seed % 2]]) > 0


def test_the_comparison_meets_derived_totals():
    models = (encode(replace(killer(seed), givens={}), Clock())[1] for seed in range(3))
    assert any(fact.label == "implied: totals" for model in models for fact in model.facts)


CHOSEN_SUMS = [
    "sum(row(1)[:r1c1]) == sum(column(2)[:r4c4])",
    "sum(row(2)[r2c1 - 1:]) != 7 and sum(c for c in region(1) if c % 2 == r3c3 % 2) > 4",
    "sum(c for c in row(3) + column(1) if c > r2c2) >= 9",
    "not sum(row(1)[:first(c == 4 for c in row(1))]) - sum(row(4)[r1c2:]) in [0, 3]",
]


@pytest.mark.parametrize("digits", ["1-4", "0-3", "-1-2", "0-4"])
@pytest.mark.parametrize("holds", CHOSEN_SUMS)
def test_sums_over_chosen_cells_against_brute_force(holds, digits):
    rules = f'rules = [{{ type = "formula", holds = "{holds}" }}]'
    givens = 'givens = "..12 .1.. 12.. ...1"' * (digits == "0-4")
    puzzle = gridproof.load(f'size = 4\ndigits = "{digits}"\n{givens}\n{rules}')
    assert_matches_brute_force(puzzle, ["cnf"])


def test_such_sums_are_restated(monkeypatch):
    monkeypatch.setattr(house_sums, "subset_total", lambda members, size: size)
    puzzle = gridproof.load(
        f'size = 4\nrules = [{{ type = "formula", holds = "{CHOSEN_SUMS[0]}" }}]'
    )
    with pytest.raises((AssertionError, gridproof.InternalError)):
        assert_matches_brute_force(puzzle, ["cnf"])
