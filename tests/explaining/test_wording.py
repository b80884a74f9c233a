"""What a line says for each kind of reason, and that it says so only where that applies."""

import pytest

import gridproof
from gridproof import Cell
from gridproof.clock import Clock
from gridproof.explaining.clue_reasoner import ClueReasoner, Solvers
from gridproof.explaining.house_reasoners import Totals
from gridproof.explaining.knowledge import Atom, Claim, Knowledge, digit_in
from gridproof.explaining.methods import reasoners_of
from gridproof.explaining.patterns import Patterns
from gridproof.explaining.quantities import QUANTITY, Quantity
from gridproof.explaining.reasoner import Facts
from gridproof.explaining.reasons import Reasons, Source
from gridproof.explaining.sentences import Told, conclusions, of_a_line
from gridproof.explaining.wording.names import Names
from gridproof.explaining.words import choices, places


def cells(text):
    return tuple(map(Cell.parse, text.split()))


def digit(cell, value, is_true=True):
    return Claim(digit_in(Cell.parse(cell), value), is_true)


def mark(name, cell, is_true=True):
    return Claim(Atom(f"mark {name}", Cell.parse(cell), 1), is_true)


def step(name, pair, is_true=True):
    return Claim(Atom(name, cells(pair), 1), is_true)


class Scene:
    """A puzzle of which some things are known."""

    def __init__(self, rules, facts=(), size=4):
        self.known = Knowledge(gridproof.load(f"size = {size}\nrules = [{rules}]"))
        self.reasoners = reasoners_of(Solvers(Reasons(self.known), Clock()))
        self.known.learn(list(facts))

    def line_for(self, claim, kind=ClueReasoner, premises=()):
        """The line of the smallest reasoner that really gives the claim."""
        known, atom = self.known, 1 << self.known.index[claim.atom]
        facts = Facts(known.true, known.false)
        for each in self.reasoners:
            found = isinstance(each, kind) and each.scope & atom and each.forced(facts, atom)
            if found and (found.true if claim.is_true else found.false):
                return of_a_line(known, Told("reasoner", facts, [claim], premises, each))
        raise AssertionError("nothing gives that")


CAGE_37 = '{ type = "doublers" }, { type = "killer", cells = "r1c1 r1c2 r2c1 r3c1", sum = 37 }'
LOOP, YIN_YANG = '{ type = "loop" }', '{ type = "yin-yang" }'


def test_bounds_show_that_a_cage_holds_a_doubler():
    held = Quantity("mark", cells("r1c1 r1c2 r2c1 r3c1"), "doubler")
    assert Scene(CAGE_37, size=9).line_for(Claim(Atom(QUANTITY, held, 1), True)) == (
        "Without a doubler, four different digits reach only 30, so the 37 cage at r1c1 holds a"
        " doubler."
    )


def test_bounds_are_not_given_where_they_do_not_decide():
    rules = '{ type = "doublers" }, { type = "killer", cells = "r1c1 r1c2", sum = 7 }'
    facts = [digit("r1c1", 3), digit("r1c2", 4, False), digit("r1c2", 1, False)]
    line = Scene(rules, facts).line_for(mark("doubler", "r1c1", False))
    assert "with a doubler in r1c1, these two different digits make at least 8" in line
    line = Scene(rules, [digit("r1c1", 1)]).line_for(mark("doubler", "r1c1", False))
    assert "at least" not in line and "reach only" not in line


def test_a_cage_gives_the_candidates_that_its_conclusion_needs():
    cage = '{ type = "killer", cells = "r1c1 r1c2", sum = 6 }'
    line = Scene(cage, [digit("r1c2", 1, False)], size=9).line_for(digit("r1c1", 5, False))
    assert "r1c2 is 2 to 9" in line and "1+5 or 2+4" in line


def test_what_a_house_leaves_over_has_its_arithmetic():
    scene = Scene('{ type = "killer", cells = "r1c1 r1c2 r2c1", sum = 7 }')
    total = Claim(Atom(QUANTITY, Quantity("sum", cells("r1c1 r1c2 r2c1")), 7), True)
    scene.known.learn([total])
    assert scene.line_for(digit("r2c2", 1, False), Totals, [total]) == (
        "The digits of region 1 add up to 10, with 7 in the 7 cage at r1c1, so r2c2 is not 1."
    )


