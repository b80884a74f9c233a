"""Why a loop or a path gives what it does: a dead end, an early closing, a piece cut off."""

from collections.abc import Sequence
from typing import Any

from gridproof.board import Cell
from gridproof.explaining.knowledge import Claim
from gridproof.explaining.part import Junction, Part
from gridproof.explaining.wording.cut_off import parted
from gridproof.explaining.wording.otherwise import Fault, otherwise
from gridproof.explaining.wording.view import View, Why
from gridproof.explaining.words import listed
from gridproof.logic.plain_graphs import pieces_of
from gridproof.rules.routes.finder import RouteFinder
from gridproof.rules.routes.through_cells import CellRoute

Link = tuple[Any, Any]


def of_a_route(view: View, rule: RouteFinder, part: Part, claims: Sequence[Claim]) -> Why:
    """A reason is only given if the opposite of each claim runs into it."""
    name = f"the {rule.name_}"
    if part.wall:
        if (
            isinstance(rule, CellRoute)
            and part.wall in rule.walls
            and view.flag(rule.name_, part.wall) is not True
        ):
            return Why(
                f"a wall keeps {name} from {'-'.join(map(str, part.wall))}", says_all=bool(claims)
            )
        return Why(f"the way from {part.wall[0]} to {part.wall[1]} is shut", is_complete=False)
    if part.junction:
        return _at_a_junction(view, rule, part.junction, claims)
    if not part.is_whole:
        return Why(f"{name} runs between the cells inside it and those outside", is_complete=False)
    shape = "is one closed loop" if rule.is_closed else "runs unbroken from end to end"
    neutral = Why(f"{name} {shape}, with no branch or dead end", is_complete=False)
    return otherwise(view, claims, lambda case: _fault(case, rule)) or neutral


def _link(view: View, rule: RouteFinder, one: Any, other: Any) -> bool | None:
    ways = view.flag(rule.name_, (one, other)), view.flag(rule.name_, (other, one))
    return True if True in ways else None if None in ways else False


def _at_a_junction(
    view: View, rule: RouteFinder, junction: Junction, claims: Sequence[Claim]
) -> Why:
    name, place = f"the {rule.name_}", junction.place
    links = {other: _link(view, rule, place, other) for other in junction.near}
    taken = [other for other, flag in links.items() if flag]
    ways = [other for other, flag in links.items() if flag is not False]
    is_on = view.marked(rule.name_, place) if isinstance(place, Cell) else None
    only = (
        f"its only {'ways are' if ways[1:] else 'way is'} to {listed(ways)}"
        if ways
        else "it has no way out"
    )
    if is_on is False:
        return Why(
            f"{place} is off {name}" + (f" but is joined to {listed(taken)}" if taken else "")
        )
    if junction.must:
        state = f", joined to {listed(taken)}" if taken else f", and {only}" if not ways[1:] else ""
        return Why(f"{name} {junction.must}s at {place}{state}")
    if taken[2:]:
        return Why(f"{name} would branch at {place}, to {listed(taken)}")
    if not ways or (not ways[1:] and not junction.may_end):
        return Why(f"{place} would be a dead end for {name}, as {only}")
    steps = [claim for claim in claims if claim.atom.layer == rule.name_]
    if len(taken) == 2 and claims:
        return Why(f"{name} already joins {place} to {listed(taken)}")
    if taken and claims and not steps:
        return Why(f"{name} joins {place} to {taken[0]}")
    if not rule.has_direction:
        if len(ways) == 2 and (is_on or taken) and not junction.may_end:
            return Why(f"{name} passes through {place}, and {only}")
        return Why(
            f"{name} has two links at {place} or none"
            + ", unless it ends there" * junction.may_end,
            False,
        )
    return Why(_with_a_direction(view, rule, junction, bool(is_on)))


def _with_a_direction(view: View, rule: RouteFinder, junction: Junction, is_on: bool) -> str:
    place, halves = junction.place, []
    for verb, order in (("enter", "from"), -1), (("leave", "for"), 1):
        flags = {other: view.flag(rule.name_, (place, other)[::order]) for other in junction.near}
        sure = [other for other, flag in flags.items() if flag]
        left = [other for other, flag in flags.items() if flag is not False]
        if sure:
            halves.append(f"{verb[0]}s {verb[1]} {listed(sure)}")
        else:
            halves.append(
                f"can only {' '.join(verb)} {listed(left, 'or')}" if left else f"cannot {verb[0]}"
            )
    visits = "passes once through" if is_on else "passes at most once through"
    return f"the {rule.name_} {visits} {place}, where it {' and '.join(halves)}"


def _fault(view: View, rule: RouteFinder) -> Fault | None:
    """What is plainly wrong with the route as a whole, if anything."""
    name, layer = f"the {rule.name_}", view.known.puzzle.layers[rule.name_]
    links: dict[Link, bool | None] = {
        pair: _link(view, rule, *pair)
        for pair in dict.fromkeys(tuple(sorted(k)) for k in layer.keys)
    }
    taken = [pair for pair, flag in links.items() if flag]
    is_on: dict[Any, bool | None] = {
        place: view.marked(rule.name_, place) if isinstance(place, Cell) else None
        for pair in links
        for place in pair
    }
    is_on |= {place: True for pair in taken for place in pair}
    visited = [place for place, flag in is_on.items() if flag]
    for piece in pieces_of(visited, taken):
        if sum(pair[0] in piece for pair in taken) >= len(piece):
            if not rule.is_closed:
                return Fault(f"{name} would close a loop")
            if outside := [place for place in visited if place not in piece]:
                return Fault(f"{name} would close early", f", without {outside[0]}")
    usable = [pair for pair, flag in links.items() if flag is not False]
    if rule.most_ends <= 2 and (apart := parted(is_on, usable)):
        return Fault(
            f"a piece of {name} would be cut off", f", with no way from {apart[0]} to {apart[1]}"
        )
    return None
