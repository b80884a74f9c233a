"""Files as people keep them get their stated answers."""

import pytest

import corpus
from saved import outcome_of_solve, outcomes_of_batch


@pytest.mark.parametrize("case", corpus.cases("as-saved"))
def test_a_saved_file_gets_its_answer(case, tmp_path):
    path = tmp_path / case["filename"]
    path.write_bytes(case["input"].encode())
    found = outcomes_of_batch(path)
    if case["command"] == "solve" or len(found) == 1:
        assert [outcome_of_solve(path).partition(":")[0]] == [found[0].partition(":")[0]]
    if not (found[0].startswith("error") and case.get("may_refuse", "\0") in found[0]):
        assert [outcome.partition(":")[0] for outcome in found] == case["expect"]
