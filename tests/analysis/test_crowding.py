"""Long sums that nearly use up the regions are added up, and that loses no solution."""

import random

import pytest

import gridproof
from gridproof.analysis import implied
from gridproof.testing import brute_force

EMPTY_GRID = gridproof.load("size = 4")


@pytest.mark.parametrize("sign", [1, -1])
def test_the_count_is_that_of_brute_force(sign, monkeypatch):
    stated = []
    crowded = implied.crowded
    monkeypatch.setattr(implied, "crowded", lambda *a: stated.append([*crowded(*a)]) or stated[-1])
    rng, grids = random.Random(sign), list(brute_force(EMPTY_GRID))
    for _ in range(25):
        planted = rng.choice(grids)
        extreme = sorted(EMPTY_GRID.board.cells, key=lambda cell: -sign * planted.digit(cell))[:10]
        lines = [rng.sample(extreme, rng.choice((5, 6))) for _ in range(rng.choice((2, 3)))]
        totals = [sum(map(planted.digit, line)) for line in lines]
        rules = ", ".join(
            f'{{ type = "sum", cells = "{" ".join(map(str, line))}", sum = {total} }}'
            for line, total in zip(lines, totals)
        )
        wanted = sum([sum(map(grid.digit, line)) for line in lines] == totals for grid in grids)
        assert gridproof.count(gridproof.load(f"size = 4\nrules = [{rules}]")).count == wanted
    assert sum(map(bool, stated)) > 15
