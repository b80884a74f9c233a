"""What a link leaves unsaid about its board, and settings wherever they stand."""

import json
import random
import re
from itertools import product
from urllib.parse import quote

import pytest

import gridproof
from gridproof.board import Cell
from gridproof.errors import PuzzleError
from gridproof.formats.imports.lz_string import deflate

SOLVED = "1234341221434321"
PADDED = "." * 7 + "..".join(re.findall("....", SOLVED)) + "." * 7
TWINS = "1234..3412..214321432143..1432..3214"
FORMATS = pytest.mark.parametrize("form", ["scl", "fpuz"])


def square(top, left, side):
    return [[top + r, left + c] for r, c in product(range(side), repeat=2)]


def boxes(top=0, left=0):
    return [square(top + r, left + c, 2) for r, c in product((0, 2), repeat=2)]


def lines(at):
    rows = [[[at + r, at + c] for c in range(4)] for r in range(4)]
    hidden = {"unique": True, "hidden": True, "type": "rowcol", "sum": 10}
    return [{"cells": list(cells), **hidden} for cells in (*rows, *zip(*rows))]


def link(form, size=4, regions=None, givens="", cages=(), **keys):
    """The same puzzle in either format."""
    regions = boxes() if regions is None else regions
    grid = [[{} for _ in range(size)] for _ in range(size)]
    for (r, c), digit in zip(square(0, 0, size), givens):
        grid[r][c] |= {"value": int(digit), "given": True} if digit.isdigit() else {}
    data = {"cells": grid, "regions": regions, "cages": list(cages)}
    if form == "fpuz":
        for r, c in square(0, 0, size):
            grid[r][c]["region"] = next((n for n, at in enumerate(regions) if [r, c] in at), None)
        named = [
            {**cage, "cells": [f"R{r + 1}C{c + 1}" for r, c in cage.get("cells", [])]}
            for cage in cages
        ]
        data = {"size": size, "grid": grid, "cage": named}
    return f"https://sudokupad.app/{form}{deflate(json.dumps(data | keys))}"


def count(text, *namings):
    return gridproof.count(gridproof.interpret(gridproof.load(text), *namings)).count


def unread(text):
    return [str(part.look) for part in gridproof.load(text).unread]


def maker(*constraints, size=4, **keys):
    puzzle = {"size": size, "cells": [{}] * size**2, "constraints": constraints, **keys}
    return json.dumps({"formatVersion": "1.5.0", "puzzle": puzzle})


@FORMATS
@pytest.mark.parametrize("digits", ["0123", "1234", "3456"])
def test_the_stored_solution_shows_the_digits(form, digits):
    solution = SOLVED.translate(str.maketrans("1234", digits))
    text = link(form, givens=solution[0], metadata={"solution": solution})
    puzzle = gridproof.load(text)
    assert "".join(map(str, puzzle.digits)) == digits
    assert "".join(map(str, puzzle.stored_solution.values())) == solution
    assert count(text) == 72


@FORMATS
@pytest.mark.parametrize("digits", ["3456", "1357", "123a", "1233"])
def test_digits_that_the_solver_may_have_to_choose_are_unread(form, digits):
    metadata = {"solution": SOLVED.translate(str.maketrans("1234", digits)), "rules": "Choose."}
    assert "digits other than 1-4 in the stored solution" in unread(link(form, metadata=metadata))


def test_a_clue_whose_meaning_needs_the_usual_digits_is_unread():
    sandwich = [{"cell": "R0C1", "value": "3"}]
    text = link("fpuz", solution=[int(d) - 1 for d in SOLVED], sandwichsum=sandwich)
    assert unread(text) == ["sandwichsum with digits other than 1 to 4"]


