"""From drawings to rules: joining, `--as`, `--define`, and the file that names each look once."""

import pytest

import corpus
import gridproof
from gridproof import PuzzleError
from sudokupad_pictures import BULB, SOLUTION, THERMO, line, picture, symbol, text

ARROW = {"wayPoints": [[0.5, 0.9], [0.5, 2.5]], "color": "#a1a1a1", "headLength": 0.3}
POINTER = {"wayPoints": [[-0.2, 0.8], [-0.02, 0.98]], "color": "#000", "headLength": 0.3}
RING = symbol(0.5, 0.5, 0.8, "#FFFFFF", borderColor="#a1a1a1")


@pytest.mark.parametrize(
    ("parts", "seen", "rule"),
    [
        (THERMO, "grey line with a bulb on r1c1 r1c2 r1c3", '"thermo", cells = "r1c1-r1c3"'),
        (
            {"lines": [line("#CFCFCF", "13 12 11")], "underlays": [BULB]},
            "grey line with a bulb on r1c1 r1c2 r1c3",
            '"thermo", cells = "r1c1-r1c3"',
        ),
        (
            {"arrows": [ARROW], "overlays": [RING]},
            "grey arrow from a circle on r1c1 r1c2 r1c3",
            '"arrow", circle = "r1c1", cells = "r1c2 r1c3"',
        ),
        (
            {"arrows": [POINTER], "overlays": [text(-0.5, 0.5, "7")]},
            "number with a diagonal arrow '7' on r0c1, pointing down-right",
            '"little-killer", at = "r0c1", direction = "down-right", sum = 7',
        ),
        (
            {"overlays": [symbol(0.5, 1, 0.3, "#000000")]},
            "black dot on r1c1 r1c2",
            '"kropki", cells = "r1c1 r1c2", dot = "black"',
        ),
        (
            {"overlays": [symbol(1, 1, 0.7, "#FFFFFF"), text(1, 1, "12")]},
            "white circle with digits on a corner '12' on r1c1 r1c2 r2c1 r2c2",
            '"quadruple", cells = "r1c1-r2c2", contains = [1, 2]',
        ),
        (
            {"lines": [{"wayPoints": [[0, 4], [4, 0]], "color": "#34BBE6"}]},
            "blue diagonal line on r1c4 r2c3 r3c2 r4c1",
            '"diagonal", slope = "rising"',
        ),
    ],
)
def test_parts_are_joined_and_the_error_offers_the_naming_that_reads_them(parts, seen, rule):
    puzzle = picture(**parts)
    assert list(map(str, puzzle.unread)) == [seen]
    with pytest.raises(PuzzleError) as refusal:
        gridproof.solve(puzzle)
    naming = str(refusal.value).split('--as "')[1].split('"')[0]
    read = gridproof.interpret(puzzle, naming)
    assert not read.unread
    assert read.rules == gridproof.load(f"size = 4\nrules = [{{ type = {rule} }}]").rules


GREEN = {"lines": [line("#67F067", "11 12"), line("#67F067", "31 41")]}


def test_drawings_are_counted_by_look():
    with pytest.raises(PuzzleError, match="2 green lines"):
        gridproof.solve(picture(**GREEN))


@pytest.mark.parametrize(
    "rule",
    ["whisper difference=2", "Whisper, difference = 2", '{ type = "whisper", difference = 2 }'],
)
def test_a_naming_takes_keys(rule):
    read = gridproof.interpret(picture(**GREEN), f"Green Lines={rule}")
    assert [(each.type, each.difference) for each in read.rules] == [("whisper", 2)] * 2


def test_ignore_passes_a_look_over():
    read = gridproof.interpret(picture(**GREEN), "green line=ignore")
    assert (read.rules, read.unread) == ((), ())


@pytest.mark.parametrize(
    ("naming", "cause"),
    [
        ("green line", "write it like"),
        ("red line=renban", "there are:\n  green line"),
        ("green line=wisper", "whisper"),
        ("green line=sum", "sum"),
        ("green line=diagonal", "no main diagonal"),
    ],
)
def test_a_bad_naming_says_why(naming, cause):
    with pytest.raises(PuzzleError, match=cause):
        gridproof.interpret(picture(**GREEN), naming)


