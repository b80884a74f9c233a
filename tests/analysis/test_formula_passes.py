"""The passes over formulas keep every solution and add none, and each can be switched off."""

import json
import random

import pytest

import gridproof
from compare import all_solutions, assert_matches_brute_force
from gridproof.analysis.implied import distinct_lists, distinct_sums, piece_facts, tables
from gridproof.analysis.implied.formula_passes import FormulaPasses
from gridproof.analysis.search import searching
from gridproof.backends.options import PASSES
from gridproof.clock import Clock
from gridproof.explaining.reasons import Reasons
from gridproof.formats.own.toml_writer import write_toml
from gridproof.logic import columns
from gridproof.puzzle.plain import faults, with_values
from gridproof.puzzle.solution import mark_id
from planting import plant
from spellings import OF_FEW_CELLS, OF_LINES, a_test, checks_of, number_in, placed

FOUR = "size = 4", []
WIDE = 'size = 4\ndigits = "0-4"\ngivens = "..12 .1.. 12.. ...1"', []
DOUBLERS = 'size = 4\ngivens = "...1 .... .2.. ...."', ['type = "doublers"']
SHADED = 'size = 3\nregions = "none"\ngivens = "... ... ..1"', ['type = "shading"']
LOOSE = 'size = 3\nregions = "none"\ndigits = "1-5"\ngivens = ".3. 4.2 .51"', []
EMPTIES = 'size = 3\nregions = "none"\ngivens = "... ... 1.2"', ['type = "empty-cells"']
HALVERS = 'size = 4\ngivens = "...1 .... .2.. ...."', ['type = "halvers"']
NINE = "size = 9", ['type = "shading"']
LISTS = [
    "[c for c in board if c.row + c.column == r1c2 + r3c3]",
    "[c for c in board if c.row <= r1c1 and c.column == c.row + r3c2 % 2]",
    "[c for c in [r1c1, r2c2, r2c3, r3c3, r3c1] if c != r1c3]",
    "([r1c1] + [c for c in [r2c2, r2c3, r3c3, r3c2] if c.row < r1c2 + 1])",
    "[c for c in [r1c2, r2c2, r2c3, r3c3, r3c2, r2c1] if c + r1c1 != 4]",
]
PIECES = [
    "pieces([c for c in board if c + c.row > r1c1 + 2])",
    "pieces(board, [[a, b] for a, b in edges if b - a == 1])",
    "pieces(board, [[a, b] for a, b in steps(row(1) + reversed(row(2)) + row(3)) if a < b])",
]


def puzzle_of(setting, formulas=()):
    board, rules = setting
    keys = 'type = "formula", empty = "zero", holds = '
    rules = [*rules, *(keys + json.dumps(each) for each in formulas)]
    return gridproof.load(f"{board}\nrules = [{', '.join(f'{{ {rule} }}' for rule in rules)}]")


def of_a_list(bare, grid, rng):
    cells = rng.choice(LISTS)
    more = [f"connected({cells})"] * (rng.random() < 0.3)
    return placed([f"distinct({cells})", *more, *checks_of(cells, bare, grid, rng)], rng)


def of_each_piece(bare, grid, rng):
    pieces = rng.choice(PIECES)
    tests = ["distinct(p)", rng.choice(["sum(p) != 5", "len(p) <= r1c1", "sum(p) < 4 * len(p)"])]
    clued = f"all(sum(p) != c.row + 3 for p in {pieces} for c in column(2) if contains(p, c))"
    return [*(f"all({each} for p in {pieces})" for each in placed(tests, rng)), clued]


def of_a_clues_piece(bare, grid, rng):
    cell, side = rng.choice(["r1c1", "r2c2", "r3c2"]), rng.choice(["marked", "unmarked"])
    every = rng.choice(["pieces('shaded')", f"pieces({side}('shaded'))"])
    clue = [f"{rng.choice(['', 'not '])}marked('shaded', {cell})"] * (rng.random() < 0.8)
    sizes = ["all(len(piece('shaded', c)) != len(piece('shaded', r1c2)) + 1 for c in board)"]
    return [
        f"all(distinct(p) for p in {every}{rng.choice(['', '', ' if len(p) != 2'])})",
        *clue,
        *checks_of(f"piece('shaded', {cell})", bare, grid, rng, 1),
        *sizes[: rng.random() < 0.3],
    ]