@FORMATS
@pytest.mark.parametrize("blank", ".?")
def test_a_margin_is_cut_off_and_its_numbers_are_outside_clues(form, blank):
    number = {
        "scl": {"overlays": [{"center": [0.5, 1.5], "text": "4"}]},
        "fpuz": {"text": [{"cells": ["R1C2"], "value": "4"}]},
    }
    cage = {"cells": [[1, 2], [1, 3]], "unique": True, "value": "5"}
    metadata = {"solution": PADDED.replace(".", blank)}
    text = link(form, 6, boxes(1, 1), PADDED[:8], [cage], metadata=metadata, **number[form])
    puzzle = gridproof.interpret(gridproof.load(text), "number outside=skyscraper")
    rules = """[{ type = "killer", cells = "r1c2 r1c3", sum = 5 },
        { type = "skyscraper", at = "r0c1", count = 4 }]"""
    plain = gridproof.load(f"size = 4\nrules = {rules}")
    assert (puzzle.board, puzzle.regions, puzzle.rules) == (plain.board, plain.regions, plain.rules)
    assert (puzzle.givens, puzzle.unread) == ({Cell(1, 1): (1,)}, ())
    assert "".join(map(str, puzzle.stored_solution.values())) == SOLVED


@FORMATS
def test_overlapping_grids(form):
    regions, cages = boxes() + boxes(2, 2)[1:], lines(0) + lines(2)
    metadata = {"norowcol": True, "solution": TWINS}
    # The first grid is given, and 288 / 24 grids agree with the box that they share.
    assert (
        count(
            link(
                form,
                6,
                regions,
                TWINS[:22].replace("21432143", "2143..43"),
                cages,
                metadata=metadata,
            )
        )
        == 12
    )
    assert unread(link(form, 6, regions, "", cages, metadata={"norowcol": True}))
    assert unread(link(form, 6, regions, "", cages, metadata={"solution": TWINS}))
    assert unread(link(form, 6, regions)) == ["cells outside every region"]


@FORMATS
@pytest.mark.parametrize(
    ("keys", "what"),
    [
        ({"size": 6, "regions": boxes(1, 1)}, "margin outside every region"),
        ({"size": 9, "regions": boxes(1, 1)}, "margin outside every region"),
        ({"size": 6, "regions": [], "solution": PADDED}, "margin outside every region"),
        (
            {"size": 6, "regions": boxes(1, 1), "solution": PADDED, "givens": ".4"},
            "margin outside every region",
        ),
        ({"solution": "." + SOLVED[1:]}, "cells that the stored solution leaves empty"),
        ({"regions": [], "solution": "?" + SOLVED[1:]}, "cells outside every region"),
        (
            {"size": 6, "regions": [], "cages": lines(0), "metadata": {"norowcol": True}},
            "houses too small for the digits 1-6",
        ),
    ],
)
def test_a_board_in_doubt_is_unread(form, keys, what):
    assert unread(link(form, **keys)) == [what]


def test_a_sudokumaker_board_in_doubt_is_unread():
    labels = [-1] * 36
    for number, box in enumerate(boxes(1, 1)):
        for r, c in box:
            labels[6 * r + c] = number
    padded = maker({"type": 1, "regions": labels}, size=6, type="custom", maxDigit=4)
    assert unread(padded) == ["cells outside every region"]
    filled = maker(cells=[{"value": int(d) - 1} for d in SOLVED])
    assert unread(filled) == ["digits other than 1-4 in the stored solution"]


@FORMATS
@pytest.mark.parametrize("off", ["0", "false", "off"])
def test_a_conflict_checker_that_is_off(form, off):
    query, doubt = f"?x=1&setting-conflictchecker={off}", ["switched-off check of rows and columns"]
    bare = link(form, regions=[])
    assert unread(bare + query) == doubt
    assert unread(bare.replace("sudokupad.app", "example.org") + query) == doubt
    assert unread(link(form, regions=[], settings={"conflictchecker": off})) == doubt
    assert unread(link(form, solution="1212343412123434") + query) == doubt
    assert count(link(form, regions=[], solution=SOLVED) + query) == 576
    assert count(link(form) + query) == 288
    assert count(bare + "?setting-conflictchecker=1&setting-nogrid=1") == 576


