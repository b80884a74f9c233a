"""Rules from outside: the manual's three examples, native formulas, and the testing kit."""

import json
import os
from pathlib import Path

import pytest

import gridproof
from gridproof import PuzzleError, testing
from gridproof.puzzle import RULE_TYPES
from gridproof.rulekit import Cells, Marker, Rule, as_clauses, as_z3, exactly_one
from shell import run

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
LATIN = 'size = 3\nregions = "none"\n'

pytestmark = pytest.mark.usefixtures("only_built_in_types_afterwards")


@pytest.mark.parametrize(
    ("example", "text"),
    [
        (
            "zigzag",
            'size = 4\ngivens = "1... .... .... ...."\n'
            'rules = [{ type = "zigzag", cells = "r1c2 r2c3 r3c3 r4c4" }]',
        ),
        (
            "squarers",
            LATIN
            + 'rules = [{ type = "squarers" }, { type = "sum", cells = "r1c1 r1c2", sum = 11 }]',
        ),
        (
            "island",
            LATIN + 'givens = "12. ... ..."\nrules = [{ type = "island", size = 3, sum = 5 }]',
        ),
    ],
)
def test_the_examples_agree_with_brute_force_and_can_be_generated(example, text):
    gridproof.load_plugin(EXAMPLES / f"{example}.py")
    assert testing.assert_agrees(text) > 1
    assert gridproof.solve(gridproof.generate(gridproof.load(text)).puzzle).status == "unique"


@pytest.mark.parametrize(("least", "kinds"), [(1, ["too loose"]), (3, ["too tight"]), (2, [])])
def test_a_counterexample_is_shown_either_way(least, kinds):
    class Big(Rule, type="big"):
        cells: Cells

        def encode(self, grid):
            return grid.digit(self.cells[0]) >= least

        def holds(self, grid, solution):
            return solution.digit(self.cells[0]) >= 2

    found = list(
        testing.counterexamples(LATIN + 'rules = [{ type = "big", cells = "r1c1" }]', ["cnf"])
    )
    assert [each.kind for each in found] == kinds
    assert all(str(each).splitlines()[1][0] == "12"[least == 3] for each in found)


def test_a_rule_may_be_defined_again_but_not_take_anothers_type():
    for _ in range(2):

        class Mine(Rule, type="mine"):
            pass

    assert RULE_TYPES["mine"] is Mine
    with pytest.raises(PuzzleError, match="already a rule"):

        class Killer(Rule, type="killer"):
            pass


def test_marks_that_are_no_part_of_the_answer_never_count():
    class Some(Marker, type="some"):
        mark = "chosen"
        is_answer = False

        def encode(self, grid):
            return exactly_one(grid.marked(self.mark, cell) for cell in grid.board.cells)

    assert gridproof.count(gridproof.load(LATIN + 'rules = [{ type = "some" }]')).count == 12


@pytest.mark.parametrize("backend", ["cnf", "z3-int"])
def test_a_rule_in_one_back_ends_own_terms(backend):
    class Corner(Rule, type="corner"):
        def encode(self, grid):
            digit = grid.digit(grid.board.cells[0])
            if backend == "cnf":
                return as_clauses(lambda literal, fresh: [[-literal(digit == 2)]])
            return as_z3(lambda term: term(digit) % 2 == 1)

        def holds(self, grid, solution):
            return solution.digit(grid.board.cells[0]) != 2

    text = LATIN + 'rules = [{ type = "corner" }]'
    assert testing.assert_agrees(text, [backend]) == 8
    clash = gridproof.load('givens = "2.. ... ..."\n' + text)
    assert len(gridproof.why(clash, backend=backend).conflict) == 2
    with pytest.raises(PuzzleError, match=f"needs --backend {backend}"):
        gridproof.solve(gridproof.load(text), backend="z3-bv")


def test_the_command_takes_a_plugin_and_blames_a_broken_one(tmp_path):
    assert "default 1" in run("rules", "zigzag", "--plugin", EXAMPLES / "zigzag.py").stdout
    broken = tmp_path / "broken.py"
    broken.write_text(
        "from gridproof.rulekit import Rule\nclass Bad(Rule, type='bad'):\n"
        "    def encode(self, grid):\n        return 1 / 0\n"
    )
    result = run("solve", 'size = 4\nrules = [{ type = "bad" }]', "--plugin", broken)
    assert result.returncode == 2
    assert "broken.py, line 4: ZeroDivisionError" in result.stderr


def test_an_installed_package_brings_rules_by_entry_point(tmp_path):
    (tmp_path / "mine-1.0.dist-info").mkdir()
    (tmp_path / "mine-1.0.dist-info/METADATA").write_text("Name: mine\nVersion: 1.0\n")
    (tmp_path / "mine-1.0.dist-info/entry_points.txt").write_text(
        "[gridproof.rules]\nmine = squarers\n"
    )
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join([str(tmp_path), str(EXAMPLES)])}
    result = run("count", LATIN + 'rules = [{ type = "squarers" }]', "--json", env=environment)
    assert json.loads(result.stdout)["count"] == 36
