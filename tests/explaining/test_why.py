"""`steps --why`: only the steps that one fact needs."""

from dataclasses import replace

import pytest

import gridproof
from argued_puzzles import FAMILIES, argued_puzzle
from argument_check import Checker, Claim, claims_in
from gridproof import Cell, PuzzleError
from plain_tables import digit

TWO_CAGES = """size = 4
givens = "...1 .... .... ...."
rules = [
  { type = "killer", cells = "r4c3 r4c4", sum = 6 },
  { type = "killer", cells = "r1c1 r2c1", sum = 3 },
]"""
ALMOST = 'size = 4\ngivens = ".234 3412 2143 432."'
DOUBLED = """size = 4
givens = "1234 3412 2143 4321"
rules = [{ type = "doublers" }, { type = "sum", cells = "r1c1 r1c2", sum = 4 }]"""


def why(text, fact):
    return gridproof.steps(gridproof.load(text), why=fact)


def last_fact(steps):
    """As a user would ask for it, and as the checker has it."""
    for step in reversed(steps):
        for claim in claims_in(step):
            if claim.unknown[0] == "digit":
                return f"{claim.unknown[1]}{'=' if claim.is_true else '!='}{claim.value}", claim
            if claim.unknown[0] == "marks":
                _, mark, cell = claim.unknown
                return f"{cell}{'=' if claim.value else '!='}{mark}", claim
    return None


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 5))]
)
@pytest.mark.parametrize("family", FAMILIES)
def test_the_kept_steps_suffice_by_themselves(family, seed):
    puzzle = argued_puzzle(family, seed)
    if gridproof.solve(puzzle).status == "none":
        puzzle = replace(puzzle, givens={})
    whole = gridproof.steps(puzzle).to_json()["steps"]
    recalling = [[step] for step in whole if any("step" in line for line in step["argument"])]
    for fact, claim in filter(None, map(last_fact, [whole, *recalling])):
        path, checker = gridproof.steps(puzzle, why=fact).to_json(), Checker(puzzle)
        assert path["status"] == "shown"
        for step in path["steps"]:
            assert set(claims_in(step)) <= set(claims_in(whole[step["number"] - 1]))
            assert list(checker.faults(step)) == []
            assert checker.follows(claims_in(step), step["because"]), step
            checker.take(step)
        assert checker.follows([claim])
    assert last_fact(whole), "the puzzle gave no fact to ask about"


def test_steps_about_another_corner_are_dropped():
    puzzle = gridproof.load(TWO_CAGES)
    whole, path = gridproof.steps(puzzle), why(TWO_CAGES, "r2c1=1")
    kept = path.to_json()["steps"]
    assert {"rule": 1} in [r for step in whole.to_json()["steps"] for r in step["because"]]
    assert {r["rule"] for step in kept for r in step["because"] if "rule" in r} == {2}
    for dropped in kept:
        checker, holds = Checker(puzzle), []
        for step in (step for step in kept if step is not dropped):
            holds.append(checker.follows(claims_in(step), step["because"]))
            checker.take(step)
        assert not (all(holds) and checker.follows([Claim(digit("r2c1"), 1)]))


def test_a_merged_step_keeps_only_the_deduction_that_is_needed():
    (whole,) = gridproof.steps(gridproof.load(ALMOST)).steps
    (step,) = why(ALMOST, "r4c4").steps
    assert (len(whole.places), step.places, step.number) == (2, {Cell(4, 4): (1,)}, 1)
    assert "r1c1" not in step.text


def test_the_search_stops_at_the_fact_and_steps_keep_their_numbers():
    puzzle, seen = gridproof.load("classic"), []
    whole = gridproof.steps(puzzle)
    chain = next(step for step in whole.steps if step.kind == "chain")
    ((cell, (gone,)),) = chain.removes.items()
    path = gridproof.steps(puzzle, why=f"{cell}≠{gone}", on_step=seen.append)
    assert len(path.steps) < len(seen) == chain.number == path.steps[-1].number == path.hardest
    assert path.step(chain.number).text == chain.text


def test_a_digit_that_a_placed_peer_strikes_needs_that_placement():
    text = 'size = 4\ngivens = ".234 .... .... ...."'
    (step,) = why(text, "r4c1!=1").steps
    assert step.places == {Cell(1, 1): (1,)}


@pytest.mark.parametrize("fact", ["r1c1=1", " R1C1 = 1 ", "r1c1", "r1c1 is 1", "r 1 c 1==1"])
def test_a_digit_may_be_asked_for_in_many_ways(fact):
    assert [step.places for step in why(ALMOST, fact).steps] == [{Cell(1, 1): (1,)}]


@pytest.mark.parametrize(
    ("fact", "cell", "is_marked"),
    [
        ("r1c1=doubler", "r1c1", True),
        ("r1c1 is a Doubler", "r1c1", True),
        ("r1c2≠doubler", "r1c2", False),
        ("r1c2 is not a doubler", "r1c2", False),
    ],
)
def test_a_mark_may_be_asked_for_even_in_a_given(fact, cell, is_marked):
    assert why(DOUBLED, fact).to_json()["steps"][-1]["marks"]["doubler"][cell] is is_marked


@pytest.mark.parametrize(
    ("text", "fact", "message"),
    [
        (TWO_CAGES, "r5c1=1", "r5c1 is not on the board"),
        (TWO_CAGES, "r1c4", "r1c4 is given as 1"),
        (TWO_CAGES, "r1c1!=1", "takes no step: row 1 has its 1 given in r1c4"),
        (TWO_CAGES, "r1c1=1", "is false: row 1"),
        (TWO_CAGES, "r1c1=3", "false in every solution"),
        (TWO_CAGES, "r1c1=5", "the digits are 1 to 4"),
        (TWO_CAGES, "r1c1=doubler", "has no marks"),
        (TWO_CAGES, "", "write it like r1c1=4"),
        (TWO_CAGES, "r1c1=", "write it like r1c1=4"),
        (DOUBLED, "r1c1=shaded", "the marks are doubler"),
        ("size = 4", "r1c1=1", "not forced"),
        ("size = 4", "r1c1", "not forced"),
        ('size = 4\ngivens = "11.. .... .... ...."', "r4c4=2", "has no solution"),
    ],
)
def test_a_fact_that_has_no_steps_is_refused_with_its_reason(text, fact, message):
    with pytest.raises(PuzzleError, match=message):
        why(text, fact)


def test_the_command_gives_the_kept_steps_or_an_error(command):
    status, answer = command("steps", TWO_CAGES, "--why", "r2c1=1", "--json")
    numbers = [step["number"] for step in answer["steps"]]
    assert (status, answer["status"], answer["solved"]) == (0, "shown", False)
    _, shown = command("steps", TWO_CAGES, "--why", "r2c1=1")
    assert [int(line.split(".")[0]) for line in shown.split("\n") if ". [" in line] == numbers
    assert command("steps", TWO_CAGES, "--why", "r9c9")[0] == 2
    assert command("steps", TWO_CAGES, "--why", "r2c1", "--next")[0] == 2
