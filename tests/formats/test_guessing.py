"""`--guess`: what it reads, what it leaves, and that a stored solution never suggests a rule."""

import pytest

import corpus
import gridproof
from gridproof import PuzzleError
from sudokupad_pictures import SOLUTION, THERMO, line, picture, symbol

DOT = {"overlays": [symbol(0.5, 1, 0.3, "#FFFFFF")]}
GREY = {"lines": [line("#CFCFCF", "12 23")]}


def guessed(*arguments, **parts):
    return gridproof.interpret(picture(*arguments, **parts), guess=True)


@pytest.mark.parametrize(
    ("rules", "parts", "made"),
    [
        ("", THERMO, ["grey line with a bulb=thermo"]),
        ("Slow thermo.", THERMO, ["grey line with a bulb=thermo slow=true"]),
        ("Grey lines are palindromes.", GREY, ["grey line=palindrome"]),
        (
            "Adjacent digits on a grey line differ by at least 2.",
            GREY,
            ["grey line=whisper difference=2"],
        ),
        (
            "Cells a knight's move apart cannot contain the same digit.",
            {},
            ["rules text=anti-knight"],
        ),
        (
            "Digits joined by a white dot are consecutive. All dots are given.",
            DOT,
            ["white dot=kropki dot=white", "rules text=negative-kropki ratios=[]"],
        ),
        (
            "Digits joined by a white dot are consecutive. Not all dots are given.",
            DOT,
            ["white dot=kropki dot=white"],
        ),
    ],
)
def test_what_is_guessed(rules, parts, made):
    puzzle = guessed(rules, **parts)
    assert (list(puzzle.guesses.made), puzzle.unread) == (made, ())


@pytest.mark.parametrize(
    ("rules", "parts"),
    [
        ("", GREY),
        ("Digits decrease from the bulb.", THERMO),
        ("Digits increase from the bulb. One thermometer lies.", THERMO),
        ("Digits joined by a white dot differ by 2.", DOT),
        ("Cells a knight's move apart may contain the same digit.", {}),
        ("Cells a knight's move apart cannot sum to 5.", {}),
        ("Even digits a king's move apart must differ.", {}),
        ("Die Ziffern steigen nicht.", THERMO),
    ],
)
def test_what_is_in_doubt_gives_no_verdict(rules, parts):
    with pytest.raises(PuzzleError, match="no verdict"):
        gridproof.solve(guessed(rules, **parts))


def test_a_sentence_that_matched_nothing_is_shown():
    puzzle = guessed("Normal sudoku rules apply. I hope that you enjoy it!")
    assert gridproof.solve(puzzle).to_json()["unmatched"] == ["I hope that you enjoy it!"]


def test_a_stored_solution_rejects_a_reading_and_suggests_no_other():
    # The solution rises along the first row, so a thermometer from its other end would fit.
    puzzle = guessed("", SOLUTION[::-1].translate(str.maketrans("1234", "4321")), **THERMO)
    assert puzzle.guesses.rejected == ("grey line with a bulb=thermo",)
    assert (puzzle.rules, len(puzzle.unread)) == ((), 1)


def test_a_stored_solution_does_not_choose_among_readings():
    palindrome = {"lines": [line("#CFCFCF", "12 22 31")]}
    assert guessed("", SOLUTION, **palindrome).unread == guessed("", **palindrome).unread != ()


def test_guesses_that_leave_no_solution_give_no_verdict():
    with pytest.raises(PuzzleError, match="guesses leave no solution"):
        gridproof.solve(guessed("Anti-king.", **THERMO))


@pytest.mark.slow
def test_most_drawn_links_are_guessed_and_none_wrongly():
    cases = [case.values[0] for case in corpus.cases("drawn")]
    if cases == [None]:
        pytest.skip("../shared/corpus/drawn.jsonl is absent")
    solved = 0
    for case in cases:
        try:
            verdict = gridproof.solve(gridproof.interpret(corpus.puzzle_of(case), guess=True))
        except PuzzleError:
            continue
        assert verdict.status == "unique"
        corpus.assert_is_stated_solution(verdict.solutions[0], case["solution"])
        solved += 1
    assert solved >= 26
