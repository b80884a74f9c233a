"""`item for name in list if test`, over lists whose items may or may not be there."""

from collections.abc import Callable, Iterator
from typing import Any

from gridproof.board import Cell
from gridproof.errors import PuzzleError
from gridproof.language.names import names_of
from gridproof.language.symbolic.symmetry import is_symmetric
from gridproof.language.tree import Expr, Scope, Target, names_in
from gridproof.language.values.guarded import (
    MISSING,
    Guarded,
    GuardedList,
    OrientedGroups,
    Partial,
    alternatives,
    guarded_list,
    ordered,
    reordered,
)
from gridproof.language.values.symbolic_reader import SymbolicReader
from gridproof.logic import FALSE, TRUE, Bool
from gridproof.puzzle.labels import Label


class Comprehension:
    """One comprehension, with the names as they stand around it."""

    def __init__(
        self, read: SymbolicReader, evaluate: Callable[[Expr, Scope], Any], node: Expr, scope: Scope
    ) -> None:
        self._read, self._evaluate, self._node, self._scope = read, evaluate, node, scope
        self._keeps_order = self._lost_order = False

    def over(self, source: Any) -> Any:
        """The list that it makes, given what its first loop runs over."""
        loops = self._node.loops
        if (
            isinstance(source, OrientedGroups)
            and source.claims is not None
            and self._needs_claims(source)
        ):
            source.claims += (self._fares_alike(group) for _, group in source.loose.entries)
            source = source.loose
        keeps_length = isinstance(source, GuardedList) and not (loops[1:] or loops[0].tests)
        found = guarded_list(
            self._entries(0, source, self._scope, TRUE), source.size if keeps_length else None
        )
        if keeps_length and isinstance(found, GuardedList):
            found.is_prefix = source.is_prefix
        if not self._lost_order:
            return found
        again = Comprehension(self._read, self._evaluate, self._node, self._scope)
        again._keeps_order = True
        return reordered(found, lambda: again.over(source))

    def _needs_claims(self, groups: OrientedGroups) -> bool:
        is_one_test = len(self._node.loops) == 1 and self._node.parts[0].kind == "test"
        return is_one_test and not self._is_symmetric(0, groups)

    def _fares_alike(self, group: list[Any]) -> Bool:
        """Whether the filter and the test make the same of a group and of its reverse."""
        (kept, passed), (also_kept, also_passed) = (
            next(self._entries(0, [each], self._scope, TRUE), (FALSE, FALSE))
            for each in (group, group[::-1])
        )
        return kept.iff(also_kept) & kept.implies(passed.iff(also_passed))

    def _entries(
        self, level: int, source: Any, scope: Scope, so_far: Bool
    ) -> Iterator[tuple[Bool, Any]]:
        """Each item that this loop and those within it may give, and whether they do."""
        read, (target, _, tests) = self._read, self._node.loops[level]
        for is_there, item in self._items(level, source):
            read.budget.spend(1)
            for case, bound in self._unpacked(target, item):
                inner, when = {**scope, **bound}, so_far & is_there & case
                for test in tests:
                    when = when if when is FALSE else when & self._evaluate(test, inner)
                if when is not FALSE and level + 1 < len(self._node.loops):
                    yield from self._further(level + 1, inner, when)
                elif when is not FALSE:
                    made = read.item(self._evaluate, self._node.parts[0], inner)
                    yield when, self._labelled(made, inner)

    def _labelled(self, item: Any, scope: Scope) -> Any:
        if (labels := self._read.grid.labels) and isinstance(item, Bool):
            bound = {n: scope[n] for loop in self._node.loops for n in names_in(loop.target)}
            labels.of_items[item] = Label("each", bound, self._node.parts[0].text)
        return item

    def _further(self, level: int, scope: Scope, when: Bool) -> Iterator[tuple[Bool, Any]]:
        """An inner loop over an undefined list is one false test. Among other items, it leaves
        their number unknown, and so the whole list undefined."""
        read = self._read
        source = read.item(self._evaluate, self._node.loops[level].over, scope)
        if isinstance(source, Partial) and self._node.parts[0].kind == "test":
            is_never = source.is_defined is FALSE
            yield when & ~source.is_defined, read.holds(source) if is_never else FALSE
            when, source = when & source.is_defined, source.value
        else:
            source = read.given(when, read.present, source)
        if when is not FALSE and source is not MISSING:
            yield from self._entries(level, source, scope, when)

    def _items(self, level: int, source: Any) -> Iterator[tuple[Bool, Any]]:
        for case, items in alternatives(source):
            if self._keeps_order:
                items = ordered(items)
            elif isinstance(items, OrientedGroups) and self._is_symmetric(level, items):
                items = items.loose
            self._lost_order |= isinstance(items, GuardedList) and items.in_order is not None
            yield from ((case & when, item) for when, item in self._read.entries(items))

    def _is_symmetric(self, level: int, groups: OrientedGroups) -> bool:
        are_cells = all(type(x) is Cell for _, group in groups.loose.entries for x in group)
        return is_symmetric(self._node, level, names_of(self._read.puzzle), are_cells)

    def _unpacked(self, target: Target, value: Any) -> Guarded:
        """The names in a loop's target, for each case of a list that is not yet known."""
        if isinstance(target, str):
            return [(TRUE, {target: value})]
        if isinstance(value, Partial):
            return self._unpacked_partly(target, value)
        is_flat = (
            type(value) is list and len(value) == len(target) and tuple not in map(type, target)
        )
        if is_flat:
            return [(TRUE, dict(zip(target, value)))]
        found: Guarded = []
        for case, whole in alternatives(value):
            items = self._read.certain(whole)
            if len(items) != len(target):
                raise PuzzleError(f"expected {len(target)} items to unpack, not {len(items)}")
            ways: Guarded = [(case, {})]
            for parts in map(self._unpacked, target, items):
                ways = [(a & b, {**these, **those}) for a, these in ways for b, those in parts]
            found += ways
        return found

    def _unpacked_partly(self, target: Target, item: Partial) -> Guarded:
        """Where the item is undefined, so is each name."""
        read = self._read
        if item.is_defined is FALSE:
            return [(TRUE, dict.fromkeys(names_in(target), item))]

        def part(value: Any) -> Any:
            read.need(item.is_defined)
            return value

        return [
            (case, {name: read.item(part, value) for name, value in bound.items()})
            for case, bound in self._unpacked(target, item.value)
        ]


