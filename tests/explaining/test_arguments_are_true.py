"""Every line of every argument of random small puzzles, by brute force over the plain checks."""

from copy import deepcopy
from functools import cache

import pytest

import gridproof
from argued_puzzles import FAMILIES, argued_puzzle
from argument_check import Checker, claims_in

QUICK = [(family, seed) for family in FAMILIES for seed in range(2)]
SLOW = [(family, seed) for family in FAMILIES for seed in range(2, 12)]
CASES = [*QUICK, *(pytest.param(*case, marks=pytest.mark.slow) for case in SLOW)]
WITH_A_WHOLE_BOARD_RULE = ("pieces", "yin-yang", "loops")


@cache
def solved(family, seed):
    puzzle = argued_puzzle(family, seed)
    return puzzle, gridproof.steps(puzzle).to_json()


def each_step(family, seed):
    """Each with a checker that knows what came before it."""
    puzzle, path = solved(family, seed)
    checker = Checker(puzzle)
    for step in path["steps"]:
        yield checker, step
        checker.take(step)


@pytest.mark.parametrize(("family", "seed"), CASES)
def test_each_step_and_each_line_follows_from_what_it_names(family, seed):
    for checker, step in each_step(family, seed):
        assert list(checker.faults(step)) == [], step["number"]
        assert checker.follows(claims_in(step), step["because"]), step
        assert step["argument"] or len(step["because"]) < 2, step
    puzzle, path = solved(family, seed)
    verdict = gridproof.solve(puzzle).status
    assert path["status"] == {"unique": "solved"}.get(verdict, verdict)


@pytest.mark.parametrize(("family", "seed"), CASES)
def test_no_step_names_a_needless_reason(family, seed):
    """A connected piece or a route may give much alone, but only by a search that has no short
    argument. Beside one, a step may name a clue that spares that search, if a line uses it."""
    for checker, step in each_step(family, seed):
        lines = step["argument"] if family in WITH_A_WHOLE_BOARD_RULE else []
        used = [reason for line in lines for reason in line["because"]]
        for reason in step["because"]:
            fewer = [each for each in step["because"] if each != reason]
            is_used = reason in used or (lines and "house" in reason)
            assert is_used or not checker.follows(claims_in(step), fewer), (step["number"], reason)


def test_the_quick_puzzles_have_lines_of_each_sort():
    lines = [line for case in QUICK for s in solved(*case)[1]["steps"] for line in s["argument"]]
    assert {line["kind"] for line in lines} >= {"follows", "supposed", "contradiction", "refuted"}
    assert {key for line in lines for key in line} >= {"marks", "layers", "quantities"}


def a_step_with_a_supposition():
    """Its second line needs its reason."""
    for checker, step in (found for case in QUICK for found in each_step(*case)):
        kinds = [line["kind"] for line in step["argument"]]
        if kinds[:2] == ["supposed", "follows"] and kinds.count("supposed") == 1:
            first, second, *_ = step["argument"]
            if not checker.follows(claims_in(second), (), claims_in(first)):
                return checker, deepcopy(step)
    raise AssertionError("no quick puzzle has such a step")


def claim_too_much(lines):
    lines[1]["removes"] = {"r1c1": [1, 2, 3, 4]}


def conclude_what_was_supposed(lines):
    lines[-1] = lines[0] | {"kind": "refuted", "depth": 0}


@pytest.mark.parametrize(
    ("falsify", "fault"),
    [
        (claim_too_much, "it does not follow"),
        (lambda lines: lines[1].update(because=[]), "it does not follow"),
        (conclude_what_was_supposed, "it does not follow"),
        (lambda lines: lines[1].update(kind="recalled", step=999), "it does not follow"),
        (lambda lines: lines[1].update(depth=0), "its depth is wrong"),
        (lambda lines: lines.pop(-2), "the supposition has not failed"),
        (lambda lines: lines.pop(), "it does not end in the step's conclusions"),
    ],
)
def test_the_check_catches_a_falsified_line(falsify, fault):
    checker, step = a_step_with_a_supposition()
    assert list(checker.faults(step)) == []
    falsify(step["argument"])
    assert fault in [what for what, _ in checker.faults(step)]
