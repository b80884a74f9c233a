"""Other people's puzzles, read from beside the checkout. Tests that need them skip without."""

import json
from pathlib import Path

import pytest

import gridproof

FOLDER = Path(__file__).parents[3] / "shared" / "corpus"


def cases(name, keep=lambda case: True):
    path = FOLDER / f"{name}.jsonl"
    if not path.exists():
        return [
            pytest.param(None, marks=pytest.mark.skip(f"../shared/corpus/{path.name} is absent"))
        ]
    records = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return [pytest.param(case, id=case["name"]) for case in records if keep(case)]


def puzzle_of(case):
    return gridproof.load(case.get("input") or case["toml"])


def assert_is_stated_solution(solution, stated):
    found = solution.to_json()
    if isinstance(stated, dict):
        assert {key: found[key] for key in stated} == stated
        return
    cells = [cell for row in found["digits"] for cell in row]
    written = ["/".join(map(str, cell)) if isinstance(cell, list) else str(cell) for cell in cells]
    assert written == (stated.split() if " " in stated else list(stated))


def assert_verdict(case, backend="cnf"):
    verdict = gridproof.solve(
        puzzle_of(case), backend=backend, unique_on=case.get("unique_on", "marks")
    )
    assert verdict.status == (
        case.get("expect") or ["none", "unique", "multiple"][min(case["count"], 2)]
    )
    if verdict.status == "unique" and case.get("solution"):
        assert_is_stated_solution(verdict.solutions[0], case["solution"])


def assert_count(case, backend="cnf"):
    counted = gridproof.count(
        puzzle_of(case), backend=backend, unique_on=case.get("unique_on", "marks")
    )
    assert (counted.count, counted.exact) == (case["count"], True)