def of_numbers(numbers):
    def formulas(bare, grid, rng):
        return placed([a_test(each, bare, grid, rng) for each in rng.sample(numbers, 2)], rng)

    return formulas


FAMILIES = {
    "lists": (of_a_list, [FOUR, WIDE, DOUBLERS, LOOSE, EMPTIES, HALVERS]),
    "pieces": (of_each_piece, [FOUR, WIDE, LOOSE]),
    "seeds": (of_a_clues_piece, [SHADED]),
    "few cells": (of_numbers(OF_FEW_CELLS), [FOUR, WIDE, DOUBLERS, EMPTIES, HALVERS]),
    "lines": (of_numbers(OF_LINES), [FOUR, WIDE, DOUBLERS, EMPTIES, HALVERS]),
}


def small_puzzle(family, seed):
    rng, (formulas, settings) = random.Random(f"{family} {seed}"), FAMILIES[family]
    bare = puzzle_of(setting := settings[seed % len(settings)])
    return puzzle_of(setting, formulas(bare, rng.choice(all_solutions(bare)), rng))


@pytest.fixture
def tables_of_small_formulas(monkeypatch):
    """On a small board few formulas are dear enough."""
    monkeypatch.setattr(tables, "LEAST_WEIGHT", 40)
    monkeypatch.setattr(tables, "WEIGHT_OF_AN_EDGE", 0.001)


def compare(family, seeds):
    return [assert_matches_brute_force(small_puzzle(family, seed), ["cnf"]) for seed in seeds]


@pytest.mark.parametrize("first", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (8, 16))])
@pytest.mark.parametrize("family", FAMILIES)
def test_against_brute_force(family, first, request):
    if family == "few cells":
        request.getfixturevalue("tables_of_small_formulas")
    assert sum(map(bool, compare(family, range(first, first + 8)))) >= 3


def test_totals_with_too_many_sets_for_a_table(monkeypatch):
    monkeypatch.setattr(distinct_sums, "MOST_COMBINATIONS", 1)
    puzzle = puzzle_of(WIDE, ["sum(column(1)[:3]) != sum(row(4)[:3])"])
    assert assert_matches_brute_force(puzzle, ["cnf"]) > 0


@pytest.mark.parametrize("reads", ["digit(c)", "c"])
@pytest.mark.parametrize("test", ["sum(X) != sum(column(3))", "sum(X) == 0", "product(X) % 4 == 0"])
@pytest.mark.usefixtures("tables_of_small_formulas")
def test_two_empty_cells_of_a_house_are_not_taken_to_differ(reads, test):
    puzzle = puzzle_of(EMPTIES, [test.replace("X", f"{reads} for c in row(1)")])
    assert assert_matches_brute_force(puzzle, ["cnf"]) > 0


def test_a_list_is_not_stretched_by_a_piece_of_other_cells():
    cells = "[c for c in [r2c1, r2c2] if c > 1]"
    formula = f"distinct([r3c3] + {cells}) and connected(row(1) + {cells})"
    assert assert_matches_brute_force(puzzle_of(FOUR, [formula]), ["cnf"]) > 0


@pytest.mark.parametrize(
    "test",
    [
        "sum(W) == 6",
        "all(c != 2 for c in W) and len(W) > 1",
        "not defined(W)",
        "W[1] == 3",
        "number(W[:2]) > 22",
        "all(a < b for a, b in steps(W))",
        "first(c == 3 for c in reversed(W)) == 0",
        "[c + 1 for c in W if c > 1] == [3, 4]",
    ],
)
def test_a_walk_is_read_as_a_set_or_in_order(test):
    rule = f'{{ type = "formula", holds = "{test.replace("W", "walk(r1c2)")}" }}'
    walk = '"walk(c)" = "[] if c == 4 else [c] + walk(cell(c.column, digit(c)))"'
    puzzle = gridproof.load(f"size = 4\nrules = [{rule}]\n[define]\n{walk}")
    assert 0 < assert_matches_brute_force(puzzle, ["cnf", "z3-bv"]) < 288


