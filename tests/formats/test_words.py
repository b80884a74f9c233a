"""Rules that stand only in words, and stored solutions that are wrong."""

import json
import subprocess
import sys

import pytest

import corpus
import gridproof
from gridproof.errors import PuzzleError, UnreadError
from gridproof.formats.fpuzzles.writer import fpuzzles_link
from gridproof.formats.sudokumaker.writer import sudokumaker_link

SOLVED = "1234341221434321"
GRID = "1234\n3412\n2143\n432.\n"
ODD_RULE = "Normal sudoku rules apply. The rats must reach the cheese."
SENTENCE = ["unclear sentence 'The rats must reach the cheese.'"]
CLUES = {
    "killercage": [{"cells": ["R1C1", "R1C2"], "value": "3"}],
    "thermometer": [{"lines": [["R2C1", "R2C2"]]}],
    "difference": [{"cells": ["R3C1", "R3C2"]}],
    "arrow": [{"cells": ["R4C1"], "lines": [["R4C1", "R4C2", "R4C3"]]}],
}


def link(text="", givens="." * 16, stored=None, **keys):
    cells = [{} if digit == "." else {"value": int(digit), "given": True} for digit in givens]
    solution = {"solution": list(map(int, stored))} if stored else {}
    grid = [cells[start : start + 4] for start in range(0, 16, 4)]
    return json.dumps({"size": 4, "grid": grid, "ruleset": text, **solution, **keys})


def run(*arguments):
    command = [sys.executable, "-m", "gridproof_cli", *map(str, arguments), "--json"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return done.returncode, json.loads(done.stdout.splitlines()[-1])


@pytest.mark.parametrize("guess", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        "Each cage has a unique total.",
        "All cages have equal sums.",
        "Digits in cages sum to the clue, which is unique.",
        "Digits in different cages are different.",
        "Cage clues are lying.",
        "Digits on thermometers may increase from the bulb.",
        "Digits on white dots are consecutive and odd.",
        "The digits in the circles sum to the digit on the arrow.",
        "Black dots join consecutive digits.",
        "Digits on green lines differ by at least 2.",
        "Slow thermometers.",
        "Not all rules apply.",
        "No two rows are identical.",
        "Irregular sudoku rules apply.",
        "Cijfers op een paardensprong zijn anders.",
        "Enjoy this anti-knight puzzle!",
        "word " * 200,
    ],
)
def test_a_sentence_that_the_rules_do_not_account_for_is_unread(text, guess):
    puzzle = gridproof.load(link(f"Normal sudoku rules apply. {text}", **CLUES))
    assert [part.label for part in gridproof.interpret(puzzle, guess=guess).unread] == [
        text.strip()
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Normal sudoku rules apply. Digits in cages sum to the clue.",
        "Digits in cages sum to the number in the corner and may not repeat.",
        "Digits increase along thermometers from the bulb. Not all dots are given.",
        "Thanks to Anna Lee for testing. Have fun!",
    ],
)
def test_a_restatement_or_an_aside_stops_nothing(text):
    assert not gridproof.load(link(text, **CLUES)).unread


@pytest.mark.parametrize("text", ["Sudoku X.", "Digits do not repeat on the main diagonals."])
def test_guess_reads_both_diagonals(text):
    puzzle = gridproof.load(link(text))
    assert puzzle.unread
    assert gridproof.count(gridproof.interpret(puzzle, guess=True)).count == 48


@pytest.mark.parametrize(
    "title", ["Anti-knight sudoku", "# Sudoku X", "Parquet sudoku", "// the corners are all even"]
)
def test_a_title_that_may_state_a_rule_stops_a_plain_grid(title):
    with pytest.raises(UnreadError):
        gridproof.solve(gridproof.load(f"{title}\n{GRID}"))


@pytest.mark.parametrize("title", ["Tuesday's puzzle", "Grid 01", "Even harder", "# Daily sudoku"])
def test_an_innocent_title_does_not(title):
    assert gridproof.solve(gridproof.load(f"{title}\n{GRID}")).status == "unique"


def test_a_comment_of_an_iss_text_is_weighed_against_its_constraints():
    assert gridproof.load("# Anti-knight\n.Shape~4x4.~R1C1_1").unread
    assert not gridproof.load("# Anti-knight\n.Shape~4x4.AntiKnight").unread


def check(puzzle):
    return gridproof.check(puzzle, gridproof.load_filled(SOLVED, puzzle))


QUESTIONS = "solve count candidates why redundant generate encode_stats"


@pytest.mark.parametrize("ask", [check, *(getattr(gridproof, name) for name in QUESTIONS.split())])
def test_only_a_unique_puzzle_with_its_stored_solution_is_answered(ask):
    unique = SOLVED[:-1] + "."
    assert ask(gridproof.load(link(ODD_RULE, unique, SOLVED))).unread == SENTENCE
    for givens, stored in [(unique, None), ("." * 16, SOLVED), (unique, "2143341212344321")]:
        with pytest.raises(UnreadError):
            ask(gridproof.load(link(ODD_RULE, givens, stored)))


