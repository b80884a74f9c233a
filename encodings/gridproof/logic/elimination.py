"""Taking the nodes of a graph away one at a time, and joining the neighbours of each.

What was connected stays connected, and a cycle shrinks until it shows. Taking the node with the
fewest neighbours keeps the added links few on a grid (Rankooh and Rintanen, 2022).
"""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from heapq import heapify, heappop, heappush
from itertools import combinations
from typing import TypeVar

from gridproof.logic.bools import FALSE, Bool, any_of

Key = TypeVar("Key", bound=Hashable)


def eliminated(
    nodes: Iterable[Key], pairs: Iterable[tuple[Key, Key]]
) -> Iterator[tuple[Key, list[Key]]]:
    """Each node in the order taken, with the neighbours that it has by then."""
    listed = list(nodes)
    number = {node: index for index, node in enumerate(listed)}
    near: dict[int, set[int]] = {index: set() for index in number.values()}
    for a, b in pairs:
        if a != b:
            near[number[a]].add(number[b])
            near[number[b]].add(number[a])
    waiting = [(len(others), index) for index, others in near.items()]
    heapify(waiting)
    while waiting:
        degree, index = heappop(waiting)
        if index in near and degree == len(near[index]):
            others = near.pop(index)
            for other in others:
                near[other] |= others
                near[other] -= {other, index}
                heappush(waiting, (len(near[other]), other))
            yield listed[index], [listed[other] for other in sorted(others)]


def onward_links(
    nodes: Iterable[Key], links: Mapping[tuple[Key, Key], Bool]
) -> dict[Key, dict[Key, list[Bool]]]:
    """For each node in the order taken, and each later node: the ways in which they are joined.

    A way is a link, or a path through one earlier node and any before that. So a node with no way
    onward is the last of its piece, and two ways between one pair close a cycle.
    """
    possible = {pair: link for pair, link in links.items() if link is not FALSE}
    ways: dict[frozenset[Key], list[Bool]] = {}
    for pair, link in possible.items():
        ways.setdefault(frozenset(pair), []).append(link)
    found = {}
    for node, later in eliminated(nodes, possible):
        found[node] = {other: ways.pop(frozenset((node, other))) for other in later}
        joined = {other: any_of(each) for other, each in found[node].items()}
        for a, b in combinations(later, 2):
            ways.setdefault(frozenset((a, b)), []).append(joined[a] & joined[b])
    return found
