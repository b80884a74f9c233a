"""Hell's Vampires: a night worked by hand, the bound on values, and brute force."""

import random

import pytest

import gridproof
from compare import assert_matches_brute_force, assert_only_this_number_holds, working
from gridproof import Cell
from gridproof.rules.outside import XSum
from random_puzzles import planted_puzzle, with_rules

NIGHT = """size = 3
regions = "none"
givens = "123 231 312"
rules = [
  { type = "hells-vampires" },
  { type = "marked", mark = "vampire", cells = "r1c2 r2c3 r3c1" },
]
"""


def test_a_night_worked_by_hand():
    # The 1 takes the 6 right of row 1 (3+2+1) and is worth 7. The 2 then has a choice of that 7, or
    # the X-sum above column 3, which is now 3+7+2. The 3 takes the X-sum below column 1 or left of
    # row 3, both 6.
    puzzle = gridproof.load(NIGHT)
    assert [line.split(" (tied")[0].split(": ")[1] for line in working(puzzle)] == [
        "1 + 6 = 7",
        "2 + 12 = 14",
        "3 + 6 = 9",
    ]
    # Right of row 2, X is the fed 7: two laps of 7+3+2, and the 7 again.
    assert_only_this_number_holds(lambda n: with_rules(puzzle, XSum(at=Cell(2, 4), sum=n)), 31)


@pytest.mark.parametrize("seed", range(10))
def test_against_brute_force(seed):
    rng = random.Random(seed)
    board, keys, givens = [
        ('size = 4\nregions = "none"', "", 7),
        ("size = 4", ", per_region = true", 5),
        ('size = 3\ndigits = "0-2"\nregions = "none"', "", 1),
    ][seed % 3]
    text = f'{board}\nrules = [{{ type = "hells-vampires"{keys} }}]'
    puzzle, planted = planted_puzzle(text, givens, rng)
    at = max(rng.sample(puzzle.board.sides, 3), key=planted.values.get)
    clued = with_rules(puzzle, XSum(at=at, sum=planted.values[at]))
    assert assert_matches_brute_force(clued) > 0


def test_other_modifiers_are_refused_with_both_named():
    with pytest.raises(gridproof.PuzzleError, match="hells-vampires and doublers have no joint"):
        gridproof.load('rules = [{ type = "hells-vampires" }, { type = "doublers" }]')


@pytest.mark.parametrize("board", ["latin = false", 'digits = "2-10"'])
def test_boards_on_which_the_bound_is_not_proved_are_refused(board):
    with pytest.raises(gridproof.PuzzleError, match="hells-vampires"):
        gridproof.load(board + '\nrules = [{ type = "hells-vampires" }]')
