import json
import random
from dataclasses import replace
from urllib.parse import quote

import pytest

import corpus
import gridproof
from gridproof.board import Cell
from gridproof.errors import PuzzleError
from gridproof.formats.imports.lz_string import deflate
from json_mutants import outcomes, with_odd_part, with_odd_text

BOXES = [[[r + i, c + j] for i in (0, 1) for j in (0, 1)] for r in (0, 2) for c in (0, 2)]
ZIPPED = (
    "{id:'x',metadata:{t:'It\\'s {a:t,,} \\\\',antiking:f,solution:1234341221434321},"
    f"ce:[[{{v:1}},,,],[,,,],[,,,],[,,,{{v:1}}]],re:{str(BOXES).replace(' ', '')},"
    "ca:[{v:'author: Ann'},{unique:t,ce:[[0,1],[0,2]],v:5}],"
    "l:[{c:008000,wp:[[0.5,0.5],[2.5,2.5]]}],o:[{c2:#0,c1:#F,ct:[0.5,1],r:t}]}"
)


def picture(**parts):
    return {"cells": [[{} for _ in range(4)] for _ in range(4)], "regions": BOXES, **parts}


def link(data, prefix="scl"):
    return f"https://sudokupad.app/{prefix}{deflate(json.dumps(data))}"


def load(**parts):
    return gridproof.load(link(picture(**parts)))


def shading(*cells, **look):
    square = {"backgroundColor": "#D0D0FF", "width": 1, "height": 1, "rounded": False}
    return [{**square, "center": [r + 0.5, c + 0.5], **look} for r, c in cells]


@pytest.mark.parametrize(
    "form",
    [
        "https://sudokupad.app/{}",
        "https://beta.sudokupad.app/{}?setting-nogrid=1",
        "sudokupad.app/{}#top",
        "<https://sudokupad.app/{}>\n",
        "https://app.crackingthecryptic.com/sudoku/{}",
        "https://app.crackingthecryptic.com/sudoku/?setting-x=1&puzzleid={}&y=2",
        "https://sudokupad.svencodes.com/puzzle/{}",
        "{}",
    ],
)
@pytest.mark.parametrize("prefix", ["scl", "ctc", "fpuz", "fpuzzles"])
def test_pasted_forms(form, prefix):
    data = picture(metadata={"title": "Mine"})
    if prefix.startswith("fpuz"):
        data = {"size": 4, "title": "Mine", "grid": data["cells"]}
    name = prefix + deflate(json.dumps(data))
    for written in (name, quote(name, safe=""), name.replace("+", " ")):
        puzzle = gridproof.load(form.format(written))
        assert (puzzle.title, puzzle.imported_from, puzzle.unread) == ("Mine", "SudokuPad", ())
        assert len(puzzle.regions) == 4


def test_json_and_bare_payload():
    text = json.dumps(picture())
    assert gridproof.load(text) == gridproof.load(deflate(text)) == load()


