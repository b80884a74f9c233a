"""Formulas about a list whose items the solver selects, which remember what they say of it."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from gridproof.logic.bools import And, Bool
from gridproof.logic.ints import Int


class Member(NamedTuple):
    """A number that is in the list if its guard holds. If it is a digit, `place` is its cell."""

    guard: Bool
    number: Int
    place: Any = None


class Distinct(And):
    """No two numbers that are in the list are equal."""

    __slots__ = ("members", "present", "size")

    def __init__(
        self,
        formula: And,
        members: Sequence[Member],
        present: Mapping[int, Bool],
        size: Int | None,
    ) -> None:
        """`present` says whether the list has each value, and `size` is its length."""
        super().__init__(formula.operands, formula.has_global)
        self.members, self.present, self.size = members, present, size


class Connected(And):
    """The chosen nodes are one piece."""

    __slots__ = ("chosen", "neighbours")

    def __init__(
        self,
        formula: And,
        chosen: Mapping[Any, Bool],
        neighbours: Callable[[Any], Iterable[Hashable]],
    ) -> None:
        super().__init__(formula.operands, formula.has_global)
        self.chosen, self.neighbours = chosen, neighbours
