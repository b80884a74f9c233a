"""`convert` to a link, and `--as` and `--guess` on the command line."""

import json

import gridproof
from shell import run
from sudokupad_pictures import THERMO, document

UNIQUE = 'size = 4\ngivens = "1234 3412 2143 432."'


def converted(source, *options):
    answer = json.loads(run("convert", source, "--json", *options).stdout)
    return gridproof.load(answer["text"]), answer["missing"]


def test_a_link_holds_the_solution_of_a_unique_puzzle_unless_told_not_to():
    puzzle, missing = converted(UNIQUE, "--to", "sudokumaker")
    assert (len(puzzle.stored_solution), missing) == (16, [])
    puzzle, missing = converted(UNIQUE, "--to", "sudokupad", "--no-solution")
    assert (puzzle.stored_solution, missing) == ({}, [])


def test_a_link_says_that_it_lacks_a_solution():
    puzzle, missing = converted("size = 4", "--to", "fpuzzles")
    assert (puzzle.stored_solution, missing) == ({}, ["the solution: the puzzle has several"])


def test_guesses_stand_in_the_answer_of_any_command(tmp_path):
    drawn = document("Thermo.", **THERMO)
    guessed = json.loads(run("count", drawn, "--guess", "--json").stdout)
    named = json.loads(run("count", drawn, "--as", "grey line with a bulb=thermo", "--json").stdout)
    assert guessed == named | {"guessed": ["grey line with a bulb=thermo"]}
    assert named["count"] == 48
    (file := tmp_path / "drawn.json").write_text(drawn)
    (result,) = gridproof.solve_batch(file, jobs=1, guess=True)
    assert (result["status"], result["guessed"]) == ("multiple", guessed["guessed"])
