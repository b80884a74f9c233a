"""Colours, clues inside combinations, cages round a solution, and one clue picked out."""

import pytest

import gridproof
from gridproof import PuzzleError
from gridproof.render.svg import candidates_svg, verdict_svg
from gridproof.render.svg.markup import inked
from gridproof.render.terminal import draw_puzzle, draw_solutions

CAGE = '{ type = "killer", cells = "r1c1 r1c2", sum = 7 }'


def puzzle_with(*rules):
    return gridproof.load(f"size = 4\nrules = [{', '.join(rules)}]")


def plain(drawing):
    return getattr(drawing, "plain", None) or "\n".join(line.plain for line in drawing)


@pytest.mark.parametrize(
    ("type", "label"), [("none-of", "¬7"), ("any-of", "?a:7"), ("all-of", "7")]
)
def test_a_clue_inside_a_combination_is_drawn_with_its_tag(type, label):
    puzzle = puzzle_with(f'{{ type = "{type}", rules = [{CAGE}] }}')
    assert f">{label}<" in gridproof.svg(puzzle)
    assert f"╭{label}" in plain(draw_puzzle(puzzle, 80))


def test_a_colour_changes_the_picture_and_is_kept_in_the_file():
    red = puzzle_with(CAGE.replace(" }", ', colour = "red" }'))
    assert inked("red") in gridproof.svg(red)
    assert inked("red") not in gridproof.svg(puzzle_with(CAGE))
    assert gridproof.load(gridproof.write_toml(red)) == red


def test_a_solution_in_the_terminal_shows_its_cages():
    puzzle = puzzle_with(CAGE)
    assert "╭7" in plain(draw_solutions(puzzle, gridproof.solve(puzzle).solutions[:1], 80))


def test_one_path_is_picked_out_by_number_or_by_place():
    puzzle = gridproof.load("sandwich-small")
    verdict = gridproof.solve(puzzle)
    assert verdict_svg(puzzle, verdict, "1") == verdict_svg(puzzle, verdict, "r0c1")
    assert verdict_svg(puzzle, verdict, "1") != verdict_svg(puzzle, verdict, "2")
    assert "Traced: r1c1" in plain(draw_solutions(puzzle, verdict.solutions, 80, "1"))
    with pytest.raises(PuzzleError, match="these are: rule 1"):
        verdict_svg(puzzle, verdict, "r2c2")


def test_candidates_as_a_picture():
    puzzle = puzzle_with(CAGE)
    assert candidates_svg(puzzle, gridproof.candidates(puzzle)).count(">34<") == 4
