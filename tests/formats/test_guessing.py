"""`--guess`: what it reads, what it leaves, and that a stored solution never suggests a rule."""

import pytest

import corpus
import gridproof
from gridproof import PuzzleError
from sudokupad_pictures import SOLUTION, THERMO, line, picture, symbol, text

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
            "Blue lines are palindromes.",
            {"lines": [line("oklch(88% 0.08 208)", "12 23")]},
            ["line=palindrome"],
        ),
        (
            "No set of digits in a cage may sum to its clue. Digits may not repeat in a cage.",
            {"cages": [{"cells": [[0, 0], [0, 1]], "value": "5", "unique": False}]},
            ["cage with a number=rellik"],
        ),
        (
            "Digits joined by an X sum to 10. Every V and X is given.",
            {"overlays": [text(0.5, 1, "X")]},
            ["letter X on an edge=sum sum=10", "rules text=negative-xv"],
        ),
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
        ("Digits joined by a white dot differ by at most 2.", DOT),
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


def types(puzzle):
    return [rule.type for rule in puzzle.rules]


def all_but_the_last():
    digits = [*({"value": digit} for digit in SOLUTION[:-1]), {}]
    return [digits[start : start + 4] for start in range(0, 16, 4)]


def test_a_cage_of_which_only_the_sum_is_told_can_only_show_uniqueness():
    cages = [{"cells": [[0, 1], [0, 2], [1, 2]], "value": "6"}]
    loose = guessed("Cages show their sums.", cages=cages)
    assert types(loose) == ["sum"]
    with pytest.raises(PuzzleError, match="whether digits may repeat"):
        gridproof.solve(loose)
    full = guessed("Cages show their sums.", cages=cages, cells=all_but_the_last())
    assert gridproof.solve(full).status == "unique"
    told = guessed("Cages show their sums. Digits may repeat in cages.", cages=cages)
    assert gridproof.solve(told).status == "multiple"


DOUBLERS = (
    "There is one doubler in each row, column and box, and each holds a different digit."
    " A doubler is worth twice its digit."
)
RISING = "Values increase along a thermometer from the bulb."


def test_doublers_are_guessed_if_every_clue_reads_values():
    assert types(guessed(f"{DOUBLERS} {RISING}", **THERMO)) == ["doublers", "thermo"]
    mixed = f"{DOUBLERS} {RISING} Digits joined by a white dot are consecutive."
    puzzle = guessed(mixed, **THERMO, **DOT)
    assert "doublers" not in types(puzzle)
    assert puzzle.unread


def test_doublers_that_the_stored_digits_leave_open_give_no_verdict():
    with pytest.raises(PuzzleError, match="does not show where the doublers are"):
        gridproof.solve(guessed(DOUBLERS, SOLUTION, cells=all_but_the_last()))


@pytest.mark.parametrize(
    ("more", "solution", "is_guessed"),
    [
        ("The thermometer is named after my cat.", SOLUTION, True),
        ("The thermometer is named after my cat.", None, False),
        ("One of the thermometers is lying.", SOLUTION, False),
        ("Digits on thermometers may stay level.", SOLUTION, False),
    ],
)
def test_a_further_sentence_on_an_explained_look_needs_a_stored_solution(
    more, solution, is_guessed
):
    puzzle = guessed(f"{RISING} {more}", solution, **THERMO)
    assert types(puzzle) == ["thermo"] * is_guessed
    assert more in [part.label for part in puzzle.unread]


def test_an_example_stays_unread_but_stops_no_guess():
    example = "For example, a thermometer could read 124."
    puzzle = guessed(f"{RISING} {example}", **THERMO)
    assert (types(puzzle), [part.label for part in puzzle.unread]) == (["thermo"], [example])


def test_shading_is_decoration_only_if_the_text_and_the_stored_solution_say_so():
    shaded = {"center": [3.5, 3.5], "width": 1, "height": 1, "backgroundColor": "#F7D038"}
    parts = {**THERMO, "underlays": [*THERMO["underlays"], shaded]}
    puzzle = guessed(RISING, SOLUTION, cells=all_but_the_last(), **parts)
    assert "yellow shading=ignore" in puzzle.guesses.made
    assert gridproof.solve(puzzle).status == "unique"
    with pytest.raises(PuzzleError, match="took the yellow shading for decoration"):
        gridproof.solve(guessed(RISING, SOLUTION, **parts))
    for arguments in ((RISING,), ("", SOLUTION), (f"{RISING} Sand is prime.", SOLUTION)):
        assert "yellow shading" in [str(part.look) for part in guessed(*arguments, **parts).unread]


def test_a_forked_line_is_one_shape_where_the_rule_reads_it_so():
    fork = [line("#F067F0", "11 12 13"), line("#F067F0", "12 22")]
    (renban,) = guessed("Pink lines are renban lines.", lines=fork).rules
    assert sorted(map(str, renban.cells)) == ["r1c1", "r1c2", "r1c3", "r2c2"]
    puzzle = guessed("Pink lines are region sum lines.", lines=fork)
    assert ([sorted(map(len, rule.groups)) for rule in puzzle.rules], puzzle.unread) == (
        [[1, 3]],
        (),
    )
    # Four arms may be two lines that cross.
    star = [*fork, line("#F067F0", "12 23")]
    assert not guessed("Pink lines are renban lines.", lines=star).rules


def test_colours_go_by_the_setters_words_for_them():
    lines = [line("#F067F0", "11 12"), line("#BF9DE0", "31 32 33")]
    rules = "Purple lines are renban lines. Lavender lines are zipper lines."
    assert guessed(rules, lines=lines).guesses.made == ("pink line=renban", "purple line=zipper")


def test_a_line_gets_two_rules_only_if_the_text_gives_it_both():
    blue = {"lines": [line("#2ECBFF", "11 12 13")]}
    both = "Each line is both a region sum line and a zipper line."
    assert types(guessed(both, **blue)) == ["region-sum", "zipper"]
    assert not guessed("Region sum lines. Zipper lines.", **blue).rules


def test_counting_circles_make_one_rule():
    circles = [symbol(0.5, 0.5, 0.8, "#FFFFFF"), symbol(2.5, 3.5, 0.8, "#FFFFFF")]
    rules = "A digit in a circle tells how many circles contain that digit."
    (rule,) = guessed(rules, underlays=circles).rules
    assert (rule.type, len(rule.cells)) == ("counting-circles", 2)
    # The text speaks of green lines and of circles, so these are no between lines.
    joined = guessed(
        f"Green lines are whispers. {rules}",
        underlays=[*circles, symbol(0.5, 2.5, 0.8, "#FFFFFF")],
        lines=[line("#67F067", "11 12 13")],
    )
    assert (joined.rules, bool(joined.unread)) == ((), True)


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
