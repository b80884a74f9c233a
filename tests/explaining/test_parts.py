"""How rules are cut: the parts together say what the rule does, and each has its place."""

import pytest

import gridproof
from gridproof.backends import open_solver
from gridproof.clock import Clock
from gridproof.explaining.knowledge import Knowledge
from gridproof.explaining.reasons import Reasons, Source
from gridproof.explaining.wording.names import Names
from gridproof.logic import Model, all_of


def formula(holds):
    return f'{{ type = "formula", holds = "{holds}", text = "t" }}'


def reasons_of(rules):
    return Reasons(Knowledge(gridproof.load(f"size = 4\nrules = [{rules}]")))


def names_of(rules):
    reasons = reasons_of(rules)
    puzzle = reasons.known.puzzle
    own = reasons.of_source[Source(rule=len(puzzle.rules))]
    return [Names(puzzle).of_part(each.source, each.part, each.cells) for each in own]


GUARDED = '{ type = "shading" }, ' + formula(
    "all(all(a > b for b in neighbours(a)) for a in marked('shaded'))"
)


@pytest.mark.parametrize(
    "rules",
    [
        '{ type = "loop", moves = "king", walls = ["r1c1 r1c2"] }',
        '{ type = "loop", directed = true, one_way = ["r1c1 r1c2"] }',
        '{ type = "path", from = "r1c1", to = "r4c4", touch = "corners" }',
        '{ type = "path", from = "r1c1" }',
        '{ type = "path", count = 2 }',
        '{ type = "border-loop" }',
        '{ type = "yin-yang" }',
        '{ type = "doublers" }',
        formula("r1c1 > 1 and all(sum(row[:2]) > 3 for row in rows)"),
        GUARDED,
    ],
)
def test_the_parts_together_are_the_rule(rules):
    reasons = reasons_of(rules)
    every = reasons.known.puzzle.rules
    parts = all_of(each.formula for each in reasons.of_source[Source(rule=len(every))])
    whole = every[-1].encode(reasons.grid)
    for differs in whole & ~parts, parts & ~whole:
        model = Model()
        model.require("they differ", differs)
        solver = open_solver("cnf", Clock())
        solver.load(model)
        assert not solver.solve([])
        solver.close()


@pytest.mark.parametrize(
    ("holds", "places"),
    [
        ("all(c > 1 for c in [r1c1, r2c2])", ["for r1c1", "for r2c2"]),
        ("all(row[0] < row[3] for row in rows[:2])", ["for row 1", "for row 2"]),
        ("r1c1 > 1 and all(c < 4 for c in [r3c3, r4c4])", ["at r1c1", "for r3c3", "for r4c4"]),
        ("all(c > 1 and offset(c, 0, 1) > c for c in [r1c1, r3c1])", ["for r1c1", "for r3c1"]),
    ],
)
def test_each_turn_of_an_all_is_a_part(holds, places):
    assert names_of(formula(holds)) == [f'the rule "t" {place}' for place in places]


def test_a_turn_that_is_only_sometimes_taken_is_cut_too():
    assert 'the rule "t" at r1c1 and r1c2' in names_of(GUARDED)


def test_a_small_formula_without_turns_stays_whole():
    assert names_of(formula("r1c1 < r1c2 < r1c3")) == ['the rule "t"']