@FORMATS
def test_texts_are_gathered_and_display_settings_passed_over(form):
    metadata = {"title": "T", "rules": ["B.", "C."], "msgcorrect": "Yes", "antiking": False}
    cages = [{"value": "rules: D."}, {"value": "Rules: E.", "cells": [[0, 0]]}]
    keys = {"metadata": metadata, "settings": {"nogrid": 1}, "ruleset": "A."}
    puzzle = gridproof.load(link(form, cages=cages, **keys))
    assert (puzzle.title, puzzle.notes) == ("T", "A.\nB.\nC.\nD.\nE.")
    assert puzzle.rules == () and all(part.is_sentence for part in puzzle.unread)
    assert count(link(form, metadata={"antiknight": True})) == 24
    assert unread(link(form, metadata={"antiqueen": True})) == ["setting 'antiqueen'"]


def test_sudokumaker_hands_on_texts_in_cages():
    cages = {"type": 2001, "cages": [{"value": "rules: B.", "cells": [0]}]}
    puzzle = gridproof.load(maker(cages, comment="A."))
    assert puzzle.notes == "A.\nB." and all(part.is_sentence for part in puzzle.unread)


def dot(colour, text=""):
    look = {"backgroundColor": colour, "rounded": True, "width": 0.3, "height": 0.3, "text": text}
    return {"center": [0.5, 1], **look}


@pytest.mark.parametrize(
    ("flag", "drawn", "naming", "keys", "clue"),
    [
        ("nonconsecutive", dot("#fff"), "white dot=kropki dot=white", True, ("difference", "")),
        ("antiratio", dot("#000"), "black dot=kropki dot=black", ["ratio"], ("ratio", "")),
        (
            "antiratio",
            dot("#000", "3"),
            "black dot with a number=kropki dot=black",
            ["ratio"],
            ("ratio", "3"),
        ),
        ("antixv", dot("#fff", "V"), "letter V on an edge=sum sum=5", ["xv"], ("xv", "V")),
    ],
)
def test_global_flags_mean_what_they_did_before_conversion(flag, drawn, naming, keys, clue):
    before = {"nonconsecutive" if keys is True else "negative": keys}
    after = {"global": [flag]}
    bare = [gridproof.load(link(form, **k)).rules for form, k in (("fpuz", before), ("scl", after))]
    assert bare[0] == bare[1] != ()
    before[clue[0]] = [{"cells": ["R1C1", "R1C2"], "value": clue[1]}]
    named = gridproof.interpret(gridproof.load(link("scl", overlays=[drawn], **after)), naming)
    assert set(named.rules) == set(gridproof.load(link("fpuz", **before)).rules)


PAIR = [[0, 0], [0, 1]]
NAMES = ["R1C1", "R1C2"]


@FORMATS
@pytest.mark.parametrize(
    "label",
    [{"value": 3}, {"sum": 3}, {"cageValue": "r1c1=3"}, {"cageValue": "r1c1: 3", "value": "3"}],
    ids=str,
)
def test_a_sum_is_found_wherever_it_is_stored(form, label):
    assert count(link(form, cages=[{"cells": PAIR, "unique": True, **label}])) == 48
    assert count(link(form, cages=[{"cells": PAIR, **label}]), "cage with a number=killer") == 48


def test_cages_are_in_doubt_if_the_stored_solution_repeats_in_one():
    cages = [{"cells": [[0, 0], [1, 2]], "unique": True, "value": 2}]
    assert unread(link("scl", cages=cages, solution=SOLVED)) == ["cage with a number"]


@pytest.mark.parametrize(
    "text",
    [
        link("fpuz", sumcage=[{"cells": NAMES, "value": "3"}]),
        link("fpuz", killercage=[{"cells": NAMES, "value": "3", "odd": 1}]),
        link("fpuz", killercage=[{"cells": NAMES, "cageValue": "r1c1=3"}]),
        maker(
            {"type": 1, "regions": [0, 0, 1, 1] * 2 + [2, 2, 3, 3] * 2},
            {"type": 301, "solverIgnored": True, "cages": [{"cells": [0, 1], "value": 3}]},
        ),
    ],
    ids=["unknown constraint", "unknown key", "cageValue", "ignored by the solver"],
)
def test_an_unread_constraint_keeps_its_number(text):
    (look,) = unread(text)
    assert count(text, f"{look}=killer") == 48


