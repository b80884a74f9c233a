"""A walk over a formula's tree that turns it into logic. `compiler` adds recursion to it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from functools import partial
from itertools import chain
from typing import Any, TypeVar

from gridproof.board import Cell, Corner
from gridproof.errors import PuzzleError
from gridproof.language.data import frozen, position
from gridproof.language.functions import Function, function_called
from gridproof.language.functions.board import BOARD_NAMES
from gridproof.language.mistakes import Undefined, cell_in_cells, expected, no_such
from gridproof.language.names import names_of
from gridproof.language.recursion import Deferred
from gridproof.language.symbolic.comprehension import Comprehension
from gridproof.language.tree import Expr, Scope
from gridproof.language.values import arithmetic, indexing
from gridproof.language.values.guarded import (
    MISSING,
    Guarded,
    GuardedList,
    GuardedUnion,
    Partial,
    guarded_list,
    identity,
    keeping_order,
    kind_of,
    logic_in,
)
from gridproof.language.values.reader import Quoted, entry
from gridproof.language.values.symbolic_reader import SymbolicReader
from gridproof.limits import MAX_FORMULA_CLAUSES
from gridproof.logic import FALSE, TRUE, Bool, Int, all_of, any_of, truth
from gridproof.logic.ints import as_int
from gridproof.puzzle import Grid

Made = TypeVar("Made")
_REMEMBERED = frozenset(("call", "compare", "binary", "each", "index", "slice"))
_KINDS = "constant name list table test not and or if attribute"
_BY_KNOWN_NUMBER = {
    "/": arithmetic.divide,
    "//": arithmetic.floor_divide,
    "%": arithmetic.remainder,
}


class ExpressionCompiler(SymbolicReader):
    """Compiles formulas for one grid by symbolic evaluation. It has a method for each kind of node.

    What is known is worked out at once, and loops are unrolled: `all(c > 2 for c in [r1c1, r1c2])`
    becomes `r1c1 > 2 and r1c2 > 2`. A part that comes again with the same values is built once.
    """

    def __init__(
        self, grid: Grid, reads: str, empty: str | None, so_far: Mapping[Cell, Int] | None = None
    ) -> None:
        super().__init__(grid, reads, empty, so_far)
        self.names = names_of(grid.puzzle)
        grid.most_clauses = MAX_FORMULA_CLAUSES
        self._steps = {kind: getattr(self, f"_{kind}") for kind in (*_KINDS.split(), *_REMEMBERED)}
        self._has_own_steps = False
        self._done: dict[Hashable, tuple[Any, object]] = {}

    def evaluate(self, node: Expr, scope: Scope) -> Any:
        """The node's value. It adds to `needs`, and raises `Undefined` if there never is one."""
        kind = node.kind
        if kind == "name" and node.word in scope:
            value = scope[node.word]
            if type(value) is Deferred:
                return self.evaluate(*value)
            return self.present(value) if type(value) is Partial else value
        try:
            self.budget.spend(1)
            if self._has_own_steps and (step := self._own_step(node, scope)):
                return step(node, scope)
            if kind not in _REMEMBERED or (kind == "call" and node.has_only_leaves):
                return self._steps[kind](node, scope)
            read = [scope[name] for name in node.names if name in scope]
            return self._once((node, *map(identity, read)), read, self._steps[kind], node, scope)
        except Undefined as undefined:
            undefined.origin = undefined.origin or (node, scope)
            raise
        except PuzzleError as error:
            raise node.blamed(error, self.names.file_text) from None

    def _own_step(self, node: Expr, scope: Scope) -> Callable[[Expr, Scope], Any] | None:
        """A subclass's way to work the node out, if its result must not be remembered."""
        return None

    def value_where(self, acts: Bool, node: Expr, worth: Any, otherwise: Int) -> tuple[Bool, Int]:
        """Whether a modifier's value is defined if it acts, and the value that results."""
        try:
            is_defined, value = self.apart(lambda: self.number(self.present(worth)))
        except PuzzleError as error:
            raise node.blamed(error, self.names.file_text) from None
        counts = acts & is_defined
        cases = [(counts, otherwise if value is MISSING else value), (~counts, otherwise)]
        return acts.implies(is_defined), arithmetic.chosen(cases)

    def _once(self, key: Hashable, alive: object, work: Any, *arguments: Any) -> Any:
        """`alive` is what the key knows only by `id`, which must not go to another object."""
        if (done := self._done.get(key)) is None:
            # What is remembered must hold on any path.
            path, self.path = self.path, []
            try:
                done = self._done[key] = self.item(work, *arguments), alive
            finally:
                self.path = path
        return self.present(done[0]) if type(done[0]) is Partial else done[0]

    def _constant(self, node: Expr, scope: Scope) -> Any:
        return Quoted(node.word) if isinstance(node.word, str) else node.word

    def _name(self, node: Expr, scope: Scope) -> Any:
        return self._once(node.word, None, self._global, node.word)

    def _global(self, name: str) -> Any:
        names = self.names
        if name in names.data:
            return names.data[name]
        if name in names.unknowns:
            return names.unknowns[name].arranged(self.grid.layer(name))
        if quantity := names.quantity(name):
            return self.evaluate(quantity.body, {})
        if name in BOARD_NAMES:
            return list(BOARD_NAMES[name].value(self))
        return position(name, self.board)

    def _list(self, node: Expr, scope: Scope) -> Any:
        return [self.item(self.evaluate, part, scope) for part in node.parts]

    def _parts(self, node: Expr, scope: Scope) -> list[Any]:
        return [self.evaluate(part, scope) for part in node.parts]

    def _table(self, node: Expr, scope: Scope) -> Any:
        parts = self._list(node, scope)
        keys = [indexing.known_form(self, key) for key in self.complete(parts[::2])]
        if any(isinstance(key, GuardedUnion) for key in keys):
            raise PuzzleError("a table's keys must not depend on the solution")
        return dict(zip(map(frozen, keys), parts[1::2]))

    def _each(self, node: Expr, scope: Scope) -> Any:
        source = self.evaluate(node.loops[0].over, scope)
        return self.each_case(Comprehension(self, self.evaluate, node, scope).over, source)

    def _test(self, node: Expr, scope: Scope) -> Bool:
        return self.tested(self._truth_of, node.parts[0], scope)

    def _truth_of(self, node: Expr, scope: Scope) -> Bool:
        return self.truth(self.evaluate(node, scope))

    def _not(self, node: Expr, scope: Scope) -> Any:
        return ~self.evaluate(node.parts[0], scope)

    def _and(self, node: Expr, scope: Scope) -> Bool:
        holds = all_of(self.evaluate(part, scope) for part in node.parts)
        if self.grid.labels:
            self.grid.labels.ands.add(holds)
        return holds

    def _or(self, node: Expr, scope: Scope) -> Bool:
        return any_of(self.evaluate(part, scope) for part in node.parts)

    def _if(self, node: Expr, scope: Scope) -> Any:
        test = self.evaluate(node.parts[0], scope)
        branches = [
            branch for branch in zip((test, ~test), node.parts[1:]) if branch[0] is not FALSE
        ]
        cases = [(when, self.given(when, self.evaluate, part, scope)) for when, part in branches]
        return self.either(cases, covers_all=True)

    def _binary(self, node: Expr, scope: Scope) -> Any:
        result, *operands = self._parts(node, scope)
        for sign, operand in zip(node.word, operands):
            result = self.each_case(
                partial(self._operate, sign), *self._with_few_cases(result, operand)
            )
        return result

    def _with_few_cases(self, left: Any, right: Any) -> tuple[Any, Any]:
        """Two choices of numbers become two numbers, since their cases would multiply."""
        if (
            isinstance(left, GuardedUnion)
            and isinstance(right, GuardedUnion)
            and self.are_whole_numbers(left, right)
        ):
            return self.number(left), self.number(right)
        return left, right

    def _operate(self, sign: str, left: Any, right: Any) -> Any:
        if (
            sign == "+"
            and isinstance(left, list | GuardedList)
            and isinstance(right, list | GuardedList)
        ):
            return keeping_order(
                lambda *both: guarded_list(chain(*map(self.entries, both))), left, right
            )
        a, b = map(self.addend if sign == "+" else self.number, (left, right))
        if sign in ("+", "-"):
            return arithmetic.add([(1, a), (1 if sign == "+" else -1, b)])
        is_unknown = [isinstance(each, Int) for each in (a, b)]
        if all(is_unknown) or (any(is_unknown) and (sign == "**" or not arithmetic.is_narrow(a))):
            self.grid.has_products = True
        if sign == "*":
            self.budget.spend(0 if isinstance(a, int) or isinstance(b, int) else 50)
            return arithmetic.multiply(a, b)
        if sign == "**":
            return self.each_case(partial(self._power, a), self.whole(b))
        self.budget.spend(min(len(as_int(a).values), 300) // 4)
        return self.each_case(partial(_BY_KNOWN_NUMBER[sign], a), self.each_value(b))

    def _power(self, base: arithmetic.Number, exponent: int) -> Any:
        self.budget.spend(0 if isinstance(base, int) else 50)
        result = arithmetic.power(base, abs(exponent))
        return result if exponent >= 0 else self._operate("/", 1, result)

    def _compare(self, node: Expr, scope: Scope) -> Bool:
        operands = self._parts(node, scope)
        read = len(operands) - (node.word[-1] in ("in", "not in"))
        operands[:read] = self.complete(operands[:read])
        if len(operands) == 2:
            return self._made_for(node, self._relate(node.word[0], *operands))
        return self._made_for(node, all_of(map(self._relate, node.word, operands, operands[1:])))

    def _made_for(self, node: Expr, value: Made) -> Made:
        if self.grid.origins.wanted:
            self.grid.origins.note(logic_in(value), " ".join(node.text.split()))
        return value

    def _relate(self, sign: str, left: Any, right: Any) -> Bool:
        if sign in ("<", "<=", ">", ">="):
            return self.truth(
                self.each_case(partial(self._order, sign), *self._with_few_cases(left, right))
            )
        if sign in ("in", "not in"):
            holds = self.truth(self.each_case(self._has, right, left))
        else:
            holds = (self.identical if sign in ("is", "is not") else self.equal)(left, right)
        return holds if sign in ("==", "is", "in") else ~holds

    def _order(self, sign: str, left: Any, right: Any) -> Bool:
        """`<` and the like. Lists are compared lexicographically, from their ends backwards."""
        if not (isinstance(left, list | GuardedList) and isinstance(right, list | GuardedList)):
            return self._compared(sign, self.number(left), self.number(right))
        these, those = (list(map(self.number, self.certain(each))) for each in (left, right))
        self.budget.spend(3 * len(these))
        holds = arithmetic.compare(sign, len(these), len(those))
        for a, b in reversed(list(zip(these, those))):
            low, high = (a, b) if sign[0] == "<" else (b, a)
            wins, loses = self._compared("<", low, high), self._compared("<", high, low)
            holds = wins | (~loses & holds)
        return holds

    def _compared(self, sign: str, a: arithmetic.Number, b: arithmetic.Number) -> Bool:
        key = sign, identity(a), identity(b)
        holds: Bool = self._once(key, (a, b), arithmetic.compare, sign, a, b)
        return holds

    def _has(self, collection: Any, item: Any) -> Any:
        if isinstance(collection, dict):
            return indexing.has_key(self, collection, item)
        if isinstance(collection, str):
            return truth(self.text(item) in collection)
        entries = self.entries(collection)
        if _has_cell(item) and _has_cell(collection):
            raise cell_in_cells()
        are_known = all(when is TRUE and type(other) is int for when, other in entries)
        if (
            are_known
            and isinstance(item, Cell | Int)
            and arithmetic.is_narrow(number := self.number(item))
        ):
            return as_int(number).among(other for _, other in entries)
        return any_of(when & self.matches(self.equal, item, other) for when, other in entries)

    def _index(self, node: Expr, scope: Scope) -> Any:
        whole, index = self._parts(node, scope)
        found = self.each_case(partial(indexing.look_up, self), whole, self.complete(index))
        return self.present(found)

    def _slice(self, node: Expr, scope: Scope) -> Any:
        whole, *ends = self._parts(node, scope)
        known = (None if end is None else self.whole(end) for end in ends)
        return self.each_case(partial(indexing.cut, self), whole, *known)

    def _attribute(self, node: Expr, scope: Scope) -> Any:
        owner = self.evaluate(node.parts[0], scope)
        return self.present(self.each_case(partial(self._part_of, node.word), owner))

    def _part_of(self, name: str, owner: Any) -> Any:
        if isinstance(owner, dict):
            return entry(owner, name)
        if not isinstance(owner, Cell | Corner):
            raise expected("a cell or a table", kind_of(owner))
        if name == "region":
            return self.region_number(self.cell(owner))
        if name not in ("row", "column"):
            raise no_such("attribute", name, ("row", "column", "region"))
        return getattr(owner, name)

    def _call(self, node: Expr, scope: Scope) -> Any:
        """Each call is built once for the same arguments, wherever it is written."""
        definition = self.names.function(node.word)
        function = None if definition else function_called(node.word, node.labels)
        is_strict = function and not function.takes_undefined_arguments
        arguments = self._parts(node, scope) if is_strict else self._list(node, scope)
        key = node.word, node.labels, *map(identity, arguments)
        if function:
            return self._made_for(
                node, self._once(key, arguments, self._apply, function, arguments)
            )
        return self._once(key, arguments, self._expand, node, arguments)

    def _expand(self, call: Expr, arguments: list[Any]) -> Any:
        """A call of one of the file's own functions, whose body takes its place."""
        for index, item in enumerate(arguments):
            if cases := self._cases_if_outside(item):
                around = arguments[:index], arguments[index + 1 :]
                results = [
                    (when, self.given(when, self._expand, call, [*around[0], each, *around[1]]))
                    for when, each in cases
                ]
                return self.either(results, covers_all=True)
        definition = self.names.definitions[call.word]
        return self.evaluate(definition.body, definition.scope(call, arguments))

    def _cases_if_outside(self, item: Any) -> Guarded:
        """A place that may lie outside the board goes case by case, so that `on_board` is known."""
        is_defined, value = item if type(item) is Partial else (TRUE, item)
        cases = value.cases if isinstance(value, GuardedUnion) else []
        if not any(type(each) is Cell and self.board.is_outside(each) for _, each in cases):
            return []
        found = [(is_defined & when, each) for when, each in cases]
        return found if is_defined is TRUE else [*found, (~is_defined, Partial(FALSE, Undefined()))]

    def _apply(self, function: Function, arguments: list[Any]) -> Any:
        if not (function.takes_undefined_items or function.takes_undefined_arguments):
            arguments = self.complete(arguments)
        if function.packs_arguments and len(arguments) > 1:
            arguments = [arguments]
        return function.encode_cases(self, *arguments)


def _has_cell(value: Any) -> bool:
    if isinstance(value, Partial):
        return _has_cell(value.value)
    if isinstance(value, GuardedList | GuardedUnion):
        value = [
            item for _, item in (value.entries if isinstance(value, GuardedList) else value.cases)
        ]
    return any(map(_has_cell, value)) if isinstance(value, list) else isinstance(value, Cell)