def test_zipped_json():
    puzzle = gridproof.load("scl" + deflate(ZIPPED))
    assert (puzzle.title, puzzle.author) == ("It's {a:t,,} \\", "Ann")
    assert puzzle.givens == {Cell(1, 1): (1,), Cell(4, 4): (1,)}
    assert [(rule.type, rule.sum) for rule in puzzle.rules] == [("killer", 5)]
    assert puzzle.stored_solution[Cell(2, 1)] == 3
    assert list(map(str, puzzle.unread)) == [
        "green line on r1c1 r2c2 r3c3",
        "black dot on r1c1 r1c2",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("https://sudokupad.app/abc123xyz0", "short id.*long link"),
        ("sudokupad.app/ann/my-puzzle", "short id"),
        ("https://sudokupad.app/sclabc123", "short id"),
        ("https://app.crackingthecryptic.com/sudoku/Ab3dEf9hJk", "'Ab3dEf9hJk' is a short id"),
        ("https://sudokupad.app/", "names no puzzle"),
        ("https://sudokupad.app/scfoooooooooooook", "prefix 'scf'"),
        ("https://sudokupad.app/fpuzzles", "cut off"),
        (link(picture())[:-30], "cut off"),
        ("scl" + deflate("{ce:" + "[" * 99), "nested"),
        ("scl" + deflate("{ce:[[,]],cells:[]}"), "twice"),
        (link({"cells": [[{}], [{}, {}]]}), "rows of one length"),
        (link({"cells": [[{}] * 26]}), "1 to 25"),
        (link(picture(cages=[{"cells": [[1]]}])), r"cages\[0\].cells\[0\]: expected a row"),
    ],
    ids=lambda text: text[:40],
)
def test_bad_input(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        gridproof.load(text)


PAIR = [[0, 0], [1, 2]]
DIAGONAL = {"cells": [[k, k] for k in range(4)], "unique": True, "hidden": True, "value": ""}


@pytest.mark.parametrize(
    ("parts", "native"),
    [
        ({"cages": [{"cells": PAIR, "unique": True, "value": "4"}]}, "killer', sum = 4, PAIR"),
        ({"cages": [{"cells": PAIR, "unique": True, "sum": 0}]}, "killer', sum = 0, PAIR"),
        ({"cages": [{"cells": PAIR, "unique": "true"}]}, "killer', PAIR"),
        ({"cages": [{"cells": PAIR, "unique": False, "sum": 4}]}, "sum', sum = 4, PAIR"),
        (
            {"cages": [{"cells": PAIR, "unique": True}], "underlays": shading(*PAIR)},
            "killer', PAIR",
        ),
        ({"regions": [*BOXES, PAIR]}, "killer', PAIR"),
        ({"metaData": {"antiknight": True, "antiking": False}}, "anti-knight'"),
        ({"cages": [{"value": "antiking: true"}], "global": ["antiking"]}, "anti-king'"),
        (
            {"cages": [DIAGONAL], "lines": [{"wayPoints": [[0.01, 0.01], [3.99, 3.99]]}]},
            "killer', cells = 'r1c1 r2c2 r3c3 r4c4'",
        ),
    ],
)
def test_what_survives_as_a_rule(parts, native):
    puzzle = load(**parts)
    rule = native.replace("PAIR", "cells = 'r1c1 r2c3'")
    expected = gridproof.load(f"size = 4\nrules = [{{ type = '{rule} }}]")
    assert puzzle == expected


def test_fog_and_messages_are_no_rules():
    cages = [{"cells": PAIR, "value": "FOGLIGHT"}, {"value": "msgcorrect: Well done"}]
    foggy = load(cages=cages, foglight=PAIR)
    assert replace(foggy, fog=None) == load()
    assert list(map(str, foggy.fog.lit)) == ["r1c1", "r2c3"]


def test_houses_and_digits():
    assert load(metadata={"norowcol": True}).houses == load().regions
    assert gridproof.count(load(regions=[])).count == 576
    assert load(metadata={"solution": "0123230110323210"}).digits == range(4)


@pytest.mark.parametrize(
    ("parts", "unread"),
    [
        ({"cages": [{"cells": PAIR, "value": 4}]}, "cage with a number '4' on r1c1 r2c3"),
        ({"cages": [{"cells": PAIR, "value": "<4", "unique": True}]}, "cage with a label '<4' on"),
        (
            {"cages": [{"cells": PAIR, "value": 5, "sum": 4, "unique": True}]},
            "cage with a number '5'",
        ),
        ({"cages": [{"cells": [[0, -1], [0, 0]], "unique": True}]}, "cage on r1c0 r1c1"),
        ({"cages": [{"value": "nonconsecutive: true"}]}, "setting 'nonconsecutive'"),
        ({"lines": [{"color": "red", "d": "M0 0Q0 64 64 64"}]}, "line without points"),
        ({"lines": [{"wayPoints": [], "d2": "M0 0Q0 64 64 64"}]}, "line without points"),
        ({"underlays": shading(*PAIR)}, "blue shading on r1c1"),
        (
            {"cages": [DIAGONAL], "underlays": shading([0, 0], [1, 1])},
            "blue shading on r1c1",
        ),
        (
            {"lines": [{"color": "#34BBE6", "wayPoints": [[0, 4], [4, 0]]}]},
            "blue diagonal line on r1c4 r2c3",
        ),
        (
            {"lines": [{"color": "red", "wayPoints": [[1, 0], [1, 1]]}]},
            "red line along edges on r1c1 r1c2",
        ),
        (
            {"arrows": [{"color": "#a1a1a1", "wayPoints": [[0.5, 1.2], [0.5, 0.5]]}]},
            "grey arrow on r1c2 r1c1",
        ),
        ({"overlays": [{"center": [-0.5, 0.5], "text": 7}]}, "number outside '7' on r0c1"),
        ({"metadata": {"bgimage": "moon.png"}}, "background image"),
        ({"metadata": {"solution": "1239" * 4}}, "digits other than 1-4"),
        ({"windoku": True}, "setting 'windoku'"),
        ({"regions": BOXES[:2]}, "margin outside every region on r4c1"),
        ({"regions": [BOXES[0] + BOXES[1]]}, "outline round 8 cells"),
        ({"cells": [[{"value": "A"}, {}]], "regions": []}, "given 'A' on r1c1"),
        ({"cells": [[{}, {"centremarks": [1]}]], "regions": []}, "pencil marks on r1c2"),
    ],
)
def test_what_is_unread(parts, unread):
    first, *others = load(**parts).unread
    assert str(first).startswith(unread)
    assert all(other.look == first.look for other in others)


@pytest.mark.parametrize(
    "parts",
    [
        {"cages": [{"value": 0}]},
        {"cages": [{"cells": [], "value": "12", "unique": True}]},
        {"lines": [{"color": "red", "thickness": 2}]},
        {"arrows": [{"color": "#a1a1a1", "headLength": 0.3, "wayPoints": []}]},
    ],
)
def test_an_entry_that_draws_nothing_changes_nothing(parts):
    assert load(**parts) == load()


def test_a_spelt_out_line_end_parts_sentences():
    text = r"Normal sudoku rules apply.\n\nThe rats must reach the cheese."
    unread = load(metadata={"rules": text}).unread
    assert [part.label for part in unread] == ["The rats must reach the cheese."]


def test_damaged_inputs_give_a_puzzle_or_an_error():
    rng = random.Random(4)
    data = picture(
        metadata={"title": "T", "antiknight": True, "solution": "1234341221434321"},
        cages=[{"cells": PAIR, "unique": True, "sum": 4, "value": "4"}, {"value": "rules: R"}],
        lines=[{"color": "#0f0", "wayPoints": [[0.5, 0.5], [2.5, 2.5]]}],
        underlays=shading([0, 0]),
        overlays=[{"center": [1, 1], "text": "1", "rounded": True, "borderColor": "#000"}],
    )
    texts = [json.dumps(with_odd_part(data, rng)) for _ in range(800)]
    texts += [with_odd_text(link(data), rng) for _ in range(150)]
    texts += ["scl" + deflate(with_odd_text(ZIPPED, rng)) for _ in range(150)]
    assert outcomes(texts) == {gridproof.Puzzle, PuzzleError}


@pytest.mark.parametrize("case", corpus.cases("sudokupad"))
def test_corpus(case):
    puzzle = corpus.puzzle_of(case)
    assert bool(puzzle.unread) == (case["expect"] == "unread")
    if case["expect"] == "unique":
        stated = {cell: (int(d),) for cell, d in zip(puzzle.board.cells, case["solution"])}
        assert puzzle.givens.items() <= stated.items()
        assert gridproof.solve(replace(puzzle, givens=stated)).status == "unique"
        if len(puzzle.givens) >= 17:
            corpus.assert_verdict(case)


def test_an_extra_region_has_no_sum():
    cage = {"style": "extraregion", "unique": True, "sum": 3, "cells": [[0, 1], [1, 2]]}
    assert [(rule.type, rule.sum) for rule in load(cages=[cage]).rules] == [("killer", None)]


def test_the_disjoint_setting_is_read_with_or_without_its_cages():
    cages = [{"type": "disjoint", "unique": True, "cells": cells} for cells in zip(*BOXES)]
    spelt, bare = (load(cages=each, **{"global": ["disjoint"]}) for each in (cages, []))
    assert [rule.type for rule in spelt.rules + bare.rules] == ["killer"] * 4 + ["disjoint-groups"]
    assert spelt.unread == bare.unread == ()
    assert load(regions=[], **{"global": ["disjoint"]}).unread
