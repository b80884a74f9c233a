"""Unread looks as definitions to fill in."""

import json
import tomllib
from dataclasses import replace

import pytest

import gridproof
from corpus import FOLDER
from gridproof import Cell, PuzzleError
from gridproof.board import Direction
from gridproof.errors import UnreadError
from gridproof.formats.fpuzzles.writer import fpuzzles_link
from gridproof.formats.sudokumaker.writer import sudokumaker_link
from gridproof.puzzle.look import Look
from gridproof.puzzle.unread import UNCLEAR_SENTENCE, Unread
from shell import run
from sudokupad_pictures import SOLUTION, THERMO, document, line, picture

RULE = "The ends of a green line add up to a prime."
LINES = {"lines": [line("#67F067", "11 12"), line("#67F067", "32 31 41")]}
PRIME_ENDS = "prime(cells[0] + cells[-1])"
EMPTY = '\nholds = ""\n'
UNIQUE = 'size = 4\ngivens = "123434122143432."\nsolution = "1234341221434321"'


def stubbed(puzzle):
    return gridproof.write_toml(gridproof.with_stubs(puzzle))


def converted(rules=RULE, parts=LINES):
    """Its givens alone make it unique, so only a guard can stop a verdict."""
    puzzle = picture(rules, SOLUTION, **parts)
    return stubbed(replace(puzzle, givens=gridproof.load(UNIQUE).givens))


def filled(text, formula):
    assert EMPTY in text
    return text.replace(EMPTY, f'\nholds = "{formula}"\n', 1)


def drawing(look, cells, label="", **more):
    return Unread(Look.parse(look), tuple(map(Cell.parse, cells.split())), label, **more)


def with_parts(*parts):
    return replace(gridproof.load(UNIQUE), unread=parts)


def labels(puzzle):
    return [part.label for part in puzzle.unread if part.is_sentence]


def test_one_edit_finishes_a_puzzle_with_a_rule_of_its_own():
    text = converted()
    assert tomllib.loads(text)["define"]["green-line"] == {
        "look": "green line",
        "keys": ["cells"],
        "draw": "line",
        "colour": "green",
        "text": RULE,
        "holds": "",
    }
    puzzle = gridproof.load(filled(text, PRIME_ENDS))
    assert [rule.type for rule in puzzle.rules] == ["green-line"] * 2
    assert puzzle.unread == gridproof.interpret(puzzle, guess=True).unread == ()
    assert gridproof.solve(puzzle).status == "unique"


@pytest.mark.parametrize(
    ("part", "keys", "draw"),
    [
        (drawing("cage with a number", "r1c1 r1c2", "3"),
         {"cells": "r1c1 r1c2", "number": 3}, "cage"),
        (drawing("white circle", "r2c2"), {"cell": "r2c2"}, "circle"),
        (drawing("red dot", "r1c1 r1c2"), {"cells": "r1c1 r1c2"}, "dot"),
        (drawing("arrow from a circle", "r1c1 r1c2"), {"circle": "r1c1", "cells": "r1c2"}, "arrow"),
        (drawing("arrow from a pill", "r1c1 r1c2 r2c2", head=2),
         {"pill": "r1c1 r1c2", "cells": "r2c2"}, "arrow"),
        (drawing("line", "r1c1 r1c2 r2c2 r1c1"), {"cells": "r1c1 r1c2 r2c2", "loop": True}, "line"),
        (drawing("number outside", "r5c2", "7"),
         {"at": "r5c2", "cells": "r4c2 r3c2 r2c2 r1c2", "number": 7}, "label"),
        (drawing("number with a diagonal arrow", "r0c2", "7", direction=Direction((1, 1))),
         {"at": "r0c2", "direction": "down-right", "cells": "r1c3 r2c4", "number": 7}, "label"),
        (drawing("small arrow", "r2c2", direction=Direction((0, 1))),
         {"cell": "r2c2", "direction": "right"}, "label"),
        (drawing("circle with digits on a corner", "r1c1 r1c2 r2c1 r2c2", "1 4"),
         {"cells": "r1c1 r1c2 r2c1 r2c2", "digits": [1, 4]}, "dot"),
        (drawing("cage with a label", "r1c1", "<4"), {"cells": "r1c1", "label": "<4"}, "cage"),
    ],
)  # fmt: skip
def test_the_keys_fit_the_drawing_and_read_back_as_it(part, keys, draw):
    text = stubbed(with_parts(part))
    ((name, definition),) = tomllib.loads(text)["define"].items()
    assert tomllib.loads(text)["rules"] == [{"type": name, **keys}]
    assert (definition["keys"], definition["draw"]) == (list(keys), draw)
    assert gridproof.load(text).unread == (part,)
    puzzle = gridproof.load(filled(text, "True"))
    assert list(puzzle.rules[0].draw(puzzle))


