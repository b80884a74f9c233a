"""What each rule means, on one grid worked by hand.

Brute force shows that the encodings agree with the plain check. This shows that both are right.
"""

import random
import re
from itertools import product

import pytest

import gridproof
from compare import assert_matches_brute_force
from gridproof.logic import constant
from gridproof.rules.general import Regex
from random_puzzles import random_pattern

GRID = '''size = 6
givens = """
1 2 3 4 5 6
4 5 6 1 2 3
2 3 1 5 6 4
5 6 4 2 3 1
3 1 2 6 4 5
6 4 5 3 1 2
"""
'''
# A rule with a gap, what makes it true of the grid, and what makes it false.
CASES = [
    ('"sandwich", at = "r1c0", sum = %s', 14, 21),
    ('"sandwich", at = "r0c3", crusts = [6, 2], sum = %s', 5, 0),
    ('"lunchbox", cells = "r3c2 r3c1 r3c6 r3c5", sum = %s', 4, 7),
    ('"skyscraper", at = "r0c1", count = %s', 4, 3),
    ('"hidden-skyscraper", at = "r0c1", value = %s', 2, 3),
    ('"numbered-room", at = "r2c0", value = %s', 1, 4),
    ('"full-rank", at = "r1c0", rank = %s', 1, 2),
    ('"indexer", cells = "%s"', "r2c1", "r3c1"),
    ('"indexer", of = "row", cells = "%s"', "r1c1", "r2c1"),
    ('"indexer", of = "region", cells = "%s"', "r2c2", "r3c1"),
    ('"value-indexing", cells = "r1c1 r1c2 %s"', "r2c3 r2c4", "r2c4 r2c3"),
    ('"parity", cells = "r1c1 r1c3", parity = "%s"', "odd", "even"),
    ('"pencil-marks", cells = "r1c2", digits = [1, %s]', 2, 3),
    ('"maximum", cells = "%s"', "r1c5 r1c6", "r1c5"),
    ('"minimum", cells = "%s"', "r2c4", "r2c5"),
    ('"inequality", cells = "%s"', "r1c2 r1c1", "r1c1 r1c2"),
    ('"kropki", cells = "r1c1 r2c1", by = %s', 3, 4),
    ('"kropki", cells = "r1c1 r2c1", dot = "black", by = %s', 4, 3),
    ('"clone", groups = ["r1c1 r1c2", "%s"]', "r2c4 r2c5", "r2c5 r2c4"),
    ('"same-values", groups = ["r1c1 r2c4 r1c2", "r3c1 r3c3 %s"]', "r4c6", "r4c4"),
    ('"equal-sums", groups = ["r1c1 r1c2", "%s"]', "r1c3", "r1c4"),
    ('"sum", cells = "r1c2 r1c3", weights = [10, -1], sum = %s', 17, 5),
    ('"pill-arrow", pill = "%s", cells = "r2c3 r1c4 r2c5"', "r1c1 r1c2", "r1c2 r1c1"),
    ('"product-arrow", pill = "r1c6", cells = "%s"', "r1c2 r1c3", "r1c2 r1c4"),
    ('"double-arrow", cells = "r1c1 %s r1c3"', "r1c4", "r1c2"),
    ('"thermo", cells = "r1c1 r2c4", slow = %s', "true", "false"),
    ('"modular", cells = "r1c1 r1c2 r1c3 %s"', "r1c4", "r1c5"),
    ('"modular", cells = "r1c1 r1c2 r1c3 r1c4", loop = %s', "false", "true"),
    ('"entropic", groups = [[1, 2], [3, 4], [5, 6]], cells = "r1c1 r1c3 %s"', "r1c5", "r1c4"),
    ('"lockout", cells = "r1c2 %s r1c5", difference = 3', "r1c6", "r2c2"),
    ('"sequence", cells = "r1c1 r1c3 %s"', "r1c5", "r1c6"),
    ('"sum-line", cells = "r1c1 r1c2 r1c3", sum = %s', 3, 2),
    ('"sum-line", cells = "r1c1 r1c4 r1c3", sum = 4, loop = %s', "true", "false"),
    ('"counting-circles", cells = "r1c1 r1c2 %s"', "r2c5", "r2c4"),
    ('"count-distinct", cells = "r1c1 r2c4 r1c5", counter = "%s"', "r1c2", "r1c3"),
    ('"look-and-say", cells = "r1c1 r2c4 r1c5", counts = [[0, 3], [%s, 1]]', 2, 1),
    ('"rellik", cells = "r1c1 r1c2 r1c5", sum = %s', 4, 6),
    ('"equality-cage", cells = "r1c1 %s"', "r1c4", "r1c5"),
    ('"connected", cells = "r1c1 r1c2 r1c3", values = [1, %s]', 2, 3),
    ('"global-entropy", groups = [[%s]]', "1, 2, 3", "1"),
    ('"non-consecutive", differences = [%s]', 0, 1),
    (
        '"pairs", cells = "r1c1 r1c2 r1c3", allowed = [[1, 2], [2, 3]], among = "%s"',
        "neighbours",
        "all",
    ),
    ('"regex", cells = "r1c1 r1c2 r1c3", pattern = "%s"', "[^3]{2}<3>", "1+3"),
    ('"chaos-arrow", cell = "%s"', "r2c1", "r1c1"),
    ('"chaos-count", cell = "%s"', "r2c1", "r2c2"),
    (
        '"any-of", rules = [{ type = "anti-king" }, { type = "minimum", cells = "r1c%s" }]',
        1,
        2,
    ),
    ('"none-of", rules = [{ type = "value", cells = "r1c1", value = %s }]', 2, 1),
]


