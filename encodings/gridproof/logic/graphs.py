"""Cycles and connectivity. `plain_graphs` has the twin of each function, on plain sets."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import product

from gridproof.logic.bools import (
    FALSE,
    Bool,
    BoolVar,
    all_of,
    any_of,
    at_most_one,
    clauses,
    firsts,
    two_forms,
)
from gridproof.logic.elimination import Key, eliminated, onward_links

MOST_UNROLLED = 12
"""Up to this size of piece, unrolling its reach propagates better than pointers do."""


def no_cycle(arcs: Mapping[tuple[Key, Key], Bool]) -> Bool:
    """Whether the chosen arcs, each from one node to another, never lead back to their start."""
    possible = {pair: arc for pair, arc in arcs.items() if arc is not FALSE}
    return two_forms(
        possible.values(), lambda: _shortcuts(possible, True), lambda: _shortcuts(possible, False)
    )


def _shortcuts(arcs: Mapping[tuple[Key, Key], Bool], exactly: bool) -> Bool:
    """As a node goes, each arc in and each arc out imply a shortcut, which must not be a cycle.

    Unless `exactly`, a shortcut is a variable that they only force to be true.
    """
    rows: list[Sequence[Bool]] = [[~arc] for (a, b), arc in arcs.items() if a == b]
    leads, shortcuts = dict(arcs), set()
    nodes = dict.fromkeys(node for pair in arcs for node in pair)
    for node, later in eliminated(nodes, arcs):
        arriving = [(a, ~leads[a, node]) for a in later if (a, node) in leads]
        leaving = [(b, ~leads[node, b]) for b in later if (node, b) in leads]
        for (a, not_in), (b, not_out) in product(arriving, leaving):
            if a == b:
                rows.append((not_in, not_out))
            elif exactly:
                leads[a, b] = leads.get((a, b), FALSE) | ~(not_in | not_out)
            else:
                if (a, b) not in shortcuts:
                    shortcuts.add((a, b))
                    direct, leads[a, b] = leads.get((a, b), FALSE), BoolVar("leads")
                    rows.append((~direct, leads[a, b]))
                rows.append((not_in, not_out, leads[a, b]))
    return clauses(rows)


def connected(
    chosen: Mapping[Key, Bool], neighbours: Callable[[Key], Iterable[Key]], most: int | None = None
) -> Bool:
    """Whether the chosen nodes form at most one piece, given that at most `most` are chosen."""
    possible = {key: formula for key, formula in chosen.items() if formula is not FALSE}
    near = {key: [k for k in neighbours(key) if k in possible and k != key] for key in possible}
    is_mutual = all(key in near[other] for key in near for other in near[key])
    size = min(most or len(possible), len(possible))
    if size <= MOST_UNROLLED or not is_mutual:
        return _within_reach(possible, near, size - 1)

    def define() -> Bool:
        order = {key: index for index, key in enumerate(possible)}
        pairs = ((a, b) for a in near for b in near[a] if order[a] < order[b])
        return one_piece(possible, {(a, b): possible[a] & possible[b] for a, b in pairs})

    return two_forms(possible.values(), define, lambda: _pointing_home(possible, near))


def one_piece(chosen: Mapping[Key, Bool], links: Mapping[tuple[Key, Key], Bool]) -> Bool:
    """Whether the links, which join chosen nodes only, leave those in at most one piece."""
    return at_most_one(
        chosen[node] & ~any_of(way for ways in onward.values() for way in ways)
        for node, onward in onward_links(chosen, links).items()
    )


def _within_reach(chosen: Mapping[Key, Bool], near: Mapping[Key, list[Key]], steps: int) -> Bool:
    """In a piece of n nodes, each is within n - 1 steps of the first."""
    reached = dict(zip(chosen, firsts(chosen.values())))
    for _ in range(steps):
        reached = {
            key: formula & any_of(reached[other] for other in (key, *near[key]))
            for key, formula in chosen.items()
        }
    return all_of(formula.implies(reached[key]) for key, formula in chosen.items())


def _pointing_home(chosen: Mapping[Key, Bool], near: Mapping[Key, list[Key]]) -> Bool:
    """Each chosen node but the first points to a chosen neighbour. With no cycle, all lead home."""
    pointers = {(a, b): BoolVar("points") for a in chosen for b in near[a]}
    rows = [[~pointer, chosen[end]] for pair, pointer in pointers.items() for end in pair]
    for (key, formula), is_first in zip(chosen.items(), firsts(chosen.values())):
        rows.append([~formula, is_first, *(pointers[key, other] for other in near[key])])
    return clauses(rows) & no_cycle(pointers)