def test_a_closed_line_is_drawn_closed_beside_an_open_one():
    parts = drawing("line", "r1c1 r1c2 r2c2 r1c1"), drawing("line", "r3c1 r3c2")
    puzzle = gridproof.load(filled(stubbed(with_parts(*parts)), "True"))
    assert [shape.loop for rule in puzzle.rules for shape in rule.draw(puzzle)] == [True, False]


@pytest.mark.parametrize(
    "part", [drawing("background image", ""), drawing("margin outside every region", "r1c1")]
)
def test_what_is_no_clue_stays_a_comment(part):
    text = stubbed(with_parts(part))
    assert "[define" not in text
    assert gridproof.load(text).unread == (part,)


@pytest.mark.parametrize(
    "ask",
    [
        *(gridproof.solve, gridproof.count, gridproof.candidates, gridproof.why, gridproof.steps),
        *(gridproof.redundant, gridproof.minimise, gridproof.generate, gridproof.encode),
        *(gridproof.to_cnf, gridproof.to_z3, gridproof.encodings),
        lambda puzzle: gridproof.check(puzzle, gridproof.load_filled(SOLUTION, puzzle)),
    ],
)
def test_a_stub_stops_every_question(ask):
    with pytest.raises(UnreadError, match=r'(?s)\[define.green-line\]: 2 green lines.*"True"'):
        ask(gridproof.load(converted()))


def test_a_stub_stops_a_certificate_and_a_batch(tmp_path):
    (path := tmp_path / "mine.toml").write_text(converted())
    proof = run("certify", path, "-o", tmp_path / "proof")
    assert (proof.returncode, "[define.green-line]" in proof.stderr) == (2, True)
    run("batch", path, "-o", tmp_path / "results.jsonl")
    (result,) = map(json.loads, (tmp_path / "results.jsonl").read_text().splitlines())
    assert "status" not in result and "[define.green-line]" in result["error"]


@pytest.mark.parametrize(
    "write",
    [stubbed, lambda it: fpuzzles_link(it).text, lambda it: sudokumaker_link(it).text],
)
def test_a_stub_stops_what_it_is_converted_to(write):
    again = gridproof.load(write(gridproof.load(converted())))
    assert labels(again) == [RULE]
    with pytest.raises(UnreadError):
        gridproof.solve(again)


def test_converting_again_keeps_what_was_typed_in_a_stub():
    text = converted().replace("green-line", "prime-ends").replace('"cells"]', '"cells", "n"]')
    assert tomllib.loads(stubbed(gridproof.load(text))) == tomllib.loads(text)


@pytest.mark.parametrize("more", ["", 'look = "unclear sentence"', 'value = "cell"'])
def test_a_stub_without_clues_still_stops_a_verdict(more):
    with pytest.raises(UnreadError, match="no rule uses it"):
        gridproof.solve(gridproof.load(f'{UNIQUE}\n[define.later]\nholds = " "\n{more}'))


def test_ignoring_goes_on_and_lists_what_was_left_out(tmp_path):
    puzzle = gridproof.load(converted())
    verdict = gridproof.solve(puzzle, ignore_unread=True)
    assert (verdict.status, len(verdict.unread)) == ("unique", 3)
    gridproof.certify(puzzle, tmp_path / "proof", ignore_unread=True)
    assert gridproof.verify(tmp_path / "proof").unread == verdict.unread


def test_minimising_a_file_keeps_its_stubs():
    text = converted().replace("rules = [", 'rules = [{ type = "sum", cells = "r1c1", sum = 1 },')
    done = run("minimise", "-", "--ignore-unread", input=text)
    assert done.returncode == 0
    assert gridproof.load(done.stdout).unread == gridproof.load(text).unread


