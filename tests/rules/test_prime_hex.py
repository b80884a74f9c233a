"""The prime hex trapezoid, and regions that the solver finds."""

import random
from dataclasses import replace

import pytest

import gridproof
from compare import assert_matches_brute_force
from gridproof import Cell, Solution
from gridproof.analysis.search import searching
from gridproof.backends import BACKENDS
from gridproof.board import regions_from_labels
from gridproof.clock import Clock
from gridproof.puzzle.plain import faults, with_values
from random_puzzles import planted_puzzle

WITNESS = """
        10F  6C  3C  8C  4C  1A
       7F  8E  9C 10E  5A  2A  3A
     5B  1F  2E  4E  6H  7A 10D  9D
   2B  3B  6F  5E  8G  9H  4H  1D  7D
 6B  7B  4F  9G  1G 10G  5G  2H  3H  8D
"""
OPEN = gridproof.load("prime-hex-open")
DIGITS = {cell: (int(word[:-1]),) for cell, word in zip(OPEN.board.cells, WITNESS.split())}
BLOCKS = regions_from_labels({c: word[-1] for c, word in zip(OPEN.board.cells, WITNESS.split())})


def test_the_witness_passes_the_plain_check_and_a_swap_does_not():
    witness = with_values(OPEN, Solution(DIGITS, regions=BLOCKS))
    assert list(faults(OPEN, witness)) == []
    swapped = {**DIGITS, Cell(1, 1): DIGITS[Cell(1, 3)], Cell(1, 3): DIGITS[Cell(1, 1)]}
    assert "rule 3 (prime-blocks) is broken" in faults(OPEN, replace(witness, digits=swapped))


@pytest.mark.parametrize("backend", BACKENDS)
def test_the_encoding_allows_the_witness(backend):
    drawn = replace(OPEN, givens=DIGITS, regions=BLOCKS, region_size=None)
    assert gridproof.solve(drawn, backend=backend).status == "unique"
    with searching(replace(OPEN, givens=DIGITS), backend, Clock()) as search:
        together = [search.grid.same_region(block[0], cell) for block in BLOCKS for cell in block]
        assert search.find(together).regions == BLOCKS


def test_lines_run_through_edges_and_corners_as_stated():
    steps = {
        corners: {
            (b.row - a.row, b.column - a.column) for a, b, *_ in OPEN.board.straight_lines(corners)
        }
        for corners in (False, True)
    }
    assert steps[False] == {(0, 1), (1, 0), (1, 1)}
    assert steps[True] - steps[False] == {(2, 1), (1, 2), (1, -1)}


@pytest.mark.parametrize("seed", range(4))
def test_prime_blocks_against_brute_force(seed):
    rng = random.Random(seed)
    regions = ['"find"\nregion_size = 5', '"AAB AABB ABB"'][seed % 2]
    puzzle = gridproof.load(
        f'shape = "hex"\nrows = [3, 4, 3]\ndigits = "1-8"\nregions = {regions}\n'
        'rules = [{ type = "prime-blocks" }]'
    )
    planted = gridproof.solve(puzzle).solutions[seed // 2]
    givens = {cell: planted.digits[cell] for cell in rng.sample(puzzle.board.cells, 7)}
    assert assert_matches_brute_force(replace(puzzle, givens=givens)) > 0


@pytest.mark.parametrize(
    ("text", "givens"),
    [
        ('size = 3\nregions = "find"', 0),
        ('size = "2x4"\nregions = "find"\nregion_size = 2', 3),
        ('size = 3\nregions = "find"\nrules = [{ type = "doublers" }]', 1),
        ('size = 3\ndigits = "0-3"\nregions = "find"\nrules = [{ type = "schrodinger" }]', 1),
        ('shape = "hex"\nrows = [2, 3, 4]\ndigits = "1-3"\nregions = "find"', 4),
    ],
)
def test_found_regions_against_brute_force(text, givens):
    puzzle, _ = planted_puzzle(text, givens, random.Random(text))
    assert assert_matches_brute_force(puzzle) > 0