def test_the_commands_list_the_sentences(tmp_path):
    text = link(ODD_RULE, SOLVED[:-1] + ".", SOLVED)
    for arguments in (["steps", text], ["certify", text, "-o", tmp_path], ["verify", tmp_path]):
        status, answer = run(*arguments)
        assert (status, answer["unread"]) == (0, SENTENCE)


def test_the_ways_on():
    puzzle = gridproof.load(link(ODD_RULE))
    assert gridproof.count(puzzle, ignore_unread=True).count == 288
    assert gridproof.count(gridproof.interpret(puzzle, "unclear sentence=ignore")).count == 288


@pytest.mark.parametrize("text", [link(ODD_RULE), f"Monday\n# anti-king\n{GRID}"])
def test_converting_keeps_a_sentence_unread(text):
    puzzle = gridproof.load(text)
    written = (
        gridproof.write_toml(puzzle),
        fpuzzles_link(puzzle).text,
        sudokumaker_link(puzzle).text,
    )
    assert puzzle.unread
    assert all(gridproof.load(each).unread == puzzle.unread for each in written)


def test_a_puzzle_file_keeps_its_own_prose():
    assert not gridproof.load(f'size = 4\ntitle = "Anti-knight"\nnotes = "{ODD_RULE}"').unread


def test_a_sentence_added_to_our_own_link_is_unread():
    ours = fpuzzles_link(gridproof.load('size = 4\nrules = [{ type = "anti-king" }]')).text
    notes = gridproof.load(ours).notes
    edited = gridproof.load(link(f"{notes}\n\nThe rats must reach the cheese.", antiking=True))
    assert list(map(str, edited.unread)) == SENTENCE
    assert gridproof.load(link(notes)).unread


def test_headings_of_a_collection_hold_for_the_grids_under_them(tmp_path):
    grid = "1" + "." * 80
    lines = [grid, f"{grid} # anti-king", grid, "# Sudoku X", grid, grid, "# Classic", grid]
    (tmp_path / "all.txt").write_text("\n".join(lines))
    results = gridproof.solve_batch(tmp_path / "all.txt", jobs=1)
    assert ["error" in each for each in results] == [False, True, False, True, True, False]


def test_resuming_judges_again_a_verdict_that_is_now_refused(tmp_path):
    source, output = tmp_path / "all.jsonl", tmp_path / "results.jsonl"
    source.write_text("\n".join(json.dumps({"input": t}) for t in (GRID, link(ODD_RULE), GRID)))
    fresh = list(gridproof.solve_batch(source, jobs=1, output=output))
    old = {"name": fresh[1]["name"], "status": "multiple", "digest": fresh[1]["digest"]}
    kept = fresh[2] | {"backend": "as stored"}
    output.write_text("".join(json.dumps(each) + "\n" for each in (fresh[0], old, kept)))
    resumed = list(gridproof.solve_batch(source, jobs=1, output=output, resume=True))
    assert resumed == [*fresh[:2], kept]
    assert list(map(json.loads, output.read_text().splitlines())) == resumed


def test_a_wrong_stored_solution_is_named_and_kept(tmp_path):
    wrong = "2143341212344321"
    text = link("", SOLVED[:-1] + ".", wrong)
    (tmp_path / "one.json").write_text(text)
    for arguments in (
        ["solve", text],
        ["batch", tmp_path / "one.json"],
        ["certify", text, "-o", tmp_path / "proof"],
        ["convert", text, "--to", "fpuzzles"],
    ):
        status, answer = run(*arguments)
        assert (status, answer["stored_breaks"][0]) == (1, "it breaks the given 1 in r1c1")
    replaced = run("convert", text, "--to", "fpuzzles", "--replace-solution")[1]
    for written, digits in ((answer, wrong), (replaced, SOLVED)):
        stored = gridproof.load(written["text"]).stored_solution
        assert "".join(map(str, stored.values())) == digits


@pytest.mark.parametrize("case", corpus.cases("faults"))
def test_known_faults_give_the_right_count_or_are_refused(case):
    status, answer = run("count", case["input"], *case["args"])
    if not (status == 2 and case.get("may_refuse")):
        assert (status, answer.get("count")) == (0, case["count"])


@pytest.mark.slow
@pytest.mark.parametrize(("guess", "least"), [(False, 73), (True, 238)])
def test_no_published_link_gets_a_wrong_verdict(guess, least):
    path = corpus.FOLDER / "published.jsonl"
    if not path.exists():
        pytest.skip("../shared/corpus/published.jsonl is absent")
    right = 0
    for case in map(json.loads, path.read_text("utf-8").splitlines()):
        try:
            puzzle = corpus.puzzle_of(case)
            verdict = gridproof.solve(gridproof.interpret(puzzle, guess=True) if guess else puzzle)
        except PuzzleError:
            continue
        assert (verdict.status, verdict.stored_breaks) == (case["expect"], []), case["name"]
        right += 1
    assert right >= least
