"""What a player cannot see is passed over, and its visible twin is not."""

import json

import pytest

import gridproof
from sudokupad_pictures import line, picture, symbol, text

RIM = [[0, 0], [0, 4], [4, 4], [4, 0], [0, 0]]
BOX_BORDERS = ([[2, 0], [2, 4]], [[0, 2], [4, 2]])
GRID = [way for k in (1, 3) for way in ([[k, 0], [k, 4]], [[0, k], [4, k]])]
PAGE = {"center": [2, 2], "width": 4, "height": 4}
RED_CELL = {"center": [0.5, 0.5], "width": 1, "height": 1, "backgroundColor": "#f00"}
GREEN = line("#0f0", "11 12 13")


def looks(**parts):
    return sorted({str(part.look) for part in picture(**parts).unread})


def strokes(*ways, colour="#000", thickness=5, **keys):
    return [{"color": colour, "thickness": thickness, "wayPoints": way, **keys} for way in ways]


def white(thickness, spots="13 12 11", **keys):
    return {**line("#fff", spots), "thickness": thickness, **keys}


@pytest.mark.parametrize(
    "parts",
    [
        {"underlays": [{**PAGE, "class": "board-position", "backgroundColor": "#FFFFFF00"}]},
        {"underlays": [{**PAGE, "backgroundColor": "#FFFFFF"}]},
        {"overlays": [PAGE]},
        {"overlays": [symbol(0.5, 0.5, 0, "#f00")]},
        {"overlays": [symbol(0.5, 0.5, 0.5, "#f00", opacity=0)]},
        {"lines": [line("#f000", "11 12")]},
        {"lines": [line("rgba(255, 0, 0, 0.0)", "11 12")]},
        {"cages": [{"cells": [[0, 0]], "outlineC": "#0000"}]},
        {"lines": strokes(RIM)},
        {"lines": strokes(RIM, *BOX_BORDERS)},
        {"lines": strokes(BOX_BORDERS[0], thickness=3)},
        {"lines": strokes(*GRID, thickness=1)},
        {"lines": strokes([[-1, -1], [-1, 5], [5, 5], [5, -1], [-1, -1]])},
        {"lines": strokes([[1, 0], [1, -2], [3, -2]], colour="#fff")},
        {"lines": strokes([[0, 0], [0, 2]], colour="#fff") + strokes(RIM)},
    ],
)
def test_what_shows_nothing_new_is_passed_over(parts):
    assert looks(**parts) == []


@pytest.mark.parametrize(
    ("parts", "look"),
    [
        ({"overlays": [{**PAGE, "backgroundColor": "#fff"}]}, "white square on a corner"),
        ({"underlays": [{**PAGE, "backgroundColor": "#f6f6f6"}]}, "white square on a corner"),
        ({"underlays": [{**PAGE, "borderColor": "#000"}]}, "white square on a corner"),
        ({"underlays": [{**PAGE, "style": "fill:red"}]}, "white square on a corner"),
        ({"underlays": [{**PAGE, "class": "cage-killer"}]}, "white square on a corner"),
        ({"underlays": [RED_CELL, {**RED_CELL, "backgroundColor": "#fff"}]}, "white shading"),
        ({"overlays": [symbol(0.5, 0.5, 0.5, "#f00", opacity=0.1)]}, "red circle"),
        ({"lines": [line("#f001", "11 12")]}, "red line"),
        ({"lines": [{**line("none", "11 12 22"), "fill": "#f00"}]}, "stroke"),
        ({"cages": [{"cells": [[0, 0]], "outlineC": "#0000", "value": 3}]}, "cage with a number"),
        ({"lines": strokes(RIM, [[1, 0], [1, 1]])}, "black line along edges"),
        ({"lines": strokes(BOX_BORDERS[0])}, "black line along edges"),
        ({"lines": strokes([[0, 0], [0, 1]])}, "black line along edges"),
        ({"lines": strokes(*BOX_BORDERS), "regions": []}, "black line along edges"),
        ({"lines": strokes(*GRID[1:], thickness=1)}, "black line along edges"),
        ({"lines": strokes(*GRID)}, "black line along edges"),
        ({"lines": strokes(RIM, **{"stroke-dasharray": "4"})}, "black line along edges ('dashed')"),
        ({"lines": strokes(RIM, colour="#f00")}, "red line along edges"),
        ({"lines": strokes([[1, 0], [1, 1]], colour="#fff")}, "white line along edges"),
        (
            {"lines": strokes(RIM) + strokes([[0, 0], [0, 1]], colour="#fff")},
            "white line along edges",
        ),
    ],
)
def test_its_visible_twin_is_unread(parts, look):
    assert look in looks(**parts)


@pytest.mark.parametrize("lines", [[white(16), GREEN], [GREEN, white(4)]])
def test_a_halo_or_a_core_is_part_of_its_line(lines):
    assert looks(lines=lines) == ["green line"]


@pytest.mark.parametrize(
    "lines",
    [
        [GREEN, white(16)],
        [white(16, target="overlay"), GREEN],
        [white(16, "11 12 13 14"), GREEN],
        [GREEN, white(4, "11 12")],
        [GREEN, line("#0f0", "31 32"), white(4)],
    ],
)
def test_a_white_line_that_hides_or_marks_a_line_is_unread(lines):
    assert looks(lines=lines) == ["green line", "white line"]


def test_a_clear_grey_is_not_hidden_by_another_colour():
    assert looks(lines=[GREEN, line("#0003", "11 12 13")]) == ["green line", "grey line"]
    shades = [RED_CELL, {**RED_CELL, "backgroundColor": "#0003"}]
    assert looks(underlays=shades) == ["grey shading", "red shading"]


@pytest.mark.parametrize(
    ("border", "look"), [("#fff", "letter X on an edge"), ("#000", "white dot with a label")]
)
def test_a_patch_behind_a_text_is_no_shape(border, look):
    patch = symbol(0.5, 1, 0.4, "#fff", borderColor=border)
    assert looks(overlays=[patch, text(0.5, 1, "X")]) == [look]


@pytest.mark.parametrize(
    ("key", "entry", "shown"),
    [
        ("text", {"cells": [], "value": "7"}, {"cells": ["R1C1"]}),
        ("cage", {"cells": [], "value": "7"}, {"cells": ["R1C1"]}),
        ("cage", {"cells": [], "value": "7"}, {"value": "windoku: true"}),
        ("killercage", {"cells": [], "value": "7"}, {"value": "windoku: true"}),
        ("cage", {"cells": ["R1C1"], "outlineC": "#0000"}, {"value": "7"}),
        ("line", {"lines": [["R1C1", "R1C2"]], "outlineC": "#0000"}, {"outlineC": "#000"}),
        ("circle", {"cells": ["R1C1"], "baseC": "none", "outlineC": "none"}, {"baseC": "red"}),
    ],
)
def test_f_puzzles_entries_that_draw_nothing(key, entry, shown):
    def unread(entry):
        return gridproof.load(json.dumps({"size": 4, "grid": [[{}] * 4] * 4, key: [entry]})).unread

    assert not unread(entry)
    assert unread(entry | shown)


def test_a_line_along_an_arrow_in_its_ink_is_part_of_it():
    arrows = [{**GREEN, "headLength": 0.3}]
    assert looks(lines=[GREEN], arrows=arrows) == ["green arrow"]
    assert looks(lines=[{**GREEN, "color": "#f00"}], arrows=arrows) == ["green arrow", "red line"]
