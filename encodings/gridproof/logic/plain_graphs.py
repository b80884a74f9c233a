"""The graph toolkit's twins for the plain check: the same questions, on Python's own sets."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import groupby, pairwise
from typing import Generic, NamedTuple, TypeVar

Key = TypeVar("Key", bound=Hashable)


def has_cycle(arcs: Iterable[tuple[Key, Key]]) -> bool:
    """Whether the arcs, each from one node to another, lead back to a start."""
    sorter: TopologicalSorter[Key] = TopologicalSorter()
    for start, end in arcs:
        sorter.add(end, start)
    try:
        sorter.prepare()
    except CycleError:
        return True
    return False


def pieces_of(nodes: Iterable[Key], links: Iterable[tuple[Key, Key]]) -> list[list[Key]]:
    """The nodes, grouped as the links between them join them, all in the order given."""
    group = {node: [node] for node in nodes}
    for a, b in links:
        if a in group and b in group and group[a] is not group[b]:
            small, large = sorted((group[a], group[b]), key=len)
            large += small
            group.update(dict.fromkeys(small, large))
    pieces: dict[Key, list[Key]] = {}
    for node, members in group.items():
        pieces.setdefault(members[0], []).append(node)
    return list(pieces.values())


def distances_from(start: Key, near: Mapping[Key, Iterable[Key]]) -> dict[Key, int]:
    """The fewest links to each node that can be reached."""
    steps, frontier = {start: 0}, [start]
    for key in frontier:
        for other in near[key]:
            if other not in steps:
                steps[other] = steps[key] + 1
                frontier.append(other)
    return steps


class Trail(NamedTuple, Generic[Key]):
    """A path or a loop, by its nodes in order of travel."""

    nodes: tuple[Key, ...]
    is_closed: bool

    @property
    def steps(self) -> list[tuple[Key, Key]]:
        """Each two nodes in a row, and for a loop the last with the first."""
        return list(pairwise(self.nodes + self.nodes[:1] if self.is_closed else self.nodes))


def trails_of(steps: Sequence[tuple[Key, Key]], directed: bool = False) -> list[Trail[Key]] | None:
    """The separate paths and loops that the steps make, or None if they fork or turn back.

    Where there is a choice, a trail starts with the node, and the step, that `steps` names first.
    """
    onward: dict[Key, list[Key]] = {node: [] for step in steps for node in step}
    for a, b in steps:
        onward[a].append(b)
        onward[b] += [] if directed else [a]
    arriving = Counter(b for targets in onward.values() for b in targets)
    most = 1 if directed else 2
    if any(len(targets) > most or arriving[node] > most for node, targets in onward.items()):
        return None
    if len({frozenset(step) for step in steps}) < len(steps):
        return None
    trails, seen = [], set()
    for start in [*(node for node in onward if arriving[node] < most), *onward]:
        nodes: list[Key] = []
        ahead = [start]
        while ahead := [node for node in ahead if node not in seen]:
            nodes.append(ahead[0])
            seen.add(ahead[0])
            ahead = onward[ahead[0]]
        if nodes:
            trails.append(Trail(tuple(nodes), is_closed=arriving[start] == most))
    return trails


def runs_of(flags: Iterable[object]) -> list[range]:
    """The places of each longest stretch of true flags."""
    found, start = [], 0
    for is_true, alike in groupby(flags, bool):
        end = start + len(list(alike))
        if is_true:
            found.append(range(start, end))
        start = end
    return found


def is_tiling(placed: Iterable[Iterable[Key]], covered: Collection[Key]) -> bool:
    """Whether the placed shapes cover each of these nodes once, and no other."""
    return Counter(node for nodes in placed for node in nodes) == Counter(set(covered))