@pytest.mark.parametrize("test", ["len(S) == 3", "S[1] > 210", "count(n < 220 for n in S) == 1"])
def test_so_is_a_set_of_long_numbers(test):
    numbers = "set(number(sorted(four)[1:]) * 2 - 400 for four in squares[:4] if four[0] > 1)"
    puzzle = puzzle_of(FOUR, [test.replace("S", numbers)])
    assert 0 < assert_matches_brute_force(puzzle, ["cnf", "z3-bv"]) < 288


def one_too_far(monkeypatch):
    right = distinct_lists.needs_room
    monkeypatch.setattr(distinct_lists, "needs_room", lambda size, room: right(size - 1, room))


def any_piece_is_distinct(monkeypatch):
    monkeypatch.setattr(piece_facts, "_is_said", lambda *_: True)


def no_borrowing(monkeypatch):
    right = columns._by_place
    monkeypatch.setattr(columns, "_by_place", lambda whole: right(whole) | {1: {}})


def values_in_reverse(monkeypatch):
    right = tables.options_of
    monkeypatch.setattr(tables, "options_of", lambda unknown: right(unknown)[::-1])


@pytest.mark.usefixtures("tables_of_small_formulas")
@pytest.mark.parametrize(
    ("family", "spoil"),
    [
        ("pieces", one_too_far),
        ("seeds", any_piece_is_distinct),
        ("few cells", values_in_reverse),
    ],
)
def test_a_wrong_pass_is_caught(family, spoil, monkeypatch):
    spoil(monkeypatch)
    with pytest.raises(AssertionError):
        compare(family, range(24))


def test_wrong_columns_are_caught(monkeypatch):
    puzzle = puzzle_of(FOUR, ["number(row(1)) - number(column(2)) == -1107"])
    assert assert_matches_brute_force(puzzle, ["cnf"]) > 0
    no_borrowing(monkeypatch)
    with pytest.raises(AssertionError):
        assert_matches_brute_force(puzzle, ["cnf"])


def allows(puzzle, grid):
    with searching(puzzle, "cnf", Clock()) as search:
        return search.solver.solve(search.grid.spelling(grid))


def planted_formulas(bare, grid, rng):
    """Those on pieces are kept if they are true, since a random shading has repeats."""
    found = [a_test(number, bare, grid, rng) for number in OF_FEW_CELLS + OF_LINES]
    lists = [f"piece('shaded', {cell})" for cell in bare.board.cells]
    lists = [each for each in lists if number_in(f"distinct({each}) * len({each})", bare, grid) > 1]
    for cells in [*rng.sample(lists, min(len(lists), 4)), *LISTS]:
        tests = [f"distinct({cells})", *checks_of(cells, bare, grid, rng, 3)]
        found += [" and ".join([*tests, f"connected({cells})"]), " and ".join(tests)]
    found += [f"all(distinct(p) and sum(p) <= 45 for p in {pieces})" for pieces in PIECES[1:]]
    return [each for each in found if not any(faults(puzzle_of(NINE, [each]), grid))]


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2))])
def test_a_planted_grid_is_allowed_and_a_false_formula_is_not(seed):
    rng, bare = random.Random(seed), puzzle_of(NINE)
    shading = {cell: rng.random() < 0.35 for cell in bare.board.cells}
    grid = with_values(bare, bare.layers[mark_id("shaded")].stating(plant(bare, rng), shading))
    formulas = planted_formulas(bare, grid, rng)
    assert len(formulas) > 20 and any("piece('shaded'" in each for each in formulas)
    assert allows(puzzle_of(NINE, formulas), grid)
    assert not allows(puzzle_of(NINE, [" or ".join(f"not ({x})" for x in formulas[:16])]), grid)