@pytest.mark.parametrize(
    ("gone", "words"),
    [
        ([2, 3, 4], "at least 5"),
        ([17, 18], "at most 16"),
        ([2, 3, 18], "4 to 17"),
        ([9], "anything but 9"),
    ],
)
def test_a_sum_is_told_as_a_range(gone, words):
    known = Scene('{ type = "sum", cells = "r1c1 r1c2 r1c3", sum = 9 }', size=9).known
    pair = Quantity("sum", cells("r5c5 r5c6"))
    known.add_quantity(pair, range(2, 19))
    text = conclusions(known, [Claim(Atom(QUANTITY, pair, value), False) for value in gone])
    assert text.startswith("r5c5 and r5c6 add up to") and text.endswith(words)


def test_a_path_says_which_direction_it_means():
    known = Scene('{ type = "path", from = "r1c1", to = "r4c4" }').known
    there, back = step("path", "r2c2 r2c3", False), step("path", "r2c3 r2c2", False)
    assert conclusions(known, [there]) == "the path does not go from r2c2 to r2c3"
    assert conclusions(known, [there, back]) == "the path does not take r2c2-r2c3"


SIDES = [step("loop", pair) for pair in ("r1c1 r1c2", "r1c1 r2c1", "r1c2 r2c2")]
UNSHADED = [mark("shaded", cell, False) for cell in ("r1c1", "r4c4")]


@pytest.mark.parametrize(
    ("rules", "facts", "claim", "words"),
    [
        (LOOP, [step("loop", "r1c1 r1c2", False)], mark("loop", "r1c1", False), "a dead end"),
        (LOOP, [*SIDES, mark("loop", "r4c4")], step("loop", "r2c1 r2c2", False), "close early"),
        (
            YIN_YANG,
            [mark("shaded", cell) for cell in ("r2c2", "r2c3", "r3c2")],
            mark("shaded", "r3c3", False),
            "the 2x2 square from r2c2 to r3c3 would be all shaded",
        ),
        (
            '{ type = "shading", unshaded = "connected" }',
            [*UNSHADED, mark("shaded", "r1c2")],
            mark("shaded", "r2c1", False),
            "cut off, with no way from r1c1 to r4c4",
        ),
        (
            '{ type = "sandwich", at = "r1c0", sum = 5 }',
            [digit("r1c1", 1), digit("r1c4", 4), digit("r1c2", 3, False)],
            digit("r1c3", 2, False),
            "the crusts are r1c1 and r1c4, with r1c2 and r1c3 between them",
        ),
        (
            '{ type = "thermo", cells = "r1c1 r1c2" }',
            [],
            digit("r1c1", 4, False),
            "Along the thermo at r1c1, digits rise strictly from the bulb",
        ),
        (
            '{ type = "doublers" }',
            [mark("doubler", "r3c1")],
            mark("doubler", "r3c4", False),
            "The one doubler of row 3 is in r3c1",
        ),
        (
            '{ type = "formula", holds = "all(c > 2 for c in [r1c1, r3c3])", text = "[b] {v}" }',
            [],
            digit("r3c3", 1, False),
            'By the rule "[b] {v}" for r3c3, r3c3 is not 1.',
        ),
    ],
)
def test_each_kind_of_rule_has_its_reason(rules, facts, claim, words):
    assert words in Scene(rules, facts).line_for(claim)


def test_clues_that_start_in_one_cell_have_different_names():
    lines = ["r1c1 r1c2", "r1c1 r2c1", "r1c1 r2c2 r2c1"]
    rules = ", ".join(f'{{ type = "thermo", cells = "{line}" }}' for line in lines)
    names = Names(gridproof.load(f"size = 4\nrules = [{rules}]"))
    assert [names.of_source(Source(rule=number)) for number in (1, 2, 3)] == [
        "the thermo from r1c1 to r1c2",
        "the thermo from r1c1 to r2c1 (rule 2)",
        "the thermo from r1c1 to r2c1 (rule 3)",
    ]


def test_pointing_has_a_line_for_each_house():
    known = Scene("", [digit(cell, 1, False) for cell in ("r2c1", "r2c2")]).known
    first, second = next(Patterns(known).pointing()).argument()
    assert first.because != second.because
    assert (first.text, second.text) == (
        "Row 2 has its 1 in r2c3 or r2c4.",
        "That is also the 1 of region 2, so r1c3 and r1c4 are not 1.",
    )


def test_long_lists_are_short():
    assert choices([1, 2, 5, 6, 7, 8]) == "1, 2 or 5 to 8"
    assert places(cells("r1c1 r1c2 r1c3 r1c4 r3c3")) == "r1c1 to r1c4 and r3c3"
