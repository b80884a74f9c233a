"""Questions about a puzzle with a "?", and answers that time cuts short."""

import pytest

import gridproof
from gridproof import Cell
from gridproof.errors import OutOfTime
from gridproof.render.terminal import draw_candidates


def load(givens, *rules):
    tables = ", ".join(f"{{ {rule} }}" for rule in rules)
    return gridproof.load(f'size = 4\ngivens = "{givens:.<16}"\nrules = [{tables}]')


def clue(kind, cells, number='"?"'):
    return f'type = "{kind}", cells = "{cells}", sum = {number}'


@pytest.mark.parametrize("backend", ["cnf", "z3-int"])
def test_why_names_the_clash_where_suggest_finds_no_value(backend):
    puzzle = load("1..3..1.", clue("killer", "r1c1 r2c3"))
    assert gridproof.suggest(puzzle).options == []
    assert gridproof.why(puzzle, backend=backend).to_json()["conflict"] == [
        {"given": "r1c1"},
        {"given": "r2c3"},
        {"rule": 1},
    ]
    assert not any(gridproof.candidates(puzzle, backend=backend).digits.values())


def test_why_does_not_let_a_given_narrow_the_number():
    puzzle = load("1", clue("sum", "r1c1"), clue("sum", "r1c1", 4))
    assert gridproof.why(puzzle).to_json()["conflict"] == [{"given": "r1c1"}, {"rule": 2}]


def test_a_forbidden_total_may_be_one_that_nothing_reaches():
    puzzle = load("2", clue("rellik", "r1c1"))
    assert gridproof.why(puzzle).status == "solvable"
    assert gridproof.candidates(puzzle).digits[Cell(1, 1)] == [2]


def test_candidates_are_those_of_any_value():
    found = gridproof.candidates(load("1", clue("killer", "r1c1 r2c3"), clue("sum", "r4c4")))
    assert found.exact and found.digits[Cell(2, 3)] == [2, 3, 4]
    assert found.impossible[Cell(2, 3)] == [1] and not any(found.unknown.values())


def test_candidates_cut_short_tell_three_states_apart():
    def stop_after_one(stage):
        if stage.startswith("found"):
            raise OutOfTime

    puzzle = load("1", 'type = "shading"')
    part = gridproof.candidates(puzzle, progress=stop_after_one)
    whole = gridproof.candidates(puzzle)
    for cell, truly in whole.digits.items():
        assert sorted(part.digits[cell] + part.unknown[cell] + part.impossible[cell]) == [
            1,
            2,
            3,
            4,
        ]
        assert set(part.digits[cell]) <= set(truly) <= {*part.digits[cell], *part.unknown[cell]}
    assert len(part.marks["shaded"] + part.unknown_marks["shaded"]) == 16
    answer = part.to_json()
    assert answer["impossible"][0][:2] == [[2, 3, 4], [1]] and answer["unknown"][0][0] == []
    drawn = draw_candidates(puzzle, part.digits, part.marks, 80, part.unknown, part.unknown_marks)
    assert "?" + "".join(map(str, part.unknown[Cell(1, 2)])) in drawn.plain


@pytest.mark.parametrize("seed", range(6))
def test_generate_prefers_a_number_that_needs_no_given(seed):
    thermos = [f'type = "thermo", cells = "{cells}"' for cells in ("r1c1-r1c4", "r2c4 r3c4 r3c3")]
    puzzle = load("", *thermos, clue("sum", "r2c1 r3c1 r4c2"))
    options = gridproof.suggest(puzzle).options
    assert {status for _, status in options} == {"unique", "multiple"}
    made = gridproof.generate(puzzle, seed=seed).puzzle
    assert not made.givens and (made.rules[-1].sum, "unique") in options


@pytest.mark.parametrize("seed", range(4))
def test_generate_next_prefers_numbers_that_need_only_the_setters_givens(seed):
    puzzle = load("123434", clue("sum", "r3c1 r3c2 r2c3"), clue("sum", "r4c1"))
    made = gridproof.generate(puzzle, seed=seed).puzzle
    assert made.givens.items() <= puzzle.givens.items()
    assert gridproof.solve(made).status == "unique"
