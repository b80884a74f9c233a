"""Whether two puzzles have the same solutions, by asking for one that tells them apart."""

from dataclasses import replace

import gridproof
from gridproof.puzzle import RULE_TYPES


def implies(puzzle, other):
    broken = RULE_TYPES["none-of"](rules=(RULE_TYPES["all-of"](rules=other.rules),))
    return gridproof.solve(replace(puzzle, rules=(*puzzle.rules, broken))).status == "none"


def assert_same_solutions(puzzle, back):
    assert not back.unread
    for key in ("board", "digits", "regions", "region_size", "givens", "latin"):
        assert getattr(back, key) == getattr(puzzle, key)
    assert set(back.rules) == set(puzzle.rules) or (implies(puzzle, back) and implies(back, puzzle))
