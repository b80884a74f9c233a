"""What a file defines, through each question that a setter asks."""

import json
from xml.etree import ElementTree

import pytest

import gridproof
from compare import assert_matches_brute_force
from gridproof.formats.fpuzzles.writer import to_fpuzzles
from shell import run

GRID = "1234 3412 2143 4321"
OWN = """
[unknowns]
A = "3-7"
K = { values = "1-4", count = 2 }
[data]
pair = "r1c1 r1c2"
step = 1
[define.mod-cage]
text = "<b>Remainders</b> [red]"
keys = ["cells", "name", "by"]
defaults = { by = 5 }
holds = "sum(cells) % by == name"
draw = "cage"
label = "<{name}&\\u001b"
[[rules]]
type = "formula"
text = "<i>[bold]\\u001b[2J\\n(assert false)"
holds = "sum(pair) == A and K == [r1c1, r1c1 + step]"
[[rules]]
type = "mod-cage"
cells = "r2c1-r2c3"
"""


def text(keys="name = 3", givens="1234 .4.. 2... ...1"):
    return f'size = 4\ngivens = "{givens}"{OWN}{keys}\n'


def puzzle(*arguments):
    return gridproof.load(text(*arguments))


def test_solve_gives_unknowns_working_and_a_code(tmp_path):
    picture = tmp_path / "p.svg"
    done = run("solve", "-", "--explain", "--code", "row(2)", "--svg", picture, input=text())
    assert done.returncode == 0 and "\x1b" not in done.stdout
    assert "A = 3, K = [1 2]" in done.stdout and "Code: 3412" in done.stdout
    assert not [e for e in ElementTree.parse(picture).iter() if e.tag.endswith(("}b", "}i"))]


def test_an_unknown_is_part_of_the_answer():
    free = f'size = 4\ngivens = "{GRID}"\n[unknowns]\nA = '
    assert gridproof.count(gridproof.load(free + '"1-3"')).count == 3
    helper = gridproof.load(free + '{ values = "1-3", answer = false }')
    assert gridproof.solve(helper).status == "unique"


def test_check_says_which_cage_fails():
    wrong = puzzle("name = 4")
    (working,) = gridproof.check(wrong, gridproof.load_filled(GRID, wrong)).working
    assert working.name == "mod-cage r2c1 r2c2 r2c3" and "sum(cells) is 8" in working.lines[0]
    solved = json.dumps(gridproof.solve(puzzle()).to_json())
    assert gridproof.check(puzzle(), gridproof.load_filled(solved, puzzle())).passes


def test_why_and_redundant():
    assert [clue.rule for clue in gridproof.why(puzzle("name = 0")).conflict] == [2]
    spare = gridproof.redundant(puzzle("name = 3", GRID)).redundant
    assert [clue.rule for clue in spare if clue.rule] == [2]


def test_a_question_mark_in_a_defined_key():
    def options(keys):
        return [value for value, _ in gridproof.suggest(puzzle(keys, GRID)).options]

    assert options('name = "?"') == [3]
    assert options('name = 2\nby = "?"') == [3, 6]


def test_generate_keeps_the_definitions():
    made = gridproof.generate(puzzle('name = "?"', "." * 16)).puzzle
    again = gridproof.load(gridproof.write_toml(made))
    assert again == made and gridproof.solve(again).status == "unique"


@pytest.mark.parametrize("variation", ["mod-cage.name=3,0", "data.step=1,4"])
def test_compare(variation):
    result = gridproof.compare(gridproof.vary(puzzle(), variation))
    assert [verdict.status for verdict in result.verdicts] == ["unique", "none"]


@pytest.mark.parametrize(
    "keys",
    ['name = "<4"', 'name = "A"', 'name = 2\nby = "A"', 'name = 1\nby = "2-4"', 'name = "3"'],
)
def test_loose_keys_match_brute_force(keys):
    assert assert_matches_brute_force(puzzle(keys, "1234 .... .... ...."), ["cnf", "z3-bv"]) > 0


def test_exports_keep_text_as_text():
    assert "<" not in to_fpuzzles(puzzle())[0]["ruleset"].replace("<=", "")
    for form in ("dimacs", "smtlib"):
        assert "\n(assert false)" not in gridproof.encode(puzzle(), to=form)


def test_certificate_and_batch(tmp_path):
    (file := tmp_path / "p.toml").write_text(text())
    assert run("certify", file, "-o", tmp_path / "proof").returncode == 0
    assert run("verify", tmp_path / "proof").returncode == 0
    assert [result["status"] for result in gridproof.solve_batch(file, jobs=1)] == ["unique"]


@pytest.mark.parametrize("mark", ["", 'mark = "triple"'])
def test_a_defined_modifier(mark):
    tripled = gridproof.load(
        'size = 3\nregions = "none"\nrules = [{ type = "times", by = 3 },'
        ' { type = "sum", cells = "r1c1 r2c2", sum = ">8" }]\n'
        f'[define.times]\nkeys = ["by"]\nvalue = "by * cell"\n{mark}'
    )
    assert assert_matches_brute_force(tripled) > 0
    assert gridproof.compare(gridproof.vary(tripled, "times.by=3,2")).witness
    assert gridproof.candidates(tripled).exact
    made = gridproof.generate(tripled).puzzle
    assert gridproof.redundant(gridproof.load(gridproof.write_toml(made))).status == "unique"
    assert run("solve", "-", "--explain", input=gridproof.write_toml(made)).returncode == 0


@pytest.mark.parametrize("key", ["name", "text", "draw", "sum", "holds", "self", "mark", "at"])
def test_keys_named_like_attributes(key):
    own = gridproof.load(
        f'size = 4\nrules = [{{ type = "own", {key} = 2 }}]\n'
        f'[define.own]\nkeys = ["{key}"]\nholds = "r1c1 == {key}"'
    )
    assert gridproof.count(own).count == 72
    assert gridproof.load(gridproof.write_toml(own)) == own
