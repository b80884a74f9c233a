"""One class tells the whole toolkit about a rule."""

import json

import pytest

import gridproof
from gridproof.catalogue.registry import known_types, rule_class
from gridproof.catalogue.usual_rules import usual_rule
from gridproof.formats.fpuzzles.writer import fpuzzles_link, to_fpuzzles
from gridproof.formats.reference import markdown
from gridproof.formats.sudokumaker.writer import sudokumaker_link
from gridproof.logic import all_of
from gridproof.puzzle.look import Look
from gridproof.puzzle.profile import Convention, FPuzzles, Iss, Profile, SudokuMaker, profile_of
from gridproof.rulekit import LineClue, Stroke

BUILT_IN = dict(known_types())
MINE = 'size = 4\nrules = [{ type = "parity-line", cells = "r1c1 r1c2 r2c3" }]'
WRITERS = pytest.mark.parametrize("write", [fpuzzles_link, sudokumaker_link])


@pytest.fixture
def parity_line(only_built_in_types_afterwards):
    class ParityLine(LineClue, type="parity-line"):
        """Odd and even values take turns along the line."""

        look = Stroke((), "red")
        profile = Profile(
            "Lines and arrows",
            "Odd and even {v}s take turns along a {look}.",
            aliases="alternating",
            formats=(
                FPuzzles("parityline", tag="Parity Line"),
                SudokuMaker(450, "parity line"),
                Iss("ParityLine"),
            ),
            titles=("alternat",),
            conventions=(
                Convention(
                    forms=(Look("line"),),
                    usual=(Look("line", colour="red"),),
                    name="turn line",
                    says=("line", "take turn"),
                    words="parity take turn $line",
                ),
            ),
        )

        def accepts(self, values):
            return all_of((a + b) % 2 == 1 for a, b in self.steps(values))

    return gridproof.load(MINE)


def drawn(colour, **keys):
    line = {"lines": [["R1C1", "R1C2", "R2C3"]], "outlineC": colour, "width": 0.3}
    return gridproof.load(json.dumps({"size": 4, "grid": [[{}] * 4] * 4, "line": [line], **keys}))


def test_it_is_in_its_family_in_the_reference(parity_line):
    family = markdown().partition("\n## Lines and arrows")[2].partition("\n## ")[0]
    assert "### parity-line\n\nOdd and even values take turns" in family


def test_its_alias_leads_to_it(parity_line):
    with pytest.raises(gridproof.PuzzleError, match="the nearest known one is 'parity-line'"):
        rule_class("alternating line")


@WRITERS
def test_a_link_tells_the_player_of_it_and_comes_back_whole(parity_line, write):
    link = write(parity_line)
    back = gridproof.load(link.text)
    assert "Odd and even digits take turns along a red line." in back.notes
    assert (back.rules, back.unread, link.unchecked) == (parity_line.rules, (), [])


def test_it_is_drawn_for_players_without_the_userscript(parity_line):
    assert [line["fromConstraint"] for line in to_fpuzzles(parity_line)[0]["line"]] == [
        "Parity Line"
    ]


def test_it_is_read_from_iss(parity_line):
    assert gridproof.load(".Shape~4x4.ParityLine~R1C1~R1C2~R2C3").rules == parity_line.rules


@pytest.mark.parametrize(
    "puzzle",
    [
        {"colour": "#F06060"},
        {"colour": "#2ECBFF", "ruleset": "Odd and even digits take turns on a line."},
    ],
)
def test_it_is_guessed_from_its_look_or_from_its_words(parity_line, puzzle):
    guessed = gridproof.interpret(drawn(**puzzle), guess=True)
    assert (guessed.rules, guessed.unread) == (parity_line.rules, ())


def test_a_title_that_names_it_needs_it(parity_line):
    bare = "# Alternating\n.Shape~4x4"
    assert gridproof.load(bare).unread
    assert not gridproof.load(f"{bare}.ParityLine~R1C1~R1C2").unread


def test_nothing_knows_it_until_it_is_defined():
    assert usual_rule(Look("line", colour="red")) is None
    assert gridproof.load(".Shape~4x4.ParityLine~R1C1~R1C2").unread


@WRITERS
@pytest.mark.parametrize(("least", "unchecked"), [(1, []), (2, ["big-line"])])
def test_a_key_that_the_format_lacks_is_never_dropped(
    only_built_in_types_afterwards, write, least, unchecked
):
    class BigLine(LineClue, type="big-line"):
        least: int = 1
        profile = Profile(formats=(FPuzzles("bigline"), SudokuMaker(451, "big line")))

    text = f'size = 4\nrules = [{{ type = "big-line", cells = "r1c1 r1c2", least = {least} }}]'
    assert write(gridproof.load(text)).unchecked == unchecked


def test_a_new_type_does_not_pass_for_the_one_that_it_extends(only_built_in_types_afterwards):
    class Odder(rule_class("renban"), type="odder"):
        pass

    assert profile_of(Odder) == Profile()
    assert fpuzzles_link(gridproof.load(MINE.replace("parity-line", "odder"))).unchecked


def test_every_built_in_type_has_a_sentence_unless_its_keys_hold_one():
    silent = {name for name, kind in BUILT_IN.items() if not profile_of(kind).sentence}
    assert silent == {"all-of", "any-of", "none-of", "formula"}
