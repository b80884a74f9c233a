"""Satanic sandwiches: the setter's worked examples, and brute force."""

import random
from dataclasses import replace

import pytest

import gridproof
from compare import assert_matches_brute_force, assert_only_this_number_holds, working
from gridproof import Cell
from gridproof.rules.sandwiches.rule import SatanicSandwich
from gridproof.rules.sandwiches.walk import walk
from random_puzzles import planted_puzzle, with_rules

# Grids of our own, found by search to have everything that the setter's text tells.
GRID_108 = "438271569759463218612895437975346821864712395123958674346187952581629743297534186"
GRID_3024 = "213459678694287153587613249371594826462178935958362417726945381839721564145836792"


def clued(grid, total):
    return with_rules(gridproof.load(grid), SatanicSandwich(at=Cell(5, 0), sum=total))


def segments(grid):
    puzzle = gridproof.load(grid)
    (solution,) = gridproof.solve(puzzle).solutions
    assert solution.digit(Cell(5, 2)) == 6
    return walk(puzzle.board, solution, Cell(5, 0), (1, 9), 6, 3).segments


def test_the_108_example():
    path = segments(GRID_108)
    assert (path[0].start, path[0].end) == (Cell(5, 5), Cell(5, 8))
    assert [set(s.digits) - {6} for s in path] == [{2, 3}, {2, 3}, {2, 3, 4}, {2, 3, 4, 5}, {2}]
    assert working(clued(GRID_108, 108))[-1] == "5 + 10 + 27 + 56 + 10 = 108"
    assert_only_this_number_holds(lambda total: clued(GRID_108, total), 108, "endless")


def test_the_3024_example():
    path = segments(GRID_3024)
    assert (len(path), path[0].start, path[14].start) == (22, Cell(5, 4), Cell(5, 4))
    assert (path[3].digits, path[4].start, path[4].end) == ([], Cell(1, 2), Cell(1, 6))
    assert [k for k, segment in enumerate(path, 1) if 6 in segment.digits] == [8, 12, 22]
    assert_only_this_number_holds(lambda total: clued(GRID_3024, total), 3024)


@pytest.mark.parametrize("seed", range(16))
def test_against_brute_force(seed):
    rng = random.Random(seed)
    text, givens = rng.choice(
        [("size = 4", 1), ('size = 4\ndigits = "-1-2"\nregions = "none"', 2), ("size = 6", 13)]
    )
    puzzle, planted = planted_puzzle(text, givens, rng)
    *crusts, marker = rng.sample(puzzle.digits, 3)
    at, quota = rng.choice(puzzle.board.sides), rng.randint(1, 5)
    path = walk(puzzle.board, planted, at, crusts, marker, quota)
    clue = SatanicSandwich(at=at, sum=path.score, crusts=tuple(crusts), marker=marker, quota=quota)
    clue = clue if path.ends else replace(clue, sum="endless")
    assert assert_matches_brute_force(with_rules(puzzle, clue)) > 0
