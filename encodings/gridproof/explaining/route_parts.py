"""The small parts of a route's rule: each wall, and the links at each place."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

from gridproof.explaining.part import Junction, Part
from gridproof.logic import FALSE, TRUE, Bool, Route, all_of, any_of, at_most_one
from gridproof.logic.bools import clauses
from gridproof.puzzle import Grid
from gridproof.rules.routes.finder import RouteFinder
from gridproof.rules.routes.through_cells import CellRoute, Path


def local_parts(grid: Grid, rule: RouteFinder) -> Iterator[Part]:
    """They follow from the rule, but leave out that the route is one piece."""
    route, steps = rule.route(grid), grid.layer(rule.name_)
    if isinstance(rule, CellRoute):
        for pair in rule.walls:
            yield Part(~steps.get(pair, FALSE) & ~steps.get(pair[::-1], FALSE), wall=pair)
        yield from (Part(~steps[pair[::-1]], wall=pair[::-1]) for pair in rule.one_way)
    starts, ends = (rule.from_ or (), rule.to or ()) if isinstance(rule, Path) else ((), ())
    has_free_ends = len(starts) + len(ends) < rule.most_ends
    for place, near in route.near.items():
        must = "start" if place in starts else "end" if place in ends else ""
        junction = Junction(place, sorted(near), has_free_ends or bool(must), must)
        if (formula := _links(route, junction)) is not TRUE:
            yield Part(formula, junction=junction)


def _links(route: Route[Any], junction: Junction) -> Bool:
    place, near = junction.place, junction.near
    links, visited = [route.joins(place, other) for other in near], route.visited[place]
    rows = [(~link, visited) for link in links] + [(~visited, *links)]
    rows += combinations([~link for link in links], 2 if junction.must else 3)
    if not junction.may_end:
        rows += [(~visited, *links[:k], *links[k + 1 :]) for k in range(len(links))]
    facts = [clauses(rows)]
    if route.directed:
        ins = [route.goes(other, place) for other in near]
        outs = [route.goes(place, other) for other in near]
        facts += [at_most_one(ins), at_most_one(outs), *(~(a & b) for a, b in zip(ins, outs))]
        if not junction.may_end:
            facts += [visited.implies(any_of(ins)), visited.implies(any_of(outs))]
        if junction.must:
            facts += [visited, ~any_of(ins if junction.must == "start" else outs)]
    return all_of(facts)
