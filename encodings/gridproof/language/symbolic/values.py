"""Values that depend on the solution, and the conditions under which they are defined."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any

from gridproof.board import Cell
from gridproof.language import mistakes
from gridproof.language.mistakes import Budget, Undefined
from gridproof.logic import FALSE, TRUE, Bool, Int, all_of, any_of

Guarded = list[tuple[Bool, Any]]
MISSING = object()
_PLAIN = (int, str)


class Some:
    """A list whose items are each there only if their condition holds."""

    __slots__ = ("as_set", "cells", "differ", "entries", "size", "takers")

    def __init__(self, entries: Guarded, size: Callable[[], Int] | None = None) -> None:
        self.entries = entries
        self.size = size
        """Its length, where the maker has a better form of that than a count."""
        self.as_set: tuple[Bool, dict[Any, Bool]] | None = None
        """Whether its numbers differ, and whether each is there: a shorter way to their sum."""
        self.differ = False
        """Whether in every solution its items are `size` cells with different digits."""
        self.takers: dict[Any, list[Bool]] | None = None
        """`takers_of` its cells, once that has been asked for."""
        self.cells: dict[Cell, Bool] | None = None
        """Once asked for, if its items are all different cells: whether each is there."""


class Either:
    """The value of the one case whose condition holds. No case is itself an `Either`."""

    __slots__ = ("as_number", "cases")

    def __init__(self, cases: Guarded) -> None:
        self.cases = cases
        self.as_number: Int | None = None


def some(entries: Iterable[tuple[Bool, Any]], size: Callable[[], Int] | None = None) -> Any:
    kept = [entry for entry in entries if entry[0] is not FALSE]
    return [item for _, item in kept] if all(g is TRUE for g, _ in kept) else Some(kept, size)


def identity(value: Any) -> Hashable:
    """Equal for values that are sure to be the same. The value must be kept alive meanwhile."""
    kind = type(value)
    if type(value) is Cell:
        return value
    if kind is Some:
        return id(value)
    if isinstance(value, _PLAIN):
        return id(kind), value
    if isinstance(value, list) and len(value) <= 32 and list not in map(type, value):
        return "list", *map(identity, value)
    return id(value)


def kind_of(value: Any) -> str:
    if isinstance(value, Either):
        return kind_of(value.cases[0][1])
    kind = [] if isinstance(value, Some) else True if isinstance(value, Bool) else value
    return mistakes.kind_of(kind)


class Cases:
    """Works case by case. `needs` gathers what must hold for the value in hand to be defined.

    Where that fails, the value is still some value of the right kind, and nobody looks at it.
    """

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.needs: list[Bool] = []

    def need(self, condition: Bool) -> None:
        if condition is FALSE:
            raise Undefined
        if condition is not TRUE:
            self.needs.append(condition)

    def apart(self, work: Callable[..., Any], *arguments: Any) -> tuple[Bool, Any]:
        """Whether the work's result is defined, and that result, or `MISSING` if it never is."""
        outer, self.needs = self.needs, []
        try:
            result = work(*arguments)
            return all_of(self.needs) if self.needs else TRUE, result
        except Undefined:
            return FALSE, MISSING
        finally:
            self.needs = outer

    def given(self, condition: Bool, work: Callable[..., Any], *arguments: Any) -> Any:
        """The result of work that is only done where the condition holds."""
        if condition is TRUE:
            return work(*arguments)
        is_defined, result = self.apart(work, *arguments)
        if is_defined is not TRUE:
            self.need(condition.implies(is_defined))
        return result

    def either(self, cases: Iterable[tuple[Bool, Any]], covers_all: bool = False) -> Any:
        """No two of the conditions may hold together. Where none does, it is undefined."""
        flat: Guarded = []
        for when, value in cases:
            if value is MISSING:
                covers_all = False
            elif isinstance(value, Either):
                flat += [(when & inner, each) for inner, each in value.cases]
            else:
                flat.append((when, value))
        self.budget.spend(len(flat))
        alike: dict[Hashable, tuple[list[Bool], Any]] = {}
        for when, value in flat:
            if when is not FALSE:
                alike.setdefault(identity(value), ([], value))[0].append(when)
        merged = [(any_of(whens), value) for whens, value in alike.values()]
        if not covers_all or not merged:
            self.need(is_any := any_of(when for when, _ in merged))
            merged[0] = merged[0][0] | ~is_any, merged[0][1]
        if len(merged) == 1:
            return merged[0][1]
        if all(isinstance(value, Bool | bool) for _, value in merged):
            return all_of(when.implies(as_bool(value)) for when, value in merged)
        return Either(merged)

    def each_case(self, work: Callable[..., Any], *arguments: Any) -> Any:
        """The work, done on each combination of its arguments' cases."""
        if Either not in map(type, arguments):
            self.budget.spend(1)
            return work(*arguments)
        index = [*map(type, arguments)].index(Either)
        before, cases, after = arguments[:index], arguments[index].cases, arguments[index + 1 :]
        results = [
            (when, self.given(when, self.each_case, work, *before, value, *after))
            for when, value in cases
        ]
        return self.either(results, covers_all=True)

    def each_value(self, number: Int | int) -> Any:
        """The number as a choice among the plain numbers that it can be."""
        if isinstance(number, int):
            return number
        self.budget.spend(len(number.values))
        return self.either(((number == v, v) for v in number.values), covers_all=True)


def as_bool(value: Bool | bool) -> Bool:
    return value if isinstance(value, Bool) else TRUE if value else FALSE


def alternatives(value: Any) -> Iterator[tuple[Bool, Any]]:
    yield from value.cases if isinstance(value, Either) else [(TRUE, value)]


def as_one_list(value: Any, longest: int) -> Any:
    """A choice among lists of cells as one list, for a use that does not mind their order.

    Then `sum(line[:n])` is one sum, where each length would have had its own. Over many cells
    that is no gain, since a sum for each case can be cut down to the total that is wanted.
    """
    if not isinstance(value, Either):
        return value
    ways: dict[Cell, list[Bool]] = {}
    for when, cells in value.cases:
        are_cells = isinstance(cells, list) and all(isinstance(item, Cell) for item in cells)
        if not are_cells or len(set(cells)) < len(cells):
            return value
        for cell in cells:
            ways.setdefault(cell, []).append(when)
    if len(ways) > longest:
        return value
    every = len(value.cases)
    return some((TRUE if len(whens) == every else any_of(whens), c) for c, whens in ways.items())
