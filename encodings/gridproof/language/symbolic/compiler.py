"""The encoding of formulas, with definitions that use themselves."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from gridproof.board import Cell
from gridproof.language.functions import FUNCTIONS
from gridproof.language.recursion import Deferred, arguments_of, recursion_of
from gridproof.language.steering import Steering, steerings_of, stops_early
from gridproof.language.symbolic.calls import SymbolicCalls
from gridproof.language.symbolic.comprehension import Comprehension, LazyComprehension
from gridproof.language.symbolic.expressions import ExpressionCompiler
from gridproof.language.symbolic.frames import InnerCall
from gridproof.language.tree import Expr, Scope
from gridproof.language.values.guarded import Onward, Partial, alternatives
from gridproof.logic import FALSE, TRUE, Bool, Int
from gridproof.puzzle import Grid


class FormulaCompiler(ExpressionCompiler):
    """Compiles formulas for one grid.

    Round a call of a definition that uses itself it keeps the path condition: in `a and f(x)` the
    call is made only if `a` holds, and so only then can it be endless.
    """

    def __init__(
        self, grid: Grid, reads: str, empty: str | None, so_far: Mapping[Cell, Int] | None = None
    ) -> None:
        super().__init__(grid, reads, empty, so_far)
        self.recursion = grid.puzzle.once(recursion_of)
        self._groups: dict[Steering, SymbolicCalls] = {}
        self._inner_call: InnerCall | None = None
        self._has_own_steps = bool(self.recursion.group_of)

    def _own_step(self, node: Expr, scope: Scope) -> Callable[[Expr, Scope], Any] | None:
        is_lazy = self.recursion.enters(node) or self._recurs(node, scope)
        return getattr(self, f"_lazy_{node.kind}", self._steps[node.kind]) if is_lazy else None

    def _recurs(self, node: Expr, scope: Scope) -> bool:
        return self._inner_call is not None and self.recursion.recurs(node, scope)

    def _parts(self, node: Expr, scope: Scope) -> list[Any]:
        if self._inner_call and self._recurs(node, scope):
            # An undefined part must not hide an endless one.
            return list(map(self.present, self._list(node, scope)))
        return super()._parts(node, scope)

    def _lazy_and(self, node: Expr, scope: Scope) -> Bool:
        holds = TRUE
        for part in node.parts:
            holds &= FALSE if holds is FALSE else self.under(holds, self.evaluate, part, scope)
        return holds

    def _lazy_or(self, node: Expr, scope: Scope) -> Bool:
        holds = FALSE
        for part in node.parts:
            holds |= TRUE if holds is TRUE else self.under(~holds, self.evaluate, part, scope)
        return holds

    def _lazy_if(self, node: Expr, scope: Scope) -> Any:
        test = self.evaluate(node.parts[0], scope)
        branches = [
            (when, self.under(when, self.item, self.evaluate, part, scope))
            for when, part in zip((test, ~test), node.parts[1:])
            if when is not FALSE
        ]
        cases = [(when, self.given(when, self.present, item)) for when, item in branches]
        return self.either(cases, covers_all=True)

    def _lazy_each(self, node: Expr, scope: Scope, stops_at: bool | None = None) -> Any:
        inner = [*node.parts, *(x for loop in node.loops for x in loop.tests)]
        inner += (loop.over for loop in node.loops[1:])

        def over(source: Any) -> Any:
            if not any(self._own_step(part, scope) for part in inner):
                return Comprehension(self, self.evaluate, node, scope).over(source)
            return LazyComprehension(self, self.evaluate, node, scope, stops_at).over(source)

        item = self.item(self.evaluate, node.loops[0].over, scope)
        source, is_defined = self.present(item), item.is_defined if type(item) is Partial else TRUE
        cases = [
            (when, self.under(is_defined & when, self.item, over, each))
            for when, each in alternatives(source)
        ]
        return self.either([(w, self.given(w, self.present, x)) for w, x in cases], covers_all=True)

    def _lazy_name(self, node: Expr, scope: Scope) -> Any:
        return self._recursive(node, {})

    def _lazy_call(self, node: Expr, scope: Scope) -> Any:
        definition = self.names.function(node.word)
        if not definition:
            stops_at = stops_early(self.recursion, node) if self._recurs(node, scope) else None
            if stops_at is None:
                return self._call(node, scope)
            tests = self._lazy_each(node.parts[0], scope, stops_at)
            return self._apply(FUNCTIONS[node.word], [tests])
        if node.word not in self.recursion.group_of and not self._recurs(node, scope):
            return self._call(node, scope)
        arguments = [
            Deferred(part, scope)
            if self._recurs(part, scope) and self.recursion.is_deferred(node, key, part)
            else self.item(self.evaluate, part, scope)
            for key, part in arguments_of(self.names, node)
        ]
        inside = definition.scope(node, arguments)
        if node.word in self.recursion.group_of:
            return self._made_for(node, self._recursive(node, inside))
        return self.evaluate(definition.body, inside)

    def _recursive(self, node: Expr, inside: Scope) -> Any:
        if node in self.recursion.inner_calls:
            assert self._inner_call
            return self._inner_call(node.word, inside)
        steering = self.puzzle.once(steerings_of)[node.word]
        if steering not in self._groups:
            self._groups[steering] = SymbolicCalls(self, steering, self._body)
        return self._groups[steering].enter(node.word, inside)

    def _body(self, name: str, scope: Scope, inner_call: InnerCall) -> Any:
        outer = self.path, self._inner_call
        self.path, self._inner_call = [], inner_call
        try:
            return self.item(self.evaluate, self.names.definitions[name].body, scope)
        finally:
            self.path, self._inner_call = outer

    def _operate(self, sign: str, left: Any, right: Any) -> Any:
        if type(right) is Onward:
            before = left if right.before is None else self._operate("+", left, right.before)
            return Onward(before, right.after)
        if type(left) is Onward:
            if left.after is None and sign == "+":
                return Onward(left.before, right)
            after = 0 if left.after is None else left.after
            return Onward(left.before, self._operate(sign, after, right))
        return super()._operate(sign, left, right)
