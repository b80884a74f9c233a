"""Each modifier and option: what it makes of a known grid, and brute force under random clues."""

import json
import random
from fractions import Fraction

import pytest

import gridproof
from compare import assert_matches_brute_force
from gridproof.puzzle import RULE_TYPES
from random_puzzles import planted_puzzle, random_rule, with_few_solutions, with_rules

LATIN = 'size = 3\nregions = "none"\n'
S_CELLS = LATIN + 'digits = "0-3"\n'


def rules(*keys):
    return "rules = [" + ", ".join(f"{{ type = {each} }}" for each in keys) + "]"


@pytest.mark.parametrize(
    ("keys", "mark", "values"),
    [
        ('"triplers"', "tripler", [3, 9, 6]),
        ('"halvers"', "halver", [Fraction(1, 2), Fraction(3, 2), 1]),
        ('"hot-cells"', "hot", [2, 4, 3]),
        ('"cold-cells"', "cold", [0, 2, 1]),
        ('"copycats"', "copycat", [2, 3, 1]),
        ('"modifier", mark = "odd", factor = -3, divisor = 2, offset = 1', "odd", [-0.5, -3.5, -2]),
    ],
)
def test_values_on_the_diagonal(keys, mark, values):
    marked = f'"marked", mark = "{mark}", cells = "r1c1 r2c2 r3c3"'
    puzzle = gridproof.load(f'{LATIN}givens = "123 231 312"\n{rules(keys, marked)}')
    (solution,) = gridproof.solve(puzzle).solutions
    assert [solution.values[k, k] for k in (1, 2, 3)] == values
    assert json.loads(json.dumps(solution.to_json()))["values"][0][0] == values[0]


def test_a_cage_may_have_half_a_unit():
    cage = '"killer", cells = "r1c1 r1c2", sum = 2.5'
    puzzle = gridproof.load(LATIN + rules('"halvers"', cage))
    first_two = {tuple(s.to_json()["values"][0][:2]) for s in gridproof.solve(puzzle).solutions}
    assert first_two and first_two <= {(0.5, 2), (2, 0.5), (1.5, 1), (1, 1.5)}


@pytest.mark.parametrize(
    "text",
    [
        LATIN + rules('"triplers", distinct = false'),
        LATIN + rules('"hot-cells"', '"cold-cells"'),
        LATIN + rules('"halvers"', '"vampires"'),
        LATIN + rules('"copycats", factor = 2'),
        LATIN + rules('"doublers"', '"hot-cells", stacks = true'),
        LATIN + rules('"negators", per = ["row"], distinct = false'),
        LATIN + rules('"modifier", mark = "third", divisor = 3', '"halvers"'),
        'size = "2x3"\nregions = "AAB ABB"\n' + rules('"doublers", per = ["region"]'),
        S_CELLS + rules('"schrodinger", distinct_pairs = true'),
        S_CELLS + rules('"schrodinger", divisor = 2'),
        S_CELLS + rules('"schrodinger", factor = 2', '"hot-cells"'),
        S_CELLS + rules('"schrodinger"', '"doublers", stacks = true'),
    ],
)
def test_against_brute_force(text):
    rng = random.Random(text)
    puzzle, planted = planted_puzzle(text, 2, rng)
    puzzle = with_few_solutions(puzzle, planted, rng)
    assert assert_matches_brute_force(puzzle, ["cnf"]) > 0
    for name in ("killer", "arrow", "renban"):
        clue = random_rule(RULE_TYPES[name], puzzle, planted, rng)
        assert_matches_brute_force(with_rules(puzzle, clue))


@pytest.mark.parametrize(
    ("clue", "holds"),
    [
        ('"quadruple", cells = "r1c1 r1c2", contains = [0, 1, 2]', True),
        ('"renban", cells = "r1c1 r1c2"', True),
        ('"renban", cells = "r1c1 r1c3"', False),
        ('"thermo", cells = "r1c1 r1c2"', True),
        ('"whisper", cells = "r1c1 r1c2", difference = 2', False),
        ('"nabner", cells = "r1c1 r1c3"', False),
        ('"sum", cells = "r1c1 r1c2", sum = 3', True),
    ],
)
def test_an_s_cell_read_as_digits_counts_both(clue, holds):
    givens = 'givens = "0/1 2 3  . . .  . . ."\n'
    puzzle = gridproof.load(S_CELLS + givens + rules('"schrodinger"', clue + ', reads = "digits"'))
    assert (gridproof.solve(puzzle).status != "none") == holds