def test_numbers_beside_a_drawing_are_not_lost():
    assert "label of a line" in unread(link("fpuz", line=[{"lines": [NAMES], "value": 3}]))
    assert unread(link("fpuz", cage=[{"cells": NAMES, "value": 0}])) == ["cage with a number"]
    assert unread(link("scl", cages=[{"cells": PAIR, "total": 3}])) == ["cage key 'total'", "cage"]
    code = {"type": 1000, "name": "N", "input": {"groups": [{"cells": [0, 1]}], "total": 3}}
    assert unread(maker(code))[1] == "input 'total' of custom constraint 'N'"


@pytest.mark.parametrize(
    ("second", "rule"),
    [
        ({"value": 4}, "renban"),
        ({"value": 4}, "clone"),
        ({"value": 4}, "sum together=true"),
        ({"value": 4}, "formula holds='r1c1 > 1'"),
        ({"value": 4, "sum": 5}, "killer"),
    ],
)
def test_no_naming_drops_a_label_unless_it_says_so(second, rule):
    cages = [{"cells": PAIR, "value": 3}, {"cells": [[2, 2], [2, 3]], **second}]
    puzzle = gridproof.load(link("scl", cages=cages))
    with pytest.raises(PuzzleError, match=r"'[34]'.*add label=ignore"):
        gridproof.interpret(puzzle, f"cage with a number={rule}")
    needed = " sum=10" if "together" in rule else ""
    assert gridproof.interpret(puzzle, f"cage with a number={rule}{needed} label=ignore").rules


def test_collapsed_slashes_are_restored():
    rng, doubles = random.Random(1), set()
    for _ in range(25):
        # These two letters pack to long runs of ones, which are slashes.
        title = "".join("".join(rng.choices("abcdefgh", k=600)) + end for end in "\u7ffe\u7fff")
        packed = deflate(json.dumps({"cells": [[{}]], "title": f"{title}."}, ensure_ascii=False))
        assert gridproof.load("scl" + re.sub("/+", "/", packed)).title == f"{title}."
        doubles.add(packed.count("//"))
    assert doubles == {0, 1, 2}


def test_other_forms_that_sudokupad_opens():
    unpacked = quote(json.dumps({"cells": [[{}] * 4] * 4, "regions": boxes()}))
    for text in (link("scl") + ").", f"https://sudokupad.app/scl{unpacked}"):
        assert count(text) == 288


STUDIO = deflate(json.dumps({"grid": {"width": 4, "height": 4}, "elements": {}}))


@pytest.mark.parametrize(
    ("text", "tool"),
    [
        (f"https://sudokustudio.github.io/SudokuStudio/?b={STUDIO}", "SudokuStudio"),
        (STUDIO, "SudokuStudio"),
        ("https://swaroopg92.github.io/penpa-edit/#m=solve&p=7VRNb9s", "Penpa"),
        ("https://puzz.link/p?sudoku/4/4/1g2m3g4", "puzz.link"),
        ("https://tinyurl.com/abcd", "tinyurl"),
    ],
)
def test_links_of_other_tools_are_refused_by_name(text, tool):
    with pytest.raises(PuzzleError, match=f"a {tool}"):
        gridproof.load(text)


@pytest.mark.parametrize(
    ("text", "way"),
    [
        ("https://swaroopg92.github.io/penpa-edit/#m=solve&p=7VRNb9s", "sudokupad-penpa-import"),
        (STUDIO, "no converter, so .* write a puzzle file"),
    ],
)
def test_the_refusal_of_another_tool_says_how_to_convert(text, way):
    with pytest.raises(PuzzleError, match=way):
        gridproof.load(text)