@pytest.mark.parametrize("name", ["green line", "green-line"])
def test_a_stub_can_be_named_and_its_sentence_is_then_still_unread(name):
    puzzle = gridproof.interpret(gridproof.load(converted()), f"{name}=thermo")
    assert [rule.type for rule in puzzle.rules] == ["thermo"] * 2
    assert puzzle.unread == (Unread(UNCLEAR_SENTENCE, label=RULE),)
    assert "[define" not in stubbed(puzzle)


def test_a_sentence_that_rests_on_a_drawing_is_not_lost():
    rule = "Digits along a thermometer increase from the bulb."
    puzzle = gridproof.load(converted(rule, THERMO))
    assert labels(puzzle) == [rule]
    assert labels(gridproof.interpret(puzzle, "grey line with a bulb=ignore")) == [rule]
    assert not gridproof.interpret(puzzle, "grey line with a bulb=thermo").unread


def test_guessing_fills_in_no_stub():
    puzzle = gridproof.load(converted("", THERMO))
    assert gridproof.interpret(puzzle, guess=True).unread == puzzle.unread != ()


def test_no_call_is_offered_for_a_dot_that_must_lift_a_ban():
    puzzle = gridproof.load('size = 4\nrules = [{ type = "negative-kropki" }]')
    dot = drawing("black dot", "r1c1 r1c2")
    assert "kropki(" in stubbed(with_parts(dot))
    text = stubbed(replace(puzzle, unread=(dot,)))
    assert "kropki(" not in text and "No formula lifts negative-kropki" in text


def test_what_is_understood_is_offered_and_not_filled_in():
    text = converted("Digits along a thermometer increase from the bulb. Wolves lie.", THERMO)
    assert f"# Read alone, its text says: thermo(cells=cells){EMPTY}" in text


@pytest.mark.parametrize(
    "sentence",
    [
        "All green lines are given.",
        "Green lines have prime ends; the corners are odd.",
        "Green lines and cages have prime totals.",
        "Green lines and red lines have prime totals.",
        "Different lines have different totals.",
        "The corners are odd.",
    ],
)
def test_a_sentence_that_may_say_more_outlasts_the_stub(sentence):
    text = converted(f"{RULE} {sentence}")
    for each in (text, stubbed(gridproof.load(text))):
        assert labels(gridproof.load(filled(each, PRIME_ENDS))) == [sentence]


def test_a_sentence_about_two_looks_waits_for_both():
    rule = "Green lines and purple lines have prime ends."
    text = converted(rule, {"lines": [line("#67F067", "11 12"), line("#A030F0", "21 22")]})
    assert labels(gridproof.load(text := filled(text, PRIME_ENDS))) == [rule]
    assert not gridproof.load(filled(text, PRIME_ENDS)).unread


def test_a_rule_of_the_whole_board_is_a_formula_to_fill_in():
    text = converted("The first corner is odd.", {})
    typed = text.replace('holds = "", text', 'holds = "r1c1 % 2 == 1", text')
    with pytest.raises(PuzzleError, match='take off its "# unread:"'):
        gridproof.load(typed)
    with pytest.raises(PuzzleError, match="the formula is empty"):
        gridproof.load(text.replace("# unread: {", "{"))
    puzzle = gridproof.load(typed.replace("# unread: {", "{"))
    assert (len(puzzle.rules), puzzle.unread) == (1, ())


def test_the_list_of_all_the_clues_is_one_edit_away():
    text = converted().replace("# every_green_line", "every_green_line")
    puzzle = gridproof.load(filled(text, "sum(sum(each) for each in every_green_line) == 10"))
    assert gridproof.check_stored(puzzle).passes


def test_the_comments_of_earlier_releases_mean_the_same():
    puzzle = gridproof.load("""size = 4\nrules = [
      # unread: { type = "green line", drawn = ["r1c1 r1c2"] },
      # unread: { type = "unclear sentence", drawn = [{ cells = "", label = "Odd." }] },
    ]""")
    assert puzzle.unread == (
        drawing("green line", "r1c1 r1c2"),
        Unread(UNCLEAR_SENTENCE, label="Odd."),
    )


