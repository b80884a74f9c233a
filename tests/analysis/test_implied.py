"""Implied facts lose no solution, on boards large enough for them to matter."""

import random
from dataclasses import replace

import pytest

from compare import assert_matches_brute_force
from gridproof.analysis.encoding import encode
from gridproof.analysis.implied import distinct_sums
from gridproof.board import Direction
from gridproof.clock import Clock
from gridproof.rules.arrows import Arrow
from gridproof.rules.outside import LittleKiller, XSum
from gridproof.rules.sums import Killer, Sum
from random_puzzles import planted_puzzle, random_walk, with_rules

BOARDS = [
    ("size = 6", 9),
    ('size = 6\ndigits = "-2-3"', 10),
    ('size = "4x6"', 8),
    ('size = 4\ndigits = "0-4"', 8),
    ('size = 4\nrules = [{ type = "doublers" }]', 3),
    ('size = 4\nrules = [{ type = "negators", distinct = false }]', 3),
]


def sums_that_hold(puzzle, planted, rng):
    board, value = puzzle.board, planted.values.__getitem__
    for _ in range(rng.randint(3, 7)):
        cells = random_walk(board, rng.randint(2, 6), rng)
        reads = rng.choice(["values", "values", "digits"])
        numbers = [*map(value if reads == "values" else planted.digit, cells)]
        differ = len(set(map(planted.digit, cells))) == len(cells)
        yield (Killer if differ else Sum)(cells=cells, sum=sum(numbers), reads=reads)
        if circles := [cell for cell in board.cells if value(cell) == sum(map(value, cells[:3]))]:
            yield Arrow(circle=rng.choice(circles), cells=cells[:3])
    for at in [(0, 0), (0, 1), (1, 0)][: rng.randint(0, 3)]:
        at, way = board.cells[0]._make(at), Direction.DOWN_RIGHT
        yield LittleKiller(at=at, direction=way, sum=sum(map(value, board.sightline(at, way))))
    at = rng.choice(board.sides)
    line = [*map(value, board.sightline(at))]
    if 0 <= line[0] <= len(line):
        yield XSum(at=at, sum=sum(line[: line[0]]))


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
