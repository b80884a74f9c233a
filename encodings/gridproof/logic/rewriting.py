"""Building an expression again, with other expressions in place of some of its parts."""

from collections.abc import Callable
from typing import Any

from gridproof.logic.arithmetic import first_of
from gridproof.logic.bools import And, Bool, Iff, Not, Or, all_of, any_of
from gridproof.logic.ints import Among, AtLeast, Choice, Int, Mapped, Sum, linear
from gridproof.logic.node import Node

DEEPEST = 12


def passes(test: Among | AtLeast, number: Int) -> Bool:
    """The same test, of another number."""
    return number.among(test.values) if isinstance(test, Among) else number >= test.bound


class Rewriter:
    """`instead` gives a part's stand-in, the part itself to leave it whole, or None to look inside.

    A stand-in must have its part's value wherever the result is used. So any part may be left as it
    is, and those that lie deep or are of a special kind are.
    """

    def __init__(self, instead: Callable[[Node], Node | None]) -> None:
        self._instead = instead
        self._done: dict[Node, Any] = {}

    def __call__(self, formula: Bool) -> Bool:
        """The same object, if nothing in it changes."""
        result: Bool = self._rewritten(formula, 0)
        return result

    def _rewritten(self, node: Node, depth: int) -> Any:
        if node not in self._done:
            if depth > DEEPEST:
                return node
            other = self._instead(node)
            self._done[node] = self._rebuilt(node, depth + 1) if other is None else other
        return self._done[node]

    def _rebuilt(self, node: Any, depth: int) -> Any:
        old = inner_parts(node)
        new = [self._rewritten(part, depth) for part in old]
        if all(a is b for a, b in zip(old, new)):
            return node
        match node:
            case Not():
                return ~new[0]
            case And():
                return all_of(new)
            case Or():
                return any_of(new)
            case Iff():
                return new[0].iff(new[1])
            case Sum():
                return linear(zip(node.terms.values(), new), node.offset)
            case Mapped():
                image = {source: v for v, sources in node.sources.items() for source in sources}
                return new[0].map(lambda value: image.get(value, node.low))
            case Choice():
                # Where the stand-ins are wrong, one condition must hold all the same.
                return first_of(zip(new[:-2:2], new[1::2]), new[-1])
        return passes(node, new[0])


def inner_parts(node: Node) -> list[Node]:
    """The parts into which a `Rewriter` looks."""
    if type(node) is Mapped:
        return [node.argument]
    return list(node.parts) if type(node) in _REBUILT else []


_REBUILT = {Not, And, Or, Iff, Among, AtLeast, Sum, Choice}
