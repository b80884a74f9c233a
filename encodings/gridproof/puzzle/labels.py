"""What some parts of a rule's formula are about, noted for `steps` while the rule is encoded."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

from gridproof.logic import Bool
from gridproof.logic.bools import Truth


class Label(NamedTuple):
    """What one operand of a rule's "and" says, and where."""

    idea: Literal["each", "one mark", "marked digit"]
    """One turn of an `all(...)`, a house's one mark, or that one mark has a digit."""
    about: Mapping[str, Any]
    """The names that the turn binds, or the `mark` and its `digit`."""
    test: str = ""
    """The test inside the `all(...)`, as it was written."""


class Labels:
    """Formulas stay as they are, so a label is kept beside its formula."""

    def __init__(self) -> None:
        self.of_conjuncts: dict[Bool, Label] = {}
        self.of_items: dict[Bool, Label] = {}
        """The tests that comprehensions made, which an `all` may yet take."""
        self.ands: set[Bool] = set()
        """The formulas that were written with `and`."""

    def note(self, formula: Bool, label: Label) -> None:
        """Label an operand of an "and"."""
        if not isinstance(formula, Truth):
            self.of_conjuncts[formula] = label

    def note_all(self, tests: Iterable[Bool], conjuncts: Iterable[Bool]) -> None:
        """Pass each test's label on to its conjunct. A test that several turns share has none."""
        takers: dict[Bool, list[Bool]] = {}
        for test, conjunct in zip(tests, conjuncts):
            takers.setdefault(test, []).append(conjunct)
        for test, own in takers.items():
            if len(own) == 1 and test in self.of_items:
                self.note(own[0], self.of_items[test])
