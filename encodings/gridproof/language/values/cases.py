"""Working case by case, and gathering the conditions under which a value is defined."""

from collections.abc import Callable, Container, Hashable, Iterable
from typing import Any

from gridproof.language.mistakes import Budget, Undefined
from gridproof.language.values.guarded import (
    MISSING,
    Guarded,
    GuardedList,
    GuardedUnion,
    Partial,
    as_bool,
    entries_of,
    guarded_list,
    identity,
    keeping_order,
    loose,
)
from gridproof.language.values.reader import Reader
from gridproof.logic import FALSE, TRUE, Bool, BoolVar, Int, all_of, any_of
from gridproof.puzzle import Puzzle


class CaseSplitter(Reader):
    """Works case by case. `needs` gathers what must hold for the value in hand to be defined.

    Where that fails, the value is still some value of the right kind, and nobody looks at it.
    The nearest test takes the needs in, which is the relational semantics of partial functions:
    `a // b == 2` becomes `b != 0 and a // b == 2`.
    """

    def __init__(self, puzzle: Puzzle, reads: str, budget: Budget) -> None:
        super().__init__(puzzle, reads, budget)
        self.needs: list[Bool] = []
        self.path: list[Bool] = []
        """Conditions without which the work in hand is not needed. Only recursion looks at them."""
        self.has_partials = False
        self.passed_over: dict[Any, Undefined] = {}
        """Each part of a formula that never has a value, and so has made some test false."""
        self.doubted: Container[Any] = ()
        """Parts for which such a test is instead left open, to see what hangs on it."""

    def need(self, condition: Bool) -> None:
        """Note that the value in hand is defined only if the condition holds."""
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

    def item(self, work: Callable[..., Any], *arguments: Any) -> Any:
        """The work's result, as a `Partial` if it may be undefined. Nothing is needed as yet."""
        outer, self.needs = self.needs, []
        try:
            if type(result := work(*arguments)) is Partial:
                result = self.present(result)
            if not self.needs:
                return result
            self.has_partials = True
            return Partial(all_of(self.needs), result)
        except Undefined as undefined:
            self.has_partials = True
            return Partial(FALSE, undefined)
        finally:
            self.needs = outer

    def present(self, item: Any) -> Any:
        """Reads what `item` gave."""
        if type(item) is not Partial:
            return item
        if item.is_defined is FALSE:
            raise item.value.with_traceback(None)
        self.needs.append(item.is_defined)
        return item.value

    def complete(self, value: Any) -> Any:
        """The value with no `Partial` in it, which needs every item within it to be defined."""
        if not self._has_partial(value):
            return value
        if isinstance(value, Partial):
            return self.complete(self.present(value))
        if isinstance(value, list):
            return list(map(self.complete, value))

        def completed(entries: Guarded) -> Guarded:
            return [(when, self.given(when, self.complete, item)) for when, item in entries]

        if isinstance(value, GuardedUnion):
            return self.either(completed(value.cases), covers_all=True)
        return keeping_order(
            lambda items: guarded_list(
                e for e in completed(entries_of(items)) if e[1] is not MISSING
            ),
            value,
        )

    def _has_partial(self, value: Any) -> bool:
        if not self.has_partials or not isinstance(value, list | GuardedList | GuardedUnion):
            return type(value) is Partial
        inner = value.cases if isinstance(value, GuardedUnion) else entries_of(loose(value))
        self.budget.spend(len(inner) // 8)
        return any(self._has_partial(item) for _, item in inner)

    def tested(self, test: Callable[..., Bool], *arguments: Any) -> Bool:
        """The test's truth, which is false where it is undefined."""
        found = self.item(test, *arguments)
        if type(found) is not Partial:
            return as_bool(found)
        if found.is_defined is not FALSE:
            return found.is_defined & as_bool(found.value)
        part = found.value.origin and found.value.origin[0]
        self.passed_over.setdefault(part, found.value)
        return BoolVar("doubt") if part in self.doubted else FALSE

    def given(self, condition: Bool, work: Callable[..., Any], *arguments: Any) -> Any:
        """The result of work that is only done where the condition holds."""
        if condition is TRUE:
            return work(*arguments)
        is_defined, result = self.apart(work, *arguments)
        if is_defined is not TRUE:
            self.need(condition.implies(is_defined))
        return result

    def under(self, condition: Bool, work: Callable[..., Any], *arguments: Any) -> Any:
        """The work's result, with the condition on the `path` meanwhile."""
        self.path.append(condition)
        try:
            return work(*arguments)
        finally:
            self.path.pop()

    def either(self, cases: Iterable[tuple[Bool, Any]], covers_all: bool = False) -> Any:
        """The union of cases of which at most one holds. Where none does, it is undefined."""
        cases = list(cases)
        if any(type(value) is Partial for _, value in cases):
            return self._either_item([case for case in cases if case[1] is not MISSING], covers_all)
        flat: Guarded = []
        for when, value in cases:
            if value is MISSING:
                covers_all = False
            elif isinstance(value, GuardedUnion):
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
        return GuardedUnion(merged)

    def _either_item(self, cases: Guarded, covers_all: bool) -> Any:
        """Whether there is such an item is needed now; whether it is defined, once it is read."""
        if not covers_all:
            self.need(any_of(when for when, _ in cases))
        return self.item(
            lambda: self.either((when, self.given(when, self.present, x)) for when, x in cases)
        )

    def each_case(self, work: Callable[..., Any], *arguments: Any) -> Any:
        """The work, done on each combination of its arguments' cases."""
        if GuardedUnion not in map(type, arguments):
            self.budget.spend(1)
            return work(*arguments)
        index = [*map(type, arguments)].index(GuardedUnion)
        before, cases, after = arguments[:index], arguments[index].cases, arguments[index + 1 :]
        results = [
            (when, self.given(when, self.each_case, work, *before, value, *after))
            for when, value in cases
        ]
        return self.either(results, covers_all=True)

    def each_value(self, number: Int | int) -> Any:
        """The number as a choice among the known numbers that it can be."""
        if isinstance(number, int):
            return number
        self.budget.spend(len(number.values))
        return self.either(((number == v, v) for v in number.values), covers_all=True)