PAYS = {
    "normal_forms": ["number(row(1)) < number(column(2))"],
    "tables": ["product(row(1)[:4]) % 144 == 0"],
    "digit_sets": ["sum(piece('shaded', r1c1)) == 7 and distinct(piece('shaded', r1c1))"],
    "pieces": [
        "all(distinct(p) for p in pieces('shaded'))",
        "marked('shaded', r5c5) and sum(piece('shaded', r5c5)) == 30",
    ],
}


@pytest.mark.parametrize("name", PASSES)
def test_each_pass_spares_clauses_and_can_be_switched_off(name):
    puzzle = puzzle_of(NINE, PAYS[name])
    on, off = (gridproof.encode_stats(puzzle, encoding=f"{name}={x}") for x in ("on", "off"))
    assert on.clauses < off.clauses


@pytest.mark.parametrize("name", PASSES)
def test_with_one_pass_off_the_others_are_still_right(name):
    for family in FAMILIES:
        puzzle = small_puzzle(family, PASSES.index(name))
        assert_matches_brute_force(puzzle, ["cnf"], f"{name}=off")


def test_two_spellings_give_one_formula():
    spellings = (
        "sum(c for c in xs if c % 2 == 1) == sum(c for c in xs if c % 2 == 0)",
        "sum(c if c % 2 == 1 else -c for c in xs) == 0",
    )
    puzzles = (puzzle_of(NINE, [each.replace("xs", "row(2)[:6]")]) for each in spellings)
    first, second = map(gridproof.encode, puzzles)
    assert first == second


def test_a_clue_that_is_switched_off_lends_nothing_to_another():
    cells = "[c for c in [r1c1, r2c3, r3c2] if c > 1]"
    puzzle = puzzle_of(FOUR, [f"distinct({cells})", f"sum({cells}) == 12"])
    assert [clue.rule for clue in gridproof.why(puzzle).conflict] == [1, 2]


def test_no_pass_touches_the_reasons_of_steps(monkeypatch):
    grids = {"passes": [], "reasons": []}
    for name, owner, method in (
        ("passes", FormulaPasses, "restate_facts"),
        ("reasons", Reasons, "model"),
    ):
        monkeypatch.setattr(owner, method, recording(getattr(owner, method), grids[name]))
    puzzle = puzzle_of(WIDE, ["product(column(1)[:3]) % 8 == 0 and sum(row(1)) != sum(row(4))"])
    gridproof.steps(puzzle)
    (whole,) = (model for _, (model,), _ in grids["passes"])
    assert whole.better_form and grids["reasons"]
    assert all(not model.better_form and model is not whole for _, _, model in grids["reasons"])


def recording(method, calls):
    def record(self, *arguments):
        calls.append((self, arguments, result := method(self, *arguments)))
        return result

    return record


def test_stats_name_the_dearest_part_of_a_formula(command, tmp_path):
    formula = "r1c1 < r1c2 and all(len(piece('shaded', c)) == c for c in [r1c1, r9c9])"
    stats = gridproof.encode_stats(puzzle := puzzle_of(NINE, [formula]))
    assert [cost.text for cost in stats.dearest] == [
        "piece('shaded', c)",
        "len(piece('shaded', c))",
        "len(piece('shaded', c)) == c",
    ]
    assert 0.99 < sum(cost.clauses for cost in stats.dearest) / stats.parts[-1].clauses < 1
    assert f"p cnf {stats.variables} {stats.clauses}\n" in gridproof.encode(puzzle)
    (file := tmp_path / "puzzle.toml").write_text(write_toml(puzzle))
    assert "dearest in the formulas" in command("encode", file, "--stats")[1]
    assert (
        command("encode", file, "--stats", "--json")[1]["dearest"][0] == stats.dearest[0]._asdict()
    )
    assert not gridproof.encode_stats(gridproof.load("classic")).dearest
