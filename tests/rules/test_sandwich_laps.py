"""The redundant facts of a Satanic sandwich lose no solution whose path goes round again."""

import random

import pytest

from compare import assert_matches_brute_force
from gridproof.analysis.search import searching
from gridproof.clock import Clock
from gridproof.rules.sandwiches import lap
from gridproof.rules.sandwiches.rule import SatanicSandwich
from gridproof.rules.sandwiches.walk import walk
from planting import CLASSIC, plant
from random_puzzles import planted_puzzle, with_rules


def lapping_clue(puzzle, planted, rng):
    """A true clue whose path starts a second lap, and ends within the rough running total."""
    longest = min(2 * puzzle.board.width, lap.ROUGH_SEGMENTS)
    for _ in range(3000):
        *crusts, marker = rng.sample(puzzle.digits, 3)
        at, quota = rng.choice(puzzle.board.sides), rng.randint(2, 4)
        path = walk(puzzle.board, planted, at, crusts, marker, quota)
        starts = [segment.start for segment in path.segments]
        if path.ends and path.score and len(set(starts)) < len(starts) <= longest:
            keys = {"crusts": tuple(crusts), "marker": marker, "quota": quota}
            return SatanicSandwich(at=at, sum=path.score, **keys)
    raise AssertionError("no path goes round again")


def small(seed):
    rng = random.Random(seed)
    text, givens = [('size = 4\nregions = "none"', 1), ("size = 6", 12)][seed % 2]
    puzzle, planted = planted_puzzle(text, givens, rng)
    return with_rules(puzzle, lapping_clue(puzzle, planted, rng))


def full_size(seed):
    rng = random.Random(seed)
    planted = plant(CLASSIC, rng)
    return with_rules(CLASSIC, *(lapping_clue(CLASSIC, planted, rng) for _ in range(2))), planted


def allows(puzzle, planted, encoding=None):
    with searching(puzzle, "cnf", Clock(), encoding=encoding) as search:
        return search.solver.solve(search.grid.spelling(planted))


@pytest.mark.parametrize("seed", range(8))
def test_against_brute_force(seed):
    backends = ["cnf", "z3-bv"] if seed == 0 else ["cnf"]
    assert assert_matches_brute_force(small(seed), backends) > 0


@pytest.mark.parametrize("encoding", [None, "implied=off"])
@pytest.mark.parametrize("seed", range(3))
def test_the_formula_allows_a_planted_grid(seed, encoding):
    assert allows(*full_size(seed), encoding)


def test_only_implied_facts_follow_the_path_past_its_lap(monkeypatch):
    """A rough total that asks for too much objects only where it sees the path end."""
    right = lap.roughly
    monkeypatch.setattr(
        lap, "roughly", lambda terms, on, wanted, units: right(terms, on, 9 * wanted, units)
    )
    puzzle, planted = full_size(0)
    assert not allows(puzzle, planted)
    assert allows(puzzle, planted, "implied=off")


def test_a_false_length_is_caught(monkeypatch):
    monkeypatch.setattr(lap, "shared", lambda number: number + (number.low < 0))
    puzzle, planted = full_size(0)
    assert not allows(puzzle, planted)
    assert allows(puzzle, planted, "implied=off")
