"""Implied facts lose no solution, on boards large enough for them to matter."""

import random
from dataclasses import replace

import pytest

import gridproof
from compare import assert_matches_brute_force
from gridproof.analysis import implied
from gridproof.analysis.encoder import Encoder
from gridproof.analysis.implied import distinct_sums, for_export, house_sums
from gridproof.backends.cnf import solver
from gridproof.board import Cell
from gridproof.clock import Clock
from gridproof.logic import TRUE
from gridproof.puzzle import copies
from gridproof.rules.sums import Killer
from planting import sums_that_hold
from random_puzzles import planted_puzzle, with_rules

pytestmark = pytest.mark.usefixtures("implied_facts_from_the_start")

JIGSAW = 'regions = "aaab cabb ccdb cddd"'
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


@pytest.mark.parametrize(
    "modifiers",
    [
        '{ type = "doublers", per = ["row"] }',
        '{ type = "doublers" }, { type = "cold-cells", distinct = false }',
        '{ type = "hot-cells", per = ["region"] }, { type = "halvers" }',
    ],
)
def test_sums_with_several_marks_against_their_plain_form(modifiers, monkeypatch):
    """Brute force would take minutes over so many placings of marks."""
    cages = '{ type = "killer", cells = "r1c1 r1c2 r2c2", sum = 8 }'
    line = '{ type = "region-sum", cells = "r3c1 r3c2 r4c2 r4c3 r4c4 r3c4" }'
    text = f'size = 4\ngivens = "...1 .... .... ...."\nrules = [{modifiers}, {cages}, {line}]'
    restated = gridproof.count(gridproof.load(text)).count
    monkeypatch.setattr(distinct_sums.DistinctSums, "restate", lambda *_: None)
    assert gridproof.count(gridproof.load(text)).count == restated > 0


def test_a_house_does_not_excuse_a_cell_that_stands_twice_in_a_cage():
    puzzle = gridproof.load("size = 4")
    cage = Killer(cells=(Cell(1, 1), Cell(1, 2), Cell(1, 1)))
    assert gridproof.solve(replace(puzzle, rules=(cage,))).status == "none"


def test_the_comparison_meets_derived_totals():
    encoders = (Encoder(replace(killer(seed), givens={})) for seed in range(3))
    models = (
        encoder.encode(Clock(), for_export(gridproof.Encoding(implied=True)))[1]
        for encoder in encoders
    )
    assert any(fact.label == "implied: totals" for model in models for fact in model.facts)


def test_facts_in_reserve_join_a_search_that_is_under_way(monkeypatch):
    puzzle = replace(killer(0), givens={})
    puzzle = replace(puzzle, rules=puzzle.rules[1:])
    called = []
    monkeypatch.setattr(implied, "crowded", lambda *_: called.append(True) or ())
    counts = []
    for conflicts in 10**9, 3:
        monkeypatch.setattr(solver, "CONFLICTS_WITHOUT_RESERVE", conflicts)
        counts.append((gridproof.count(puzzle).count, len(called)))
    assert counts == [(counts[0][0], 0), (counts[0][0], 1)]


COUNTED_DIGITS = [
    "count(c == r1c1 for c in board if c.row != r2c2 and c.column != r3c1) == 2",
    "not count(c == 2 and c.row < r4c4 for c in board) == count(c == 3 for c in big) - 1",
    "distinct(c for c in board if c.row + c.column == r1c2 + r3c3)",
    "max(big) - min(big) == len(set(big)) - 1 != 1",
]


@pytest.mark.parametrize("board", ["", 'digits = "0-4"\ngivens = "..12 .1.. 12.. ...1"', JIGSAW])
@pytest.mark.parametrize("holds", COUNTED_DIGITS)
def test_counts_of_a_digit_against_brute_force(holds, board):
    big = "[c for c in board if c > r1c1 and c.row + c.column > r4c1 + 3]"
    rules = f'rules = [{{ type = "formula", holds = "{holds}" }}]'
    puzzle = gridproof.load(f'size = 4\n{board}\n{rules}\n[define]\nbig = "{big}"')
    assert assert_matches_brute_force(puzzle, ["cnf", "z3-bv"]) > 0


@pytest.mark.parametrize("holds", COUNTED_DIGITS[:1] + COUNTED_DIGITS[2:3])
def test_such_counts_go_house_by_house(holds, monkeypatch):
    monkeypatch.setattr(copies, "one_flag", lambda cases: TRUE)
    puzzle = gridproof.load(f'size = 4\nrules = [{{ type = "formula", holds = "{holds}" }}]')
    with pytest.raises((AssertionError, gridproof.InternalError)):
        assert_matches_brute_force(puzzle, ["cnf"])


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


@pytest.mark.parametrize(
    "holds",
    [
        "sum(piece('cage', r1c2)) == 7 or sum(piece('cage', r2c3)) < len(piece('cage', r1c1))",
        "all(sum(cage) % 2 == 1 for cage in pieces('cage'))",
    ],
)
@pytest.mark.parametrize("distinct", ["true", "false"])
def test_sums_of_found_cages_against_brute_force(holds, distinct):
    cages = f'{{ type = "partition", name = "cage", cells = "r1c1-r2c3", distinct = {distinct} }}'
    rules = f'rules = [{cages}, {{ type = "formula", holds = "{holds}" }}]'
    puzzle = gridproof.load(f'size = 4\ngivens = "1... .... ..2. 3..."\n{rules}')
    assert assert_matches_brute_force(puzzle, ["cnf"]) > 0
