"""An encoding that is made too tight on purpose is caught by brute force.

Each mutant is as tight on a filled grid as on an open one, so only a `holds` of its own can tell.
"""

from itertools import combinations

import pytest

import gridproof
from gridproof.logic import all_of, count
from gridproof.rules.cages import Connected
from gridproof.rules.comparing_lines import Nabner, Renban
from gridproof.testing import assert_agrees


def three_apart(rule, grid):
    return all_of(abs(a - b) >= 3 for a, b in combinations(grid.values(rule.cells), 2))


def never_the_highest_run(rule, grid):
    return all_of(value != grid.puzzle.digits[-1] for value in grid.values(rule.cells))


def never_round_the_centre(rule, grid):
    """As if the piece had to be reached from its first cell in too few steps."""
    return count(grid.value(cell).among(rule.values) for cell in grid.board.rim) < 6


@pytest.mark.parametrize(
    ("kind", "keys", "too_much"),
    [
        (Nabner, 'cells = "r2c1 r2c2"', three_apart),
        (Renban, 'cells = "r2c1 r2c2"', never_the_highest_run),
        (Connected, "values = [1, 2, 3]", never_round_the_centre),
    ],
    ids=["nabner", "renban", "connected"],
)
def test_a_mutant_is_caught(monkeypatch, kind, keys, too_much):
    puzzle = gridproof.load(
        'size = 3\ndigits = "1-4"\nregions = "none"\ngivens = "123 ... ..."\n'
        f'rules = [{{ type = "{kind.type}", {keys} }}]'
    )
    assert assert_agrees(puzzle, ["cnf"]) > 1
    encode = kind.encode
    monkeypatch.setattr(kind, "encode", lambda rule, g: encode(rule, g) & too_much(rule, g))
    with pytest.raises(AssertionError, match="too tight on cnf"):
        assert_agrees(puzzle, ["cnf"])
