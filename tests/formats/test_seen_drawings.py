"""A drawing has the look that a player sees, however it was drawn."""

import pytest

import gridproof
from gridproof.formats.drawings.colours import colour_word
from gridproof.formats.drawings.forks import whole_shapes
from sudokupad_pictures import BULB, document, line, picture, symbol, text


def told(parts):
    return sorted(f"{p.look}: {' '.join(f'{r}{c}' for r, c in p.cells)}" for p in parts)


def seen(**parts):
    return told(picture(**parts).unread)


def red(*ways):
    """Each way is cells such as "11 12", or points."""
    return [
        line("#f00", way) if isinstance(way, str) else {**line("#f00", ""), "wayPoints": way}
        for way in ways
    ]


@pytest.mark.parametrize(
    ("colour", "word"),
    [
        ("#0003", "grey"),
        ("#00000008", "grey"),
        ("rgba(0, 0, 0, 0.2)", "grey"),
        ("#000e", "black"),
        ("#ff000010", "red"),
        ("#e8f4fc", "blue"),
        ("#fff8", "white"),
        ("#0000", ""),
    ],
)
def test_colours_are_named_as_they_look_on_white(colour, word):
    assert colour_word(colour) == word


def test_a_clear_disc_is_an_odd_cell_and_no_bulb():
    odd, grey = symbol(2.5, 0.5, 0.85, "#0003"), [line("#CFCFCF", "11 12")]
    assert seen(lines=grey, underlays=[BULB, odd]) == [
        "grey circle: 31",
        "grey line with a bulb: 11 12",
    ]
    assert seen(lines=[line("#CFCFCF", "31 32")], underlays=[odd]) == [
        "grey circle: 31",
        "grey line: 31 32",
    ]


@pytest.mark.parametrize(
    ("ways", "lines"),
    [
        (["11 12 13", "13 12 11"], ["11 12 13"]),
        (["11 12 13", "12 13 14"], ["11 12 13 14"]),
        (["11 12 13 12"], ["11 12 13"]),
        (["11 12 22", "12 22 21", "22 21 11"], ["11 12 22 21 11"]),
        (["22 23 33 32 22", "11 22 31"], ["11 22 31", "22 23 33 32 22"]),
        ([[[0.5, 0.5], [0.5, 1.3]], [[0.5, 1.7], [0.5, 2.5]]], ["11 12", "12 13"]),
        ([[[0.5, 0.5], [0.5, 1.45]], [[0.5, 1.55], [0.5, 2.5]]], ["11 12 13"]),
        (["11 12 13", [[1.5, 1.5], [0.8, 1.5]]], ["11 12 13", "22 12"]),
    ],
)
def test_lines_without_a_fork(ways, lines):
    assert seen(lines=red(*ways)) == [f"red line: {cells}" for cells in lines]


@pytest.mark.parametrize(
    "ways",
    [
        ["11 12 13", "22 12"],
        ["11 12 13 12 22"],
        ["22 23 33 32 22", "11 22"],
        [[[0.7, 0.5], [0.7, 2.5]], [[1.5, 1.7], [0.7, 1.7]]],
    ],
)
def test_a_true_fork_is_one_shape(ways):
    drawings = picture(lines=red(*ways)).unread
    assert {str(each.look) for each in drawings} == {"red forked line"}
    (shape,) = whole_shapes(drawings)
    assert sorted(shape.cells) == sorted({cell for each in drawings for cell in each.cells})


def test_clear_strokes_that_overlap_are_not_one_line():
    drawings = picture(lines=[line("#f008", "11 12 13"), line("#f008", "12 13 14")]).unread
    assert {str(each.look) for each in drawings} == {"red forked line"}
    assert whole_shapes(drawings) is None


def test_shapes_that_lie_apart_stay_apart():
    drawings = picture(lines=red("11 12 13", "22 12", "41 42 43", "32 42", "14 24")).unread
    assert told(whole_shapes(drawings)) == [
        "red forked line: 11 12 13 22",
        "red forked line: 41 42 43 32",
        "red line: 14 24",
    ]


@pytest.mark.parametrize(
    "ways",
    [
        ["21 22 23", "12 22", "32 22"],
        ["21 22 23 24", "32 22", "13 23 33"],
        ["11 12 13 14", "22 12 13 23"],
        ["11 12 13", "12 22 33", "23 32"],
        ["11 12 13", "12 22", "31 32 33 34", "32 42", [[2.5, 2.5], [0.85, 2.5]]],
    ],
)
def test_shapes_that_can_be_seen_in_two_ways_are_not_joined(ways):
    assert whole_shapes(picture(lines=red(*ways)).unread) is None


def test_a_symbol_hides_the_gap_between_two_tips():
    lines = red([[0.5, 0.5], [0.5, 1.2]], [[0.5, 1.8], [0.5, 2.5]])
    assert "red line: 11 12 13" in seen(lines=lines, overlays=[symbol(0.5, 1.5, 0.8, "#00f")])