class LazyComprehension(Comprehension):
    """One that calls a definition which uses itself, and so must say when each part is needed.

    It needs no item after a test that comes out as `stops_at`.
    """

    def __init__(
        self,
        read: SymbolicReader,
        evaluate: Callable[[Expr, Scope], Any],
        node: Expr,
        scope: Scope,
        stops_at: bool | None,
    ) -> None:
        super().__init__(read, evaluate, node, scope)
        self._keeps_order, self._stops_at = True, stops_at
        self._goes_on: Bool = TRUE
        self._is_whole: Bool = TRUE

    def over(self, source: Any) -> Any:
        keeps_length = not (self._node.loops[1:] or self._node.loops[0].tests)
        found = guarded_list(self._entries(0, source, self._scope, TRUE))
        self._read.need(self._is_whole)
        if keeps_length and isinstance(found, GuardedList) and isinstance(source, GuardedList):
            found.size, found.is_prefix = source.size, source.is_prefix
        return found

    def _entries(
        self, level: int, source: Any, scope: Scope, so_far: Bool
    ) -> Iterator[tuple[Bool, Any]]:
        target, _, tests = self._node.loops[level]
        for is_there, item in self._items(level, source):
            self._read.budget.spend(1)
            for case, bound in self._unpacked(target, item):
                inner, when = {**scope, **bound}, so_far & is_there & case
                for test in tests:
                    when &= self._needed(when, test, inner) if self._is_live(when) else FALSE
                if self._is_live(when) and level + 1 < len(self._node.loops):
                    yield from self._further(level + 1, inner, when)
                elif self._is_live(when):
                    made = self._needed(when, self._node.parts[0], inner)
                    yield self._entry(when, self._labelled(made, inner))

    def _further(self, level: int, scope: Scope, when: Bool) -> Iterator[tuple[Bool, Any]]:
        source = self._needed(when, self._node.loops[level].over, scope)
        is_defined, items = source if type(source) is Partial else (TRUE, source)
        if self._node.parts[0].kind == "test":
            yield self._entry(when & ~is_defined, FALSE)
        else:
            self._is_whole &= when.implies(is_defined)
        if is_defined is not FALSE:
            yield from self._entries(level, items, scope, when & is_defined)

    def _is_live(self, when: Bool) -> bool:
        return when is not FALSE and self._goes_on is not FALSE

    def _needed(self, when: Bool, part: Expr, scope: Scope) -> Any:
        return self._read.under(when & self._goes_on, self._read.item, self._evaluate, part, scope)

    def _entry(self, when: Bool, item: Any) -> tuple[Bool, Any]:
        if self._stops_at is not None:
            self._goes_on &= ~(when & (item if self._stops_at else ~item))
        return when, item
