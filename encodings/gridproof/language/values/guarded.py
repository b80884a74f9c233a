"""Values that depend on the solution: each part of one stands under a condition, its guard."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

from gridproof.board import Cell
from gridproof.language import mistakes
from gridproof.logic import FALSE, TRUE, Bool, Int, any_of
from gridproof.puzzle.pieces_read import ListedPiece

Guarded = list[tuple[Bool, Any]]
MISSING = object()
"""Stands for the result of work that is never defined."""


class GuardedList:
    """A list whose items are each there only if their guard holds.

    `[c for c in line if c > 2]` has the entries `(r1c1 > 2, r1c1)`, `(r1c2 > 2, r1c2)` and so on.
    """

    __slots__ = (
        "cells",
        "differ",
        "entries",
        "in_order",
        "is_prefix",
        "listed",
        "present",
        "size",
        "takers",
    )

    def __init__(self, entries: Guarded, size: Callable[[], Int] | None = None) -> None:
        self.entries = entries
        self.size = size
        """Its length, where the maker has a better form of that than a count."""
        self.in_order: Callable[[], Any] | None = None
        """If its entries are not in their true order, gives the dearer form in which they are."""
        self.is_prefix = False
        """Whether an entry is there only if all before it are."""
        self.differ = False
        """Whether in every solution its items are `size` cells with different digits."""
        self.takers: dict[Any, list[Bool]] | None = None
        """`takers_of` its cells, once that has been asked for."""
        self.present: dict[Any, Bool] | None = None
        """Likewise `present_in`."""
        self.listed: ListedPiece | None = None
        """Set if it is one entry of a list of all pieces."""
        self.cells: dict[Cell, Bool] | None = None
        """Once asked for, if its items are all different cells: whether each is there."""


class OrientedGroups(GuardedList):
    """Groups such as pairs, whose items are put in their true order only when someone asks.

    `loose` has the same groups with their items in any order, which is all that most tests need.
    """

    __slots__ = ("_build", "claims", "loose")

    def __init__(
        self, loose: GuardedList, size: Callable[[], Int], build: Callable[[], Guarded]
    ) -> None:
        super().__init__([], size)
        del self.entries
        self.loose, self._build = loose, build
        self.claims: list[Bool] | None = None
        """If given, a test may use `loose` and note here that each group reversed fares alike."""

    def __getattr__(self, name: str) -> Guarded:
        if name != "entries":
            raise AttributeError(name)
        self.entries = self._build()
        return self.entries


class Partial(NamedTuple):
    """An item or an argument that may be undefined. If it always is, `value` is the `Undefined`."""

    is_defined: Bool
    value: Any


class Onward(NamedTuple):
    """The rest of a walk's result, with what has been added before it and after it, or None."""

    before: Any
    after: Any


class GuardedUnion:
    """A symbolic union: the value of the one case whose guard holds. No case is itself a union.

    `a if p else b` has the cases `(p, a)` and `(~p, b)`.
    """

    __slots__ = ("as_number", "cases")

    def __init__(self, cases: Guarded) -> None:
        self.cases = cases
        self.as_number: Int | None = None


def guarded_list(entries: Iterable[tuple[Bool, Any]], size: Callable[[], Int] | None = None) -> Any:
    """The list with these entries, which is Python's own if every guard is a constant."""
    kept = [entry for entry in entries if entry[0] is not FALSE]
    return (
        [item for _, item in kept] if all(g is TRUE for g, _ in kept) else GuardedList(kept, size)
    )


def ordered(value: Any) -> Any:
    """The same list, with its entries in their true order."""
    while isinstance(value, GuardedList) and value.in_order:
        value = value.in_order()
    return value


def loose(value: Any) -> Any:
    """The same list, for a use that does not mind the order within each group."""
    return value.loose if isinstance(value, OrientedGroups) else value


def keeping_order(work: Callable[..., Any], *lists: Any) -> Any:
    """The list that the work makes of others. It is done again if its order comes to matter."""
    result = work(*lists)
    if any(isinstance(each, GuardedList) and each.in_order for each in lists):
        return reordered(result, lambda: work(*map(ordered, lists)))
    return result


def reordered(items: Any, in_order: Callable[[], Any]) -> Any:
    """The items, with the way to their true order."""
    if not isinstance(items, GuardedList):
        if len(items) < 2:
            return items
        items = GuardedList([(TRUE, item) for item in items])
    items.in_order = cache(in_order)
    return items


def identity(value: Any) -> Hashable:
    """Equal for values that are sure to be the same. The value must be kept alive meanwhile."""
    kind = type(value)
    if type(value) is Cell:
        return value
    if kind is GuardedList:
        return id(value)
    if kind is Partial:
        return value.is_defined, identity(value.value)
    if isinstance(value, (int, str)):
        return id(kind), value
    if isinstance(value, list) and len(value) <= 32 and list not in (kinds := {*map(type, value)}):
        return "list", *(value if kinds == {Cell} else map(identity, value))
    return id(value)


def kind_of(value: Any) -> str:
    """What a message calls the value."""
    if isinstance(value, GuardedUnion):
        return kind_of(value.cases[0][1])
    kind = [] if isinstance(value, GuardedList) else True if isinstance(value, Bool) else value
    return mistakes.kind_of(kind)


def as_bool(value: Bool | bool) -> Bool:
    """A truth value as logic."""
    return value if isinstance(value, Bool) else TRUE if value else FALSE


def entries_of(items: list[Any] | GuardedList) -> Guarded:
    """Each item of either kind of list, with its guard."""
    return items.entries if isinstance(items, GuardedList) else [(TRUE, item) for item in items]


def alternatives(value: Any) -> Iterator[tuple[Bool, Any]]:
    """Each case of a value with its guard. What is no union has just one."""
    yield from value.cases if isinstance(value, GuardedUnion) else [(TRUE, value)]


def logic_in(value: Any) -> Iterator[Bool | Int]:
    """The guards and the unknown items of a value, at any depth."""
    if isinstance(value, Bool | Int):
        yield value
    elif isinstance(value, GuardedList | GuardedUnion):
        yield from logic_in(
            value.cases if isinstance(value, GuardedUnion) else loose(value).entries
        )
    elif isinstance(value, list | tuple):
        for item in value:
            yield from logic_in(item)


def as_one_list(value: Any, longest: int) -> Any:
    """A choice among lists of cells as one list, for a use that does not mind their order.

    Then `sum(line[:n])` is one sum, where each length would have had its own. Over many cells
    that is no gain, since a sum for each case can be cut down to the total that is wanted.
    """
    if not isinstance(value, GuardedUnion):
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
    return guarded_list(
        (TRUE if len(whens) == every else any_of(whens), c) for c, whens in ways.items()
    )
