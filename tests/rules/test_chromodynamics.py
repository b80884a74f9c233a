"""Vampire Chromodynamics: the setter's hidden room, and brute force."""

import random
from dataclasses import replace

import pytest

import gridproof
from compare import assert_matches_brute_force, assert_only_this_number_holds, filled_in, working
from gridproof import Cell
from gridproof.puzzle import RULE_TYPES
from gridproof.rules.cells import Value
from random_puzzles import planted_puzzle, random_rule, with_few_solutions, with_rules


def rules(*types, cycles="forbid"):
    s_cells = f'{{ type = "schrodinger", value = "coordinates", cycles = "{cycles}" }}'
    return f"rules = [{s_cells}" + "".join(f', {{ type = "{name}" }}' for name in types) + "]"


def test_a_room_is_worth_the_digit_and_not_its_double():
    s_cell = Cell(7, 7)
    puzzle = replace(
        gridproof.load(f'digits = "0-9"\n{rules("doublers", "vampires")}'),
        givens={Cell(5, 2): (9,), Cell(1, 2): (5,), s_cell: (0, 2)},
    )
    puzzle = filled_in(
        puzzle,
        lambda grid: [
            grid.marked("doubler", Cell(5, 2)),
            *(~grid.is_prey(cell) for cell in (s_cell, Cell(5, 2))),
        ],
    )
    assert (
        "r7c7 (0/2) → the room above column 2: r1c2 points at r5c2, digit 9; it comes to 9"
        in working(puzzle)
    )
    assert_only_this_number_holds(
        lambda n: with_rules(puzzle, Value(cells=(s_cell,), value=n)), 9, 18
    )


@pytest.mark.parametrize(
    ("size", "givens", "others", "cycles", "clue"),
    [
        (3, 1, ["doublers"], "forbid", "mark-indexer"),
        (3, 1, ["negators"], "forbid", "equal"),
        (3, 4, ["vampires"], "forbid", "daggers"),
        (3, 4, ["vampires"], "through-prey", "daggers"),
        (3, 4, ["vampires"], "through-prey", "mark-indexer"),
        (4, 16, ["doublers", "vampires"], "forbid", "diamond"),
        (4, 16, ["negators", "vampires"], "through-prey", "equal"),
    ],
)
def test_against_brute_force(size, givens, others, cycles, clue):
    rng = random.Random(f"{cycles} {others} {clue}")
    text = f'size = {size}\ndigits = "0-{size}"\n{rules(*others, cycles=cycles)}'
    puzzle = gridproof.load(text + '\nregions = "none"' * (size == 3))
    # Brute force would be slow to stumble on a first solution; any will do to take givens from.
    planted = gridproof.solve(puzzle).solutions[0]
    cells = rng.sample(puzzle.board.cells, givens)
    puzzle = replace(puzzle, givens={cell: planted.digits[cell] for cell in cells})
    puzzle = with_few_solutions(puzzle, planted, rng)
    assert assert_matches_brute_force(puzzle, ["cnf"]) > 0
    assert_matches_brute_force(
        with_rules(puzzle, random_rule(RULE_TYPES[clue], puzzle, planted, rng))
    )


def test_vampires_on_summed_s_cells():
    text = (
        'size = 3\ndigits = "0-3"\nregions = "none"\n'
        'rules = [{ type = "schrodinger" }, { type = "vampires" }, { type = "daggers" }]'
    )
    puzzle, _ = planted_puzzle(text, 4, random.Random(1))
    assert assert_matches_brute_force(puzzle) > 0
