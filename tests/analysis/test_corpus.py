"""Puzzles with known answers get them."""

import pytest

from corpus import assert_count, assert_verdict, cases
from gridproof.backends import BACKENDS


@pytest.mark.parametrize("case", cases("modifiers"))
def test_published_modifier_puzzles(case):
    assert_verdict(case)


@pytest.mark.parametrize("case", cases("plain"))
@pytest.mark.slow
def test_plain_grids(case):
    assert_count(case)
    for backend in BACKENDS:
        assert_verdict(case, backend)


@pytest.mark.parametrize("case", cases("full-size"))
@pytest.mark.slow
def test_full_size_flagships(case):
    assert_verdict(case)


@pytest.mark.parametrize(
    "backend", ["cnf", *(pytest.param(name, marks=pytest.mark.slow) for name in BACKENDS[1:])]
)
@pytest.mark.parametrize("case", cases("pitfalls") + cases("small-boards"))
def test_small_boards(case, backend):
    assert_count(case, backend)
    if case.get("solution"):
        assert_verdict(case, backend)