@pytest.mark.parametrize(
    ("keys", "found"),
    [
        ({"d2": "M32 32L160 32"}, ["red line: 11 12 13"]),
        ({"d": "m32,32 h64 v64 z"}, ["red line: 11 12 22 11"]),
        ({"d": "M32 32 96 32M32 160V224"}, ["red line: 11 12", "red line: 31 41"]),
        ({"d": "M32 32L96 32Q96 96 32 96"}, ["line without points: "]),
        ({"d": "M32 32L96"}, ["line without points: "]),
        ({"d": "M32 32L96 32", "transform": "scale(2)"}, ["line without points: "]),
    ],
)
def test_svg_paths(keys, found):
    assert seen(lines=[{"color": "#f00", **keys}]) == found


def test_a_path_moves_with_the_margin():
    boxes = [[[r + i // 2, c + i % 2] for i in range(4)] for r in (1, 3) for c in (1, 3)]
    stored = "....." + ".1234.3412.2143.4321"
    path = {"color": "#f00", "d2": "M96 96H160"}
    link = document("", stored, cells=[[{}] * 5] * 5, regions=boxes, lines=[path])
    assert told(gridproof.load(link).unread) == ["red line: 11 12"]


@pytest.mark.parametrize(
    ("dots", "found"),
    [
        ([(0.5, 1.5, 0.3, "#a00")], ["red line with a middle dot: 11 12 13"]),
        ([(0.5, 1.5, 0.44, "#a00")], ["red line with a middle dot: 11 12 13"]),
        ([(0.5, 1.5, 0.3, "#00f")], ["blue circle: 12", "red line: 11 12 13"]),
        ([(0.5, 0.5, 0.3, "#a00")], ["red circle: 11", "red line: 11 12 13"]),
        ([(0.5, 0.5, 0.44, "#a00")], ["red line with a bulb: 11 12 13"]),
        (
            [(0.5, 1.5, 0.3, "#a00"), (2.5, 1.5, 0.3, "#a00")],
            ["red circle: 12", "red circle: 32", "red line: 11 12 13"],
        ),
    ],
)
def test_small_discs_on_a_line(dots, found):
    assert seen(lines=red("11 12 13"), overlays=[symbol(*dot) for dot in dots]) == found


def test_a_stroke_is_cut_only_at_circles_like_those_at_its_ends():
    ends = [symbol(0.5, 0.5, 0.8, "#fff"), symbol(1.5, 3.5, 0.8, "#fff")]
    lines = red("11 12 13 14 24")
    assert seen(lines=lines, overlays=[*ends, symbol(0.5, 2.5, 0.8, "#fff")]) == [
        "red line between circles: 11 12 13",
        "red line between circles: 13 14 24",
    ]
    assert "white circle: 13" in seen(lines=lines, overlays=[*ends, symbol(0.5, 2.5, 0.6, "#fff")])


def test_barbs_make_an_arrow():
    shaft, tip, ring = [[0.5, 0.5], [0.5, 2.5]], [0.5, 2.5], [symbol(0.5, 0.5, 0.8, "#fff")]
    one, other, askew = [0.3, 2.3], [0.7, 2.3], [0.7, 2.7]
    arrow = ["red arrow from a circle: 11 12 13"]
    assert seen(lines=red([*shaft, one], [tip, other]), overlays=ring) == arrow
    assert seen(lines=red(shaft, [one, tip], [tip, other]), overlays=ring) == arrow
    assert "red stroke: 13" in seen(lines=red([*shaft, one], [tip, askew]), overlays=ring)


def test_a_little_killer_as_penpa_draws_it():
    neck = [-0.15, -0.15]
    points = [[-0.3, -0.3], neck, [-0.2, -0.1], [-0.05, -0.05], [-0.1, -0.2], neck]
    arrow = {"color": "#000", "fill": "#000", "thickness": 4, "wayPoints": points}
    (clue,) = picture(lines=[arrow], overlays=[text(-0.5, -0.5, "9")]).unread
    assert (str(clue.look), clue.label) == ("number with a diagonal arrow", "9")


def test_a_text_on_its_baseline_is_on_the_edge_above():
    letter = {**text(1.15, 0.5, "X"), "fontSize": 24}
    assert seen(overlays=[letter]) == ["letter X in a cell: 21"]
    assert seen(overlays=[{**letter, "dominant-baseline": "alphabetic"}]) == [
        "letter X on an edge: 11 21"
    ]


@pytest.mark.parametrize(
    ("others", "look"),
    [("<", "inequality sign"), ("", "letter v on an edge"), ("<x", "letter v on an edge")],
)
def test_a_small_v_among_signs_is_one(others, look):
    texts = [text(2.5 + k, 1, each) for k, each in enumerate(others)]
    assert f"{look}: 11 21" in seen(overlays=[text(1, 0.5, "v"), *texts])
