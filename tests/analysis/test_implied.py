"""Implied facts lose no solution, on boards large enough for them to matter."""

import random
from dataclasses import replace

import pytest

from compare import assert_matches_brute_force
from gridproof.analysis.encoding import encode
from gridproof.analysis.implied import distinct_sums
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
