"""From expressions to SMT-LIB commands. Z3 parses text far faster than Python can build terms."""

import re
from collections.abc import Iterable

from gridproof.backends.smt.theories import Term, Theory
from gridproof.clock import Clock
from gridproof.logic.bools import (
    FALSE,
    TRUE,
    And,
    AtMostOne,
    Bool,
    BoolVar,
    Global,
    Iff,
    Not,
    Or,
    Pick,
)
from gridproof.logic.ints import (
    Among,
    AtLeast,
    Bounded,
    Choice,
    Constant,
    Int,
    IntVar,
    Product,
    Sum,
)
from gridproof.logic.meanings import Meaning
from gridproof.logic.node import Node, leaves_first


class Writer:
    """Gives each expression a name, writing its definition to `commands`."""

    def __init__(self, theory: Theory, clock: Clock) -> None:
        self.theory = theory
        self.commands: list[str] = []
        self.names: dict[Node, str] = {TRUE: "true", FALSE: "false"}
        self._clock = clock
        self._enforcing: dict[Bool, str] = {}
        self._symbols = 0

    def require(self, formula: Bool) -> None:
        if isinstance(formula, And):
            for operand in formula.operands:
                self.require(operand)
        else:
            self.insist(self._enforced(formula))

    def name(self, root: Node) -> str:
        owed = []
        for node in leaves_first(root, self.names):
            self._clock.check()
            if isinstance(node, Meaning):
                self.names[node] = ""
                owed.append(node)
            else:
                self.names[node] = (
                    self.number(node) if isinstance(node, Int) else self._formula(node)
                )
        for meaning in owed:
            self.require(meaning.facts())
        return self.names[root]

    def variable(self, node: Bool | Int) -> str:
        """A declared constant that equals the expression: models and assumptions need one."""
        name = self.name(node)
        if isinstance(node, BoolVar | IntVar):
            return name
        sort = "Bool" if isinstance(node, Bool) else self.theory.sort(node.low, node.high)
        alias = self._declare("v", sort)
        self.insist(f"(= {alias} {name})")
        return alias

    def _enforced(self, formula: Bool) -> str:
        """Text for a formula that is only ever required to be true."""
        if not formula.has_global:
            return self.name(formula)
        if formula not in self._enforcing:
            self._enforcing[formula] = self.define("Bool", self._enforce(formula))
        return self._enforcing[formula]

    def _enforce(self, formula: Bool) -> str:
        if isinstance(formula, AtMostOne):
            return _call("(_ at-most 1)", map(self.name, formula.operands))
        if isinstance(formula, Global):
            return self._enforced(formula.enforce())
        assert isinstance(formula, And | Or)
        operator = "and" if isinstance(formula, And) else "or"
        return _call(operator, map(self._enforced, formula.operands))

    def _term(self, number: Int) -> Term:
        return Term(self.names[number], number.low, number.high)

    def _formula(self, node: Node) -> str:
        names = self.names
        if isinstance(node, BoolVar):
            return self._declare(node.name, "Bool")
        if isinstance(node, Not):
            return f"(not {names[node.operand]})"
        if isinstance(node, Global):
            return names[node.definition]
        if isinstance(node, And | Or):
            text = _call("and" if isinstance(node, And) else "or", (names[p] for p in node.parts))
        elif isinstance(node, Iff):
            text = f"(= {names[node.left]} {names[node.right]})"
        elif isinstance(node, Pick):
            text = _call("or", (f"(and {names[when]} {names[then]})" for when, then in node.cases))
        elif isinstance(node, AtLeast):
            text = self.theory.at_least(self._term(node.number), node.bound)
        elif isinstance(node, Among):
            text = self._among(self._term(node.number), node.values)
        else:
            raise TypeError(f"{node!r} is not a formula")
        return self.define("Bool", text)

    def _among(self, term: Term, values: Iterable[int]) -> str:
        return _call("or", (self.theory.equals(term, value) for value in values))

    def number(self, node: Int) -> str:
        """Its parts must have names."""
        theory, low, high = self.theory, node.low, node.high
        if isinstance(node, Constant):
            return theory.constant(low, low, high)
        if isinstance(node, IntVar):
            name = self.unknown(node.name, low, high)
            if len(node.values) <= high - low:
                self.insist(self._among(Term(name, low, high), node.values))
            return name
        if isinstance(node, Choice):
            *tested, (_, last) = node.branches
            heads = (
                f"(ite {self.names[when]} {theory.fit(self._term(number), low, high)} "
                for when, number in tested
            )
            text = "".join(heads) + theory.fit(self._term(last), low, high) + ")" * len(tested)
            return self.define(theory.sort(low, high), text)
        if isinstance(node, Sum):
            result = theory.linear([(k, self._term(t)) for t, k in node.terms.items()], node.offset)
        elif isinstance(node, Product):
            result = theory.product(self._term(node.left), self._term(node.right), low, high)
        elif isinstance(node, Bounded):
            result = self._term(node.number)
            self._keep_within(result, low, high)
        else:
            raise TypeError(f"{node!r} is not a number")
        return self.define(theory.sort(low, high), theory.fit(result, low, high))

    def unknown(self, stem: str, low: int, high: int) -> str:
        name = self._declare(stem, self.theory.sort(low, high))
        self._keep_within(self.theory.anything(name, low, high), low, high)
        return name

    def _keep_within(self, term: Term, low: int, high: int) -> None:
        if term.low < low:
            self.insist(self.theory.at_least(term, low))
        if term.high > high:
            self.insist(f"(not {self.theory.at_least(term, high + 1)})")

    def _symbol(self, stem: str) -> str:
        self._symbols += 1
        return f"{re.sub('[^A-Za-z0-9]+', '_', stem).lstrip('0123456789')}.{self._symbols}"

    def _declare(self, stem: str, sort: str) -> str:
        name = self._symbol(stem)
        self.commands.append(f"(declare-const {name} {sort})")
        return name

    def define(self, sort: str, text: str) -> str:
        name = self._symbol("t")
        self.commands.append(f"(define-fun {name} () {sort} {text})")
        return name

    def insist(self, text: str) -> None:
        self.commands.append(f"(assert {text})")


def _call(operator: str, operands: Iterable[str]) -> str:
    listed = list(operands)
    return listed[0] if len(listed) == 1 else f"({operator} {' '.join(listed)})"
