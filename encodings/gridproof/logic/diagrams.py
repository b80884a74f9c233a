"""A table of allowed rows as a decision diagram, in clauses on which propagation misses nothing.

Each level of the diagram asks for one unknown's value. Starts that allow the same endings lead to
one node, so a table with a pattern stays small. Each node and each edge has a flag, which says that
the chosen row passes through it. A node needs an edge in and an edge out, an edge needs its ends
and one of its values, and a value needs an edge.
"""

from collections.abc import Sequence
from functools import lru_cache, partial
from math import prod
from typing import NamedTuple

from gridproof.logic.bools import TRUE, Bool, all_of, any_of
from gridproof.logic.ints import Int
from gridproof.logic.written import Batches, Flag, FlagMaker, Written


class Edge(NamedTuple):
    """It leads from a node of one level to a node of the next, for the values at these places."""

    start: int
    places: list[int]
    end: int


Level = list[Edge]
Options = Sequence[Sequence[Bool]]
"""For each unknown, whether it has each of its values."""


@lru_cache(maxsize=64)
def levels_of(widths: tuple[int, ...], rows: int) -> list[Level]:
    """The diagram of some rows of a `TruthTable`, whose unknowns have so many values each."""
    levels, nodes, run = [], {rows: 0}, prod(widths)
    for width in widths:
        run //= width
        below: dict[int, int] = {}
        edges: dict[tuple[int, int], list[int]] = {}
        for endings, start in nodes.items():
            for place in range(width):
                if rest := endings >> run * place & (1 << run) - 1:
                    edges.setdefault((start, below.setdefault(rest, len(below))), []).append(place)
        levels.append([Edge(start, places, end) for (start, end), places in edges.items()])
        nodes = below
    return levels


def options_of(unknown: Bool | Int) -> Sequence[Bool]:
    """Whether it has each of its values, of which false comes before true."""
    if isinstance(unknown, Bool):
        return ~unknown, unknown
    return [unknown == value for value in unknown.values]


def follows(options: Options, levels: list[Level]) -> Bool:
    """Whether the unknowns' values spell a way through the diagram."""
    return Written(partial(_clauses, options, levels), partial(_gets_through, options, levels))


def _gets_through(options: Options, levels: list[Level]) -> Bool:
    reached = {0: TRUE}
    for has, edges in zip(options, levels):
        ways: dict[int, list[Bool]] = {}
        for start, places, end in edges:
            ways.setdefault(end, []).append(
                all_of((reached[start], any_of(has[k] for k in places)))
            )
        reached = {node: any_of(each) for node, each in ways.items()}
    return any_of(reached.values())


def _clauses(options: Options, levels: list[Level], maker: FlagMaker) -> Batches:
    of, negated, fresh = maker
    nodes = {0: of(TRUE)}
    for formulas, edges in zip(options, levels):
        has, rows = list(map(of, formulas)), list[tuple[Flag, ...]]()
        out: dict[int, list[Flag]] = {node: [] for node in nodes}
        into: dict[int, list[Flag]] = {}
        supports: list[list[Flag]] = [[] for _ in has]
        for start, places, end in edges:
            taken = fresh()
            rows += (negated(taken), nodes[start]), (negated(taken), *(has[k] for k in places))
            for ways in out[start], into.setdefault(end, []), *(supports[k] for k in places):
                ways.append(taken)
        rows += [(negated(nodes[node]), *ways) for node, ways in out.items()]
        rows += [(negated(flag), *ways) for flag, ways in zip(has, supports)]
        nodes = {node: fresh() if ways[1:] else ways[0] for node, ways in into.items()}
        for node, ways in into.items():
            if ways[1:]:
                rows += [(negated(nodes[node]), *ways), *((negated(w), nodes[node]) for w in ways)]
        yield rows