@pytest.mark.parametrize(
    "words",
    [
        '"""\nholds = "True"\n[x]',
        "\\",
        "'''",
        "\x1b[2J\x00\x7f\r\u2028",
        "칸",
        "r1c1 is",
        "?",
        "9-3",
        "<x",
    ],
)
def test_a_strangers_words_stay_text(words):
    sentences = [f"A cage {words} here.", f"A cage\nends in {words}"]
    cage = Unread(Look("cage", note=f"({words})"), (Cell(1, 1),), words)
    text = stubbed(with_parts(cage, *(Unread(UNCLEAR_SENTENCE, label=it) for it in sentences)))
    assert not set(text) & set("\x1b\x00\x7f\r")
    puzzle = gridproof.load(text)
    assert puzzle.open_stubs and puzzle.unread[0].label == words
    assert {it.strip() for it in labels(puzzle)} == {it.strip() for it in sentences}
    done = gridproof.load(filled(text, f"len(label) == {len(words)}"))
    assert gridproof.check_stored(done, ignore_unread=True).passes


def test_names_clash_with_no_type_no_function_and_no_other():
    looks = ["arrow", "number", "text '♥' in a cell", "text '칸' in a cell", "text '선' in a cell"]
    text = stubbed(with_parts(*(drawing(look, "r1c1") for look in looks)))
    assert list(tomllib.loads(text)["define"]) == [
        *("my-arrow", "my-number", "text-heart-suit-in-cell", "text-in-cell", "text-in-cell-2")
    ]


def test_a_mistake_in_a_stub_or_after_it_has_its_place():
    with pytest.raises(PuzzleError, match=r"define: green-line: its clue 1: .*r9c9"):
        gridproof.load(converted().replace('cells = "r1c1', 'cells = "r9c9'))
    text = converted().replace("},\n]", '},\n  { type = "killer" },\n]')
    number = text[: text.index('"killer"')].count("\n") + 1
    with pytest.raises(PuzzleError, match=f"line {number}, "):
        gridproof.load(text)


def test_check_tries_the_stored_solution_while_other_stubs_wait(tmp_path):
    link = document(RULE, SOLUTION, lines=[*LINES["lines"], line("#A030F0", "43 44")])
    path = tmp_path / "mine.toml"
    assert "[define.green-line]" in run("convert", link, "--to", "toml", "-o", path).stderr
    text = path.read_text()

    wrong = run("check", "-", input=filled(text, "len(cells) == 2"))
    assert wrong.returncode == 1
    assert "one clue: rule 2, green-line r3c2 r3c1 r4c1" in wrong.stdout and RULE in wrong.stdout
    answer = json.loads(run("check", "-", "--json", input=filled(text, "False")).stdout)
    assert (answer["first"]["name"], answer["exact"]) == ("rule 1, green-line r1c1 r1c2", False)

    half = filled(text, "cells[0] < cells[-1]")
    waiting = run("check", "-", input=half)
    assert waiting.returncode == 3
    assert "[define.purple-line], which is not filled in" in waiting.stdout
    assert "meets every rule" not in waiting.stdout
    assert not gridproof.check_stored(gridproof.load(half)).passes
    assert run("check", "-", "--ignore-unread", input=half).returncode == 0
    done = run("check", "-", input=filled(half, "True"))
    assert (done.returncode, "meets every rule" in done.stdout) == (0, True)


@pytest.mark.parametrize(
    ("solution", "cause"), [("", "stores no solution"), ("123434122143432.", "no digit in r4c4")]
)
def test_check_needs_a_whole_stored_solution(solution, cause):
    with pytest.raises(PuzzleError, match=cause):
        gridproof.check_stored(gridproof.load(f'size = 4\nsolution = "{solution}"'))


@pytest.mark.slow
@pytest.mark.skipif(not (FOLDER / "published.jsonl").exists(), reason="the corpus is absent")
def test_published_links_convert_to_files_that_lose_no_doubt():
    rows = (FOLDER / "published.jsonl").read_text(encoding="utf-8").splitlines()
    for row in map(json.loads, rows[::2]):
        link = gridproof.interpret(gridproof.load(row["input"]), guess=True)
        text = stubbed(link)
        file = gridproof.load(text)
        # With the same rules and no doubt fewer, it gives no verdict that the link does not.
        assert replace(file, unread=()) == replace(link, unread=()), row["name"]
        assert {(str(p.look), p.label) for p in link.unread if p.is_sentence or not p.label} <= {
            (str(p.look), p.label) for p in file.unread
        }, row["name"]
        assert {str(p.look) for p in link.unread} <= {str(p.look) for p in file.unread}
        assert not gridproof.load(text.replace(EMPTY, '\nholds = "True"\n')).open_stubs
