"""What sentences are taken to state, and which words stop them."""

from pathlib import Path

import pytest

import gridproof
from gridproof.formats.words.statements import read_rules_text

NINE = gridproof.load("size = 9")
_, *SECTIONS = Path(__file__).with_name("sentences.txt").read_text("utf-8").strip().split("\n\n")
CASES = [
    (heading[1:-1], text) for heading, *texts in map(str.splitlines, SECTIONS) for text in texts
]


def stated_by(text):
    read = read_rules_text(NINE, text)
    rules = {rule for each in read.statements for rule in each.rule.split("; ") if rule}
    return "unclear" if read.unclear else "; ".join(sorted(rules)) or "nothing"


@pytest.mark.parametrize(("rules", "text"), CASES)
def test_what_is_stated(rules, text):
    assert stated_by(text) == rules
