"""A whole problem: labelled facts, and the unknowns whose values are wanted."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from gridproof.logic.bools import TRUE, Bool
from gridproof.logic.ints import Int, Sum

Restate = Callable[[Sum], Int | None]


def first_form(*ways: Restate | None) -> Restate:
    """The form of a sum that the first of these ways gives."""

    def restate(whole: Sum) -> Int | None:
        forms = (way(whole) for way in ways if way)
        return next((form for form in forms if form is not None), None)

    return restate


class Fact(NamedTuple):
    """A formula that must hold whenever `when` does.

    The `label` heads it in an exported formula. Code that asks where it came from reads `origin`.
    """

    label: str
    formula: Bool
    when: Bool = TRUE
    origin: Enum | int | None = None


@dataclass
class Model:
    """What a back end is given: the facts that must hold, and the unknowns to read back."""

    facts: list[Fact] = field(default_factory=list)
    unknowns: list[Bool | Int] = field(default_factory=list)
    most_clauses: int | None = None
    restate: Restate | None = None
    """Gives a better form of a sum, if it has one, that equals it wherever the facts hold."""
    better_form: Callable[[Bool], Bool] | None = None
    """Likewise for a formula. It gives the formula itself if that has no better form."""
    in_reserve: Callable[[], list[Fact]] | None = None
    """Gives facts that follow from the others, but cost more than an easy search does."""
    shown: dict[str, Int] = field(default_factory=dict)
    """Numbers that a readable formula defines once, under these names."""
    wants_lemmas: bool = False
    """Whether an SMT back end is to add implied facts of its own."""

    def call_up_reserve(self) -> list[Fact]:
        """Move the facts that are in reserve into `facts`, and give them."""
        reserve, self.in_reserve = self.in_reserve, None
        more = reserve() if reserve else []
        self.facts += more
        return more

    def require(
        self, label: str, formula: Bool, when: Bool = TRUE, origin: Enum | int | None = None
    ) -> None:
        """Add a fact, unless it is true already."""
        if formula is not TRUE:
            self.facts.append(Fact(label, formula, when, origin))
