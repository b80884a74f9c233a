"""Which parts of a formula had better stay together."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from operator import or_

from gridproof.logic import Bool, BoolVar
from gridproof.logic.ints import IntVar
from gridproof.logic.meanings import Helper, Meaning
from gridproof.logic.node import Node, leaves_first
from gridproof.logic.plain_graphs import pieces_of
from gridproof.puzzle.symbolic_grid import SymbolicGrid

Inputs = Callable[[Node], Sequence[Node]]

MOST_NODES_REPEATED = 30_000
NODES_FOR_EACH_INPUT = 20
"""A guess at the size of a helper's definition, which is not built until it is needed."""


class FreeHelpers:
    """Finds variables that are in no layer and have no definition. Only their rule binds them."""

    def __init__(self, grid: SymbolicGrid) -> None:
        # What a layer or a value is made of is shared by all rules, and is no reason to join parts.
        shared = [*grid.unknowns, *grid.all_values.values()] if not grid.found else []
        self._masks: dict[Node, int] = dict.fromkeys(shared, 0)
        self._variables = {each for each in grid.unknowns if not each.parts}
        self._count = 0

    def groups(self, formulas: Sequence[Bool], inputs: Inputs) -> list[list[int]]:
        """The numbers of the formulas, with those that share such a variable in one group."""
        joined: dict[int, int] = {}
        links = []
        for number, formula in enumerate(formulas):
            if mask := self._mask(formula, inputs):
                for other in [other for other, own in joined.items() if own & mask]:
                    links.append((other, number))
                    mask |= joined.pop(other)
                joined[number] = mask
        return pieces_of(range(len(formulas)), links)

    def _mask(self, formula: Bool, inputs: Inputs) -> int:
        masks = self._masks
        for node in leaves_first(formula, masks, inputs):
            masks[node] = reduce(or_, map(masks.__getitem__, inputs(node)), 0)
            is_variable = isinstance(node, BoolVar | IntVar) and not isinstance(node, Helper)
            if is_variable and node not in self._variables:
                masks[node] = 1 << self._count
                self._count += 1
        return masks[formula]


def repeat_much(formulas: Sequence[Bool], inputs: Inputs) -> bool:
    """Whether to compile each by itself would build a great deal again and again."""
    met: set[Node] = set()
    repeated = 0
    for formula in formulas:
        for node in _nodes(formula, inputs):
            if node in met:
                repeated += NODES_FOR_EACH_INPUT * len(node.inputs) if type(node) is Meaning else 1
            met.add(node)
        if repeated > MOST_NODES_REPEATED:
            return True
    return False


def _nodes(root: Node, inputs: Inputs) -> Iterator[Node]:
    done: set[Node] = set()
    for node in leaves_first(root, done, inputs):
        done.add(node)
        yield node