def test_a_converted_file_names_each_look_in_one_edit_and_keeps_solution_and_fog():
    puzzle = picture(**GREEN, solution=SOLUTION, foglight=[[0, 0]])
    written = gridproof.write_toml(puzzle)
    assert written.count("green line") == 1
    assert gridproof.load(written).unread == puzzle.unread
    edited = gridproof.load(written.replace('# unread: { type = "green line"', '{ type = "renban"'))
    assert [rule.type for rule in edited.rules] == ["renban"] * 2
    assert (edited.unread, edited.fog) == ((), puzzle.fog)
    assert edited.stored_solution == puzzle.stored_solution != {}


DEFINITIONS = """
[define.mod-cage]
keys = ["cells", "remainder"]
holds = "sum(cells) % 5 == remainder and distinct(cells)"
[define.loose-mod-cage]
keys = ["cells", "remainder"]
holds = "sum(cells) % 5 == remainder"
[define.product-cage]
keys = ["cells", "total"]
holds = "product(cells) == total and distinct(cells)"
[define.steps-of-one]
keys = ["cells"]
holds = "all(abs(a - b) == 1 for a, b in zip(cells, cells[1:]))"
[define.same-remainder]
keys = ["cells"]
holds = "all(c % 5 == cells[0] % 5 for c in cells)"
[define.remainders-apart]
holds = "all(c % 5 != n % 5 for c in board for n in neighbours(c))"
[define.half-turn]
holds = "all(board[i] + board[80 - i] == 10 for i in range(41))"
[define.no-roping]
holds = '''all(any(all(a != b for b in rows[s][m:m + 3]) for a in rows[r][k:k + 3])
    and any(all(a != b for b in columns[s][m:m + 3]) for a in columns[r][k:k + 3])
    for r in range(9) for s in range(r + 1, r // 3 * 3 + 3)
    for k in [0, 3, 6] for m in [0, 3, 6] if k != m)'''
[define.wrapped-knight]
holds = '''all(c != rows[(c.row + d[0]) % 9][(c.column + d[1]) % 9]
    for c in board for d in [[0, 1], [1, 0], [0, -3], [1, -2]])'''
[define.wrapped-sums]
holds = "all((line[i] + line[i - 1]) % 5 != 0 for line in rows + columns for i in range(9))"
[define.like-the-middle]
keys = ["cells"]
holds = '''all((a + b) % 5 == region[4] % 5 for a, b in zip(cells, cells[1:])
    for region in regions if any(c is a for c in region))'''
"""
WRAPPED = [
    "custom constraint 'wrapped antiknight'=wrapped-knight",
    "custom constraint 'orthogonally adjacent not 0 mod 5 with wraparound'=wrapped-sums",
]
APART = "custom constraint 'Orth. Adj. different mod 5'=remainders-apart"
NAMINGS = {
    "another-cross-module 1": ["orange line=steps-of-one", "cage with a number=mod-cage"],
    "equal-mod-kropki 2": ["blue line=same-remainder", "blue forked line=same-remainder"],
    "fog-of-war 5": ["custom constraint 'no roping'=no-roping", "cage with a number=product-cage"],
    "global-properties 1": [APART, "cage with a number=mod-cage"],
    "global-properties 2": [APART, "cage with a number=loose-mod-cage"],
    "knighted-by-five 2": ["yellow line=like-the-middle", "white circle=ignore"],
    "pikachus-monologue 10": [
        "custom constraint 'Orthogonally Adjacent different mod 5'=remainders-apart"
    ],
    "rotational 6": [
        "custom constraint 'orthogonally adjacent not equal mod 5'=remainders-apart",
        "custom constraint '180 sum 10'=half-turn",
    ],
    "you-shall-not-divide-by-5 3": WRAPPED,
    "you-shall-not-divide-by-5 12": WRAPPED,
}


@pytest.mark.slow
@pytest.mark.parametrize(
    "case", corpus.cases("sudokumaker", lambda case: case["name"].split("/")[-1] in NAMINGS)
)
def test_unread_links_reach_their_stored_solution_through_definitions(case, tmp_path):
    (file := tmp_path / "types.toml").write_text(DEFINITIONS)
    namings = NAMINGS[case["name"].split("/")[-1]]
    verdict = gridproof.solve(gridproof.interpret(corpus.puzzle_of(case), *namings, define=file))
    assert (verdict.status, verdict.same_as_stored) == ("unique", True)
