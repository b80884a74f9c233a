"""The f-puzzles reader and writer, and the lz-string packing beneath them."""

import json
import random
from dataclasses import replace
from functools import cache
from itertools import pairwise, permutations, product
from urllib.parse import quote

import pytest

import corpus
import gridproof
from gridproof.board import Cell
from gridproof.errors import PuzzleError
from gridproof.formats.fpuzzles.names import entropy_groups
from gridproof.formats.fpuzzles.reader import read_fpuzzles
from gridproof.formats.fpuzzles.writer import fpuzzles_link
from gridproof.formats.imports.lz_string import deflate, inflate
from gridproof.limits import MAX_INFLATED
from json_mutants import outcomes, with_odd_part, with_odd_text
from same_puzzle import assert_same_solutions


def names(spots):
    """Cells from "11 12"."""
    return [f"R{spot[0]}C{spot[1]}" for spot in spots.split()]


def on(spots, **keys):
    return {"cells": names(spots), **keys}


def at(spot, **keys):
    return {"cell": names(spot)[0], **keys}


def along(*lines, **keys):
    return {"lines": list(map(names, lines)), **keys}


def document(size=4, squares=(), **keys):
    grid = [
        [dict(squares).get(10 * r + c, {}) for c in range(1, size + 1)] for r in range(1, size + 1)
    ]
    return {"size": size, "grid": grid, **keys}


def unread(**keys):
    return [str(part) for part in read_fpuzzles(document(**keys)).unread]


def count(puzzle):
    return gridproof.count(puzzle).count


@cache
def small_grids():
    """Every 4x4 sudoku, as a map from 10 * row + column to digit."""
    rows = list(permutations((1, 2, 3, 4)))
    bands = [a + b for a, b in product(rows, rows) if {*a[:2]} == {*b[2:]}]
    spots = [10 * r + c for r in (1, 2, 3, 4) for c in (1, 2, 3, 4)]
    grids = (top + bottom for top, bottom in product(bands, bands))
    return [dict(zip(spots, g)) for g in grids if all(len({*g[c::4]}) == 4 for c in range(4))]


def edges(g, *exempt):
    return [{g[a], g[b]} for a in g for b in (a + 1, a + 10) if b in g and (a, b) not in exempt]


def differ(g, *spots):
    return len({g[spot] for spot in spots}) == len(spots)


def rises(*digits):
    return all(a < b for a, b in pairwise(digits))


