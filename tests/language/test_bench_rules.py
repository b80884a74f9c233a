"""The rule sets in bench/ must admit their puzzles' published solutions."""

from dataclasses import replace

import pytest

import gridproof
from bench.own_rules.in_the_file import FOLDERS, document
from corpus import cases
from gridproof.formats.own.document import read_document


@pytest.mark.parametrize("case", cases("own-rules"))
@pytest.mark.parametrize("spelling", FOLDERS)
@pytest.mark.slow
def test_the_published_solution_is_admitted(case, spelling):
    puzzle = read_document(document(case["name"], case["clues"], spelling))
    frame = [cell for row in puzzle.board.frame for cell in row]
    givens = {cell: (int(digit),) for cell, digit in zip(frame, case["solution"]) if digit != "."}
    assert gridproof.count(replace(puzzle, givens=givens), limit=1).count == 1
