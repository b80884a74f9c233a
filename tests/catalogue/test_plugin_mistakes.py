"""A plugin's mistake is bad input, and comes with its cure."""

import sys

import pytest

import gridproof
from gridproof import PuzzleError
from gridproof.catalogue.registry import blame_plugin, load_built_in
from gridproof.puzzle import RULE_TYPES

TRUE = "def encode(self, grid): return TRUE"
FIRST = "grid.digit(grid.board.cells[0])"


@pytest.fixture
def puzzle_of(tmp_path):
    def load(*lines, base="Rule", type="mine", keys=""):
        path = tmp_path / "mine.py"
        head = f"from gridproof.rulekit import *\nclass Mine({base}, type={type!r}):"
        path.write_text("\n    ".join([head, *lines]))
        gridproof.load_plugin(path)
        return gridproof.load(f'size = 4\nrules = [{{ type = "{type}"{keys} }}]')

    load_built_in()
    before = dict(RULE_TYPES)
    yield load
    RULE_TYPES.clear()
    RULE_TYPES.update(before)
    for name in [name for name in sys.modules if name.startswith("gridproof plugin ")]:
        del sys.modules[name]


@pytest.mark.parametrize(
    ("lines", "options", "cure"),
    [
        ([f"def encode(self, grid): return variable('x', [1, 2]) == {FIRST}"], {}, "add def holds"),
        (["k: float", TRUE], {"keys": ", k = 1.5"}, "declare it as Amount"),
        (["k: list[int]", TRUE], {"keys": ", k = [1]"}, "declare it as a tuple"),
        (["k: tuple[dict, ...]", TRUE], {"keys": ", k = [{}]"}, "type dict"),
        (["k: 'Nope'", TRUE], {}, "import it"),
        (["K: int", TRUE], {"keys": ", K = 1"}, "name the field 'k'"),
        ([TRUE], {"type": "My_Rule"}, 'write type="my-rule"'),
        ([TRUE], {"type": "Killer"}, "a name that is not taken"),
        (["def encode(self, grid): return grid.marked('x', Cell(1, 1))"], {}, "add the rule"),
        ([TRUE], {"base": "Marker"}, 'mark = "mine"'),
        (["mark = 'm'"], {"base": "Modifier"}, "nothing places the mark 'm'"),
        (["mark = 'm'"], {"base": "Scattered"}, "add def worth"),
        (["mark = 'm'", "def worth(self, v): return 3"], {"base": "Scattered"}, "worth returns 3"),
        (["def encode(self, grid): return True"], {}, "write rulekit's TRUE"),
        (["def encode(self, grid): pass"], {}, "encode returns None"),
        ([f"def encode(self, grid): return {FIRST}"], {}, "encode returns a number"),
        (["pass"], {"base": "LineClue", "keys": ', cells = "r1c1 r1c2"'}, "add def accepts"),
        ([TRUE, "def holds(self, solution): return True"], {}, "holds.self, grid, solution"),
        ([TRUE, "def holds(self, grid, solution): pass"], {}, "holds returns None"),
        (["raise SystemExit(0)"], {}, "must not exit"),
    ],
)
def test_each_mistake_names_its_cure(puzzle_of, lines, options, cure):
    with pytest.raises(PuzzleError, match=cure):
        gridproof.solve(puzzle_of(*lines, **options))


def test_check_does_not_take_a_list_for_true(puzzle_of):
    puzzle = puzzle_of(f"def encode(self, grid): return [{FIRST} == 2]")
    with pytest.raises(PuzzleError, match="encode returns a list"):
        gridproof.check(puzzle, gridproof.load_filled("1234341221434321", puzzle))


def test_a_drawing_that_fails_is_blamed_on_the_plugin(puzzle_of):
    puzzle = puzzle_of(TRUE, "def draw(self, puzzle): pass")
    with pytest.raises(TypeError) as failure:
        gridproof.svg(puzzle)
    assert "draw returns None" in blame_plugin(failure.value)


def test_a_field_of_any_type_works_while_it_keeps_its_default(puzzle_of):
    puzzle = puzzle_of("k: float = 1.5", "n: int | float = 1", TRUE, keys=", n = 2")
    assert gridproof.solve(puzzle).status == "multiple"


def test_a_sound_plugin_is_not_blamed_for_a_fault_of_ours(puzzle_of, monkeypatch):
    puzzle = puzzle_of(TRUE)
    monkeypatch.setattr("gridproof.analysis.search.faults", lambda *_: iter(["a fault"]))
    with pytest.raises(gridproof.InternalError):
        gridproof.solve(puzzle)
