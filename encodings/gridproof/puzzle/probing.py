"""Finding out what a rule asks of one of its numbers, by giving it an unknown in its place."""

from collections.abc import Callable

from gridproof.limits import MAX_NUMBER
from gridproof.logic import Bool, Int, binary_variable
from gridproof.logic.ints import Among, Sum
from gridproof.logic.node import Node, leaves_first

HUGE = 2**60


def is_probe(number: object) -> bool:
    return isinstance(number, Int) and number.high > MAX_NUMBER


def matchable(encode: Callable[[Int], Bool], parts: int = 1) -> range | None:
    """The range of all that the number is tested against, if only equality is ever tested.

    It counts in `parts` of one. It is empty if the formula does not have the number at all.
    """
    probe = binary_variable("?", -HUGE // parts, HUGE // parts)
    try:
        nodes: dict[Node, None] = {}
        for node in leaves_first(encode(probe / parts), nodes):
            nodes[node] = None
    except (TypeError, ValueError):
        return None  # The rule needs a plain number to build its formula.
    ends = []
    for node in nodes:
        tainted = [p for p in node.parts if p is probe or (isinstance(p, Sum) and probe in p.terms)]
        if not tainted or isinstance(node, Sum):
            continue
        if not isinstance(node, Among) or len(node.values) > 1:
            return None
        factor = node.number.terms[probe] if isinstance(node.number, Sum) else 1
        rest = node.values[0] - (node.number - factor * probe)
        ends += [rest.low // factor, rest.high // factor]
    return range(min(ends), max(ends) + 1) if ends else range(0)