@pytest.mark.parametrize(("rule", "right", "wrong"), CASES)
def test_on_a_known_grid(rule, right, wrong):
    for filler, status in ((right, "unique"), (wrong, "none")):
        puzzle = gridproof.load(f"{GRID}rules = [{{ type = {rule % filler} }}]")
        assert gridproof.solve(puzzle).status == status


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ('size = 4\nrules = [{ type = "diagonal" }]', 48),
        ('size = 4\nrules = [{ type = "disjoint-groups" }]', 168),
        ('size = 2\nregions = "none"\nlatin = false', 16),
        (
            'size = 2\nregions = "none"\nextra_cells = 2\n'
            'rules = [{ type = "thermo", cells = "x1 x2" }]',
            2,
        ),
    ],
)
def test_known_counts(text, count):
    assert assert_matches_brute_force(gridproof.load(text)) == count


@pytest.mark.parametrize(
    "text",
    [
        'size = 5\nregions = "none"\ngivens = "123.. ..... ..... ..... ....."\n'
        'rules = [{ type = "anti-king" }]',
        'size = 4\ndigits = "0-4"\ngivens = "012. 3... .... ...0"\n'
        'rules = [{ type = "doppelganger" }]',
        'size = 5\nregions = "none"\ngivens = "12345 2.... 4.... ..... ....."\n'
        'rules = [{ type = "no-rank-ties" }]',
        'size = 3\nregions = "none"\n'
        'rules = [{ type = "doublers", factor = 5 }, { type = "no-rank-ties" }]',
    ],
)
def test_rules_that_need_a_board_of_their_own(text):
    assert assert_matches_brute_force(gridproof.load(text)) > 0


@pytest.mark.parametrize("seed", range(30))
def test_patterns_mean_what_they_do_in_python(seed):
    pattern = random_pattern(random.Random(seed), depth=4)
    rule = Regex(cells=(), pattern=pattern)
    for word in (word for length in (1, 2, 3) for word in product(range(1, 5), repeat=length)):
        matches = re.fullmatch(pattern, "".join(map(str, word))) is not None
        assert bool(rule.accepts(list(map(constant, word)))) == matches
