"""Reflections: the setter's sequences, and brute force under every reading."""

import random
from dataclasses import replace
from itertools import product

import pytest

import gridproof
from compare import assert_matches_brute_force, assert_only_this_number_holds, filled_in, working
from gridproof import Cell
from gridproof.board import Direction
from gridproof.rules.reflections.pairs import ConsecutivePairs
from random_puzzles import planted_puzzle, random_rule, with_rules

# Where a ray starts, the cells that it sees, and their digits, a mirror's in brackets.
SEQUENCES = [
    ("r0c4", "DOWN_RIGHT", "r1c5 r2c6 r3c7 r4c8 r5c9", "1 2 3 4 5"),
    ("r0c0", "DOWN_RIGHT", " ".join(f"r{k}c{k}" for k in range(1, 10)), "9 7 5 6 4 3 2 1 8"),
    ("r0c1", "DOWN_RIGHT", "r1c2 r2c3 r3c4 r2c5 r1c6 r2c7 r3c8 r4c9", "9 8 [7] 4 [5] 7 9 8"),
    ("r0c1", "DOWN", "r1c1 r2c1 r3c1 r2c1 r1c1", "1 2 [3] 2 1"),
]


@pytest.mark.parametrize(("at", "direction", "cells", "seen"), SEQUENCES)
def test_the_setters_sequences_count_4(at, direction, cells, seen):
    sights = dict(zip(map(Cell.parse, cells.split()), seen.split()))
    puzzle = replace(
        gridproof.load('regions = "none"\nrules = [{ type = "reflectors" }]'),
        givens={cell: (int(digit.strip("[]")),) for cell, digit in sights.items()},
    )
    puzzle = filled_in(
        puzzle,
        lambda grid: [
            grid.marked("reflector", cell) if "[" in digit else ~grid.marked("reflector", cell)
            for cell, digit in sights.items()
        ],
    )
    clue = ConsecutivePairs(at=Cell.parse(at), direction=Direction[direction], count=4)
    assert f"it sees {seen}: count 4" in working(with_rules(puzzle, clue))[-1]
    assert_only_this_number_holds(lambda n: with_rules(puzzle, replace(clue, count=n)), 4)


@pytest.mark.parametrize(
    ("most", "then", "edge_on"),
    list(product(range(3), ["forbid", "stop", "pass"], ["seen", "unseen"])),
)
def test_against_brute_force(most, then, edge_on):
    rng = random.Random(f"{most} {then} {edge_on}")
    keys = f'max_reflections = {most}, then = "{then}", edge_on = "{edge_on}"'
    text = f'size = 4\nregions = "none"\nrules = [{{ type = "reflectors", {keys} }}]'
    puzzle, planted = planted_puzzle(text, 3, rng)
    counts = [
        assert_matches_brute_force(
            with_rules(puzzle, random_rule(ConsecutivePairs, puzzle, planted, rng)), backends
        )
        for backends in (["cnf"], ["cnf", "z3-int", "z3-bv"])
    ]
    assert any(counts)