MEANINGS = [
    ({"squares": {11: {"value": 2, "given": True}, 12: {"value": 2}}}, lambda g: g[11] == 2),
    (
        {"squares": {11: {"givenPencilMarks": [1, 3], "centerPencilMarks": [1]}}},
        lambda g: g[11] % 2,
    ),
    ({"squares": {11: {"parity": "Even"}}, "odd": [at("23")]}, lambda g: g[23] % 2 > g[11] % 2),
    ({"diagonal+": True, "even": [at("11")]}, lambda g: differ(g, 41, 32, 23, 14) and ~g[11] % 2),
    ({"diagonal-": True, "clone": [on("11", cloneCells=["R4C4"])]}, lambda g: False),
    (
        {"disjointgroups": True},
        lambda g: all(differ(g, s, s + 2, s + 20, s + 22) for s in (11, 12, 21, 22)),
    ),
    ({"killercage": [on("12 23", value="4")]}, lambda g: {g[12], g[23]} == {1, 3}),
    ({"killercage": [on("12 23", value="")]}, lambda g: g[12] != g[23]),
    ({"cage": [on("12 23 34 41", value="DR1")]}, lambda g: differ(g, 12, 23, 34, 41)),
    ({"extraregion": [on("22 23 32 33")]}, lambda g: differ(g, 22, 23, 32, 33)),
    (
        {"thermometer": [along("11 12 23", "11 21")]},
        lambda g: rises(g[11], g[12], g[23]) and g[11] < g[21],
    ),
    ({"slowthermometer": [along("12 23 34")]}, lambda g: g[12] <= g[23] <= g[34]),
    ({"palindrome": [along("12 22 23")]}, lambda g: g[12] == g[23]),
    (
        {"betweenline": [along("12 23 34")]},
        lambda g: rises(g[12], g[23], g[34]) or rises(g[34], g[23], g[12]),
    ),
    (
        {"renban": [along("12 23 22 12")]},
        lambda g: {g[12], g[23], g[22]} in ({1, 2, 3}, {2, 3, 4}),
    ),
    ({"whispers": [along("12 23")]}, lambda g: abs(g[12] - g[23]) >= 2),
    ({"whispers": [along("12 23", value="3")]}, lambda g: abs(g[12] - g[23]) >= 3),
    ({"dutchwhispers": [along("12 23")]}, lambda g: g[12] != g[23]),
    ({"nabner": [along("12 23")]}, lambda g: abs(g[12] - g[23]) >= 2),
    ({"regionsumline": [along("11 12 23")]}, lambda g: g[11] + g[12] == g[23]),
    ({"entropicline": [along("12 23")]}, lambda g: g[12] // 2 != g[23] // 2),
    ({"modularline": [along("12 23 34")]}, lambda g: len({g[s] % 3 for s in (12, 23, 34)}) == 3),
    ({"doublearrow": [along("12 23 34", "41 42")]}, lambda g: g[12] + g[34] == g[23]),
    ({"zipperline": [along("12 23 34")]}, lambda g: g[12] + g[34] == g[23]),
    ({"arrow": [on("11", **along("11 12 23"))]}, lambda g: g[11] == g[12] + g[23]),
    (
        {"arrow": [on("11 12", **along("12 23 33 42 31"))]},
        lambda g: 10 * g[11] + g[12] == g[23] + g[33] + g[42] + g[31],
    ),
    (
        {"littlekillersum": [at("01", direction="DR", value="5")]},
        lambda g: g[12] + g[23] + g[34] == 5,
    ),
    (
        {"sandwichsum": [at("10", value="0"), at("20", value="")]},
        lambda g: any({g[s], g[s + 1]} == {1, 4} for s in (11, 12, 13)),
    ),
    ({"xsum": [at("15", value="5")]}, lambda g: (g[14], g[13]) == (2, 3)),
    ({"skyscraper": [at("51", value="4")]}, lambda g: rises(g[41], g[31], g[21], g[11])),
    (
        {"quadruple": [on("12 13 22 23", values=[1, 1])]},
        lambda g: 1 in {g[12], g[22]} & {g[13], g[23]},
    ),
    (
        {"clone": [on("11 12", cloneCells=names("33 34"))]},
        lambda g: (g[11], g[12]) == (g[33], g[34]),
    ),
    ({"maximum": [at("11"), at("12")]}, lambda g: g[11] > g[21] and g[12] > max(g[13], g[22])),
    ({"minimum": [at("11")]}, lambda g: g[11] < min(g[12], g[21])),
    ({"rowindexer": [on("12")]}, lambda g: g[10 * g[12] + 2] == 1),
    ({"columnindexer": [on("12")]}, lambda g: g[10 + g[12]] == 2),
    ({"boxindexer": [on("21")]}, lambda g: g[(11, 12, 21, 22)[g[21] - 1]] == 3),
    ({"difference": [on("11 12", value="2")]}, lambda g: abs(g[11] - g[12]) == 2),
    ({"xv": [on("11 12", value="V")]}, lambda g: g[11] + g[12] == 5),
    ({"negative": ["xv"]}, lambda g: all(sum(pair) != 5 for pair in edges(g))),
    (
        {"ratio": [on(pair, value="4") for pair in ("11 12", "33 34")], "negative": ["ratio"]},
        lambda g: {g[11], g[12]} == {g[33], g[34]} == {1, 4} and edges(g).count({1, 4}) == 2,
    ),
]


@pytest.mark.parametrize(("keys", "holds"), MEANINGS)
def test_a_constraint_keeps_its_meaning_there_and_back(keys, holds):
    puzzle = read_fpuzzles(document(**keys))
    back = gridproof.load(fpuzzles_link(puzzle).text)
    assert not puzzle.unread
    assert count(puzzle) == sum(bool(holds(grid)) for grid in small_grids())
    if "cage" not in keys:
        assert_same_solutions(puzzle, back)


def test_a_dot_of_either_colour_exempts_its_pair_from_non_consecutive():
    one_and_two = {11: {"value": 1, "given": True}, 12: {"value": 2, "given": True}}
    plain = document(9, one_and_two, nonconsecutive=True)
    assert gridproof.solve(read_fpuzzles(plain)).status == "none"
    assert gridproof.solve(read_fpuzzles({**plain, "ratio": [on("11 12")]})).solutions


def test_entropy_groups_differ_in_the_middle():
    sizes = [[len(group) for group in entropy_groups(size)] for size in (7, 8, 9)]
    assert sizes == [[2, 3, 2], [3, 2, 3], [3, 3, 3]]


def test_regions_may_be_overridden_or_null():
    swapped = read_fpuzzles(document(squares={12: {"region": 1}, 23: {"region": 0}}))
    assert swapped.regions[0] == (Cell(1, 1), Cell(2, 1), Cell(2, 2), Cell(2, 3))
    assert read_fpuzzles({"grid": [[{"region": None}] * 4] * 4}).regions == ()


THERMO = {"thermometer": [along("11 12 13")]}


@pytest.mark.parametrize(
    "keys",
    [
        {**THERMO, "line": [along("13 12"), along("11 12")], "circle": [on("11")]},
        {"whispers": [along("11 12")], "line": [along("11 12", fromConstraint="Dutch Whispers")]},
        {"thermometer": [along("21 11")], "text": [on("11 21", value=">", angle=90)]},
        {"rowindexer": [on("11"), on("22")], "cage": [on("11 22", fromConstraint="Row Indexer")]},
        {"killercage": [on("11 12")], "squares": {11: {"c": "#D0D0FF"}, 12: {"c": "#D0D0FF"}}},
        {"fogofwar": ["R1C1"], "text": [on("11", value="💡")], "cage": [on("22", value="FOW")]},
        {"cage": [on("", value="msgcorrect: Well done")], "disabledlogic": ["aic"], "new": []},
        {"squares": {11: {"highlight": "#FF0000", "c": "#FFFFFF"}}},
    ],
)
def test_what_is_no_rule_is_no_obstacle(keys):
    assert unread(**keys) == []


@pytest.mark.parametrize(
    ("keys", "named"),
    [
        ({"line": [along("12 11", outlineC="#67F067")]}, "green line on r1c2 r1c1"),
        ({**THERMO, "line": [along("11 12")]}, "line on r1c1 r1c2"),
        ({**THERMO, "line": [along("11 12 13 14")]}, "line on r1c1"),
        ({**THERMO, "line": [along("11 12 13", fromConstraint="Renban")]}, "line ('Renban')"),
        ({"line": [along("11 12", isNewConstraint=True)]}, "line on r1c1 r1c2"),
        ({**THERMO, "circle": [on("13")]}, "circle on r1c3"),
        (
            {"thermometer": [along("11 12")], "text": [on("11 12", value=">")]},
            "inequality sign on r1c1 r1c2",
        ),
        (
            {"xsum": [at("01", value="5")], "text": [on("01", value="6")]},
            "number outside '6' on r0c1",
        ),
        ({"killercage": [on("11 12")], "squares": {11: {"c": "#FF0000"}}}, "red shading on r1c1"),
        ({"cage": [on("", value="bgimage: rules.png")]}, "background image"),
        ({"killercage": [on("11 12", value="<5")]}, "killercage marked '<5' on r1c1 r1c2"),
        ({"killercage": [on("11 12", value="0")]}, "marked 0"),
        ({"killercage": [on("11 12", repeats=True)]}, "unknown key 'repeats'"),
        ({"sandwichsum": [{"value": "5"}]}, "without cells"),
        ({"ratio": [on("01 02")]}, "off the grid"),
        ({"arrow": [on("11")]}, "without a shaft"),
        ({"regionsumline": [along("12 13 23 12")]}, "closes on itself"),
        ({"parityline": [along("11 12")]}, "unknown constraint 'parityline' on r1c1 r1c2"),
        ({"antiqueen": True}, "unknown constraint 'antiqueen'"),
        ({"negative": ["quadruple"]}, "negative constraint 'quadruple'"),
        ({"squares": {11: {"value": 0, "given": True}}}, "given '0'"),
        ({"squares": {11: {"doubled": True}}}, "unknown cell key 'doubled'"),
        ({"squares": {13: {"region": 0}}}, "region with more cells"),
    ],
)
def test_what_might_be_a_rule_is_unread(keys, named):
    (part,) = unread(**keys)
    assert named in part


def test_metadata_cages_give_texts_flags_and_the_solution():
    values = ["title: Ours", "rules: More.", "antiknight: true", "solution: 1234341221434321"]
    puzzle = read_fpuzzles(document(ruleset="Some.", cage=[{"value": value} for value in values]))
    assert (puzzle.title, puzzle.notes) == ("Ours", "Some.\nMore.")
    assert [rule.type for rule in puzzle.rules] == ["anti-knight"]
    assert puzzle.stored_solution[Cell(2, 1)] == 3


EVERYTHING = document(
    squares={11: {"value": 1, "given": True, "c": "#FF0000", "region": 0, "givenPencilMarks": [1]}},
    title="Ünïcode 😀",
    solution=[1] * 16,
    line=[along("11 12", outlineC="#00FF00", fromConstraint="Renban")],
    text=[on("11 12", value=">", angle=90)],
    **{key: value for keys, _ in MEANINGS for key, value in keys.items() if key != "squares"},
)
PAYLOAD = deflate(json.dumps(EVERYTHING, ensure_ascii=False))


def wrapped(text, gap):
    return gap.join(text[start : start + 60] for start in range(0, len(text), 60))


@pytest.mark.parametrize(
    "paste",
    [
        lambda payload: payload,
        lambda payload: f" <https://www.f-puzzles.com/?load={payload}&solve>\n",
        lambda payload: "f-puzzles.com/?load=" + quote(payload, safe=""),
        lambda payload: payload.replace("/", "-").rstrip("="),
        lambda payload: wrapped(payload.replace("+", " "), "\r\n"),
        lambda payload: wrapped(payload, "\n    "),
        inflate,
    ],
)
def test_pasted_forms(paste):
    assert {"+", "/"} <= set(PAYLOAD)
    assert gridproof.load(paste(PAYLOAD)) == read_fpuzzles(EVERYTHING)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"https://f-puzzles.com/?load={PAYLOAD[:200]}", "cut off after 200"),
        (f"https://f-puzzles.com/?load={PAYLOAD[:200]}…", "cut off or damaged at character 201"),
        ("https://f-puzzles.com/?id=abcdefgh", "holds no puzzle"),
        ("?load=" + deflate('{"grid": ['), "not valid JSON"),
        ("?load=" + deflate('{"grid": ' + "[" * 99), "nested deeper"),
        (json.dumps({"grid": [[{}, {}], [{}]]}), "row 2 needs 2 cells"),
        (json.dumps({"grid": [[]] * 99}), "1 to 25 rows"),
        (json.dumps(document(odd=[{"cell": "A1"}])), r"odd\[0\].cell: expected a cell"),
    ],
    ids=range(8),
)
def test_bad_input_gives_its_cause(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        gridproof.load(text)


def test_a_payload_cannot_inflate_past_the_limit():
    # One letter, and then again and again the phrase that is being defined: a, aa, aaa, ...
    codes = [(0, 2), (ord("a"), 8), *((n, n.bit_length()) for n in range(4, 50_000))]
    bits = "".join(f"{code:0{width}b}"[::-1] for code, width in codes)
    letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
    with pytest.raises(PuzzleError, match=f"limit of {MAX_INFLATED:,}"):
        inflate("".join(letters[int(bits[k : k + 6], 2)] for k in range(0, len(bits), 6)))


def test_mutants_give_a_puzzle_or_a_puzzle_error():
    rng = random.Random(4)
    texts = [json.dumps(with_odd_part(EVERYTHING, rng)) for _ in range(150)]
    texts += [with_odd_text(text, rng) for text in (PAYLOAD, json.dumps(EVERYTHING)) * 25]
    assert outcomes(texts) == {gridproof.Puzzle, PuzzleError}


NEGATIVE_ONLY_IN_WORDS = ("tophski/primes-squares 1", "tophski/roman 1")
"""Their texts say that all dots or Vs are given, which the links' rules do not."""


@pytest.mark.parametrize("case", corpus.cases("fpuzzles"))
def test_corpus(case):
    puzzle = corpus.puzzle_of(case)
    if case["expect"] == "unread":
        assert puzzle.unread or "prose" in case["basis"]
        return
    if case["name"] in NEGATIVE_ONLY_IN_WORDS:
        assert [part.label[-10:] for part in puzzle.unread] == ["are given."]
        return
    assert not puzzle.unread
    back = gridproof.load(fpuzzles_link(puzzle).text)
    assert not back.unread
    if puzzle.board.width < 9:
        corpus.assert_verdict(case)
    elif case["expect"] == "unique":
        filled = {cell: (int(d),) for cell, d in zip(puzzle.board.cells, case["solution"])}
        assert puzzle.givens.items() <= filled.items()
        assert count(replace(puzzle, givens=filled)) == 1
