"""Each piece of the graph toolkit against its plain twin, both required and negated."""

import random
from contextlib import closing
from itertools import combinations, compress, permutations, product

import pytest

from gridproof import logic
from gridproof.backends import BACKENDS, open_solver
from gridproof.clock import Clock
from gridproof.logic import FALSE, TRUE, BoolVar, Pieces, Route, graphs, truth
from gridproof.logic.plain_graphs import has_cycle, is_tiling, pieces_of, runs_of, trails_of

SEEDS = pytest.mark.parametrize("seed", range(6))


def settings(backend, flags, formula):
    found = set()
    with closing(open_solver(backend, Clock())) as solver:
        solver.load(logic.Model([logic.Fact("test", formula, TRUE)], list(flags)))
        while solver.solve([]):
            found.add(setting := tuple(bool(solver.value(flag)) for flag in flags))
            solver.add(logic.any_of(~f if on else f for f, on in zip(flags, setting)))
    return found


def assert_twins(seed, size, build, plain):
    """`build` takes so many formulas, and `plain` as many truth values. Returns how many pass."""
    every = set(product((False, True), repeat=size))
    wanted = {setting for setting in every if plain(setting)}
    assert {s for s in every if build(list(map(truth, s)))} == wanted, "on constants"
    flags = [BoolVar(f"x{index}") for index in range(size)]
    backend = ("cnf", *BACKENDS, "cnf", "cnf")[seed % 6]
    assert settings(backend, flags, build(flags)) == wanted, "required"
    assert settings(backend, flags, ~build(flags)) == every - wanted, "negated"
    return len(wanted)


def random_pairs(seed, nodes, many, kind=combinations):
    return random.Random(seed).sample(list(kind(range(nodes), 2)), many)


@SEEDS
def test_no_cycle(seed):
    arcs = random_pairs(seed, 4, 6, permutations) + [(0, 0)] * (seed % 2)
    assert assert_twins(
        seed,
        len(arcs),
        lambda flags: logic.no_cycle(dict(zip(arcs, flags))),
        lambda on: not has_cycle(compress(arcs, on)),
    )


@SEEDS
@pytest.mark.parametrize("unrolled", [0, 12])
def test_connected(seed, unrolled, monkeypatch):
    monkeypatch.setattr(graphs, "MOST_UNROLLED", unrolled)
    links = random_pairs(seed, 6, 7)

    def beside(node):
        return [a + b - node for a, b in links if node in (a, b)]

    assert assert_twins(
        seed,
        6,
        lambda flags: logic.connected(dict(enumerate(flags)), beside),
        lambda on: len(pieces_of(compress(range(6), on), links)) < 2,
    )


QUESTIONS = {
    "together": (lambda p: p.together(0, 3), lambda own, every: 3 in own),
    "size": (lambda p: p.size(0) == 3, lambda own, every: len(own) == 3),
    "no size": (lambda p: p.size(0) == 0, lambda own, every: not own),
    "total": (lambda p: p.total(0, logic.constant) >= 4, lambda own, every: sum(own) >= 4),
    "holds": (
        lambda p: p.holds(0, lambda node: truth(node > 2)),
        lambda own, every: max(own, default=0) > 2,
    ),
    "first": (lambda p: p.is_first(2), lambda own, every: 2 in [piece[0] for piece in every]),
    "each": (
        lambda p: logic.count(on & (logic.count(m.values()) == 2) for on, m in p.each()) == 1,
        lambda own, every: [*map(len, every)].count(2) == 1,
    ),
}


@pytest.mark.parametrize("question", QUESTIONS)
@pytest.mark.parametrize("seed", range(1, 4))
def test_pieces(seed, question):
    ask, answer = QUESTIONS[question]
    links = random_pairs(seed, 5, 7)

    def build(flags):
        chosen = {0: flags[0], 1: TRUE, 2: flags[1], 3: TRUE, 4: TRUE, 5: FALSE}
        return ask(Pieces(chosen, dict(zip(links, [*flags[2:], TRUE, FALSE, TRUE]))))

    def plain(on):
        nodes = compress(range(5), (on[0], True, on[1], True, True))
        every = pieces_of(nodes, compress(links, [*on[2:], True, False, True]))
        return answer(next((piece for piece in every if 0 in piece), []), every)

    assert_twins(seed, 6, build, plain)


def route_on(steps, flags, directed):
    nodes = sorted({node for step in steps for node in step})
    visited = {n: logic.any_of(f for s, f in zip(steps, flags) if n in s) for n in nodes}
    return Route(visited, dict(zip(steps, flags)), directed)


TWO_TRIANGLES = [(0, 1), (1, 2), (2, 0), (3, 4), (4, 5), (5, 3), (2, 3)]
ROUTES = pytest.mark.parametrize(
    ("seed", "steps", "directed"),
    [
        (0, TWO_TRIANGLES, False),
        (1, TWO_TRIANGLES, True),
        (2, random_pairs(2, 4, 6), False),
        (3, [(0, 1), (1, 0), (1, 2), (2, 0), (2, 3), (3, 0)], True),
        (4, random_pairs(4, 5, 7), False),
        (5, [(0, 1), (1, 0), (1, 2), (2, 1), (0, 2), (2, 0), (3, 1)], True),
    ],
)


@ROUTES
def test_a_loop(seed, steps, directed):
    def plain(on):
        trails = trails_of(list(compress(steps, on)), directed) or []
        return len(trails) == 1 and trails[0].is_closed

    assert assert_twins(seed, len(steps), lambda f: route_on(steps, f, directed).is_loop(), plain)


@ROUTES
def test_paths_and_their_ends(seed, steps, directed):
    def build(flags):
        route = route_on(steps, flags, directed)
        return route.is_paths(lambda node: node != 2) & ~route.is_start(0) & ~route.is_finish(3)

    def plain(on):
        trails = trails_of(list(compress(steps, on)), directed)
        if trails is None or any(trail.is_closed for trail in trails):
            return False
        starts, finishes = ({trail.nodes[end] for trail in trails} for end in (0, -1))
        if not directed:
            starts = finishes = starts | finishes
        return starts.isdisjoint((0, 2)) and finishes.isdisjoint((2, 3))

    assert assert_twins(seed, len(steps), build, plain)


@ROUTES
def test_windows_and_segments_along_paths(seed, steps, directed):
    def build(flags):
        route = route_on(steps, flags, directed)
        threes = logic.count(on for on, _ in route.windows(3))
        segments = logic.count(
            on for on, _ in route.segments(lambda a, b: truth(a + b != 3)).each()
        )
        return route.is_paths() & (threes + segments == 3)

    def plain(on):
        taken = list(compress(steps, on))
        trails = trails_of(taken, directed)
        if trails is None or any(trail.is_closed for trail in trails):
            return False
        nodes = [node for trail in trails for node in trail.nodes]
        segments = pieces_of(nodes, (step for step in taken if sum(step) != 3))
        return sum(len(trail.nodes) - 2 for trail in trails) + len(segments) == 3

    assert assert_twins(seed, len(steps), build, plain)


@SEEDS
def test_runs(seed):
    def score(span):
        return span.start + seed * len(span)

    assert assert_twins(
        seed,
        5,
        lambda flags: (
            logic.total(logic.if_else(on, score(span), 0) for on, span in logic.runs(flags)) % 3
            == 1
        ),
        lambda on: sum(map(score, runs_of(on))) % 3 == 1,
    )


@SEEDS
def test_tiles(seed):
    shapes = [*random_pairs(seed, 4, 3), (0, 9), (1,)]
    assert_twins(
        seed,
        7,
        lambda f: logic.tiles(dict(zip(shapes, f)), dict(enumerate([*f[5:], TRUE, TRUE]))),
        lambda on: is_tiling(compress(shapes, on), [*compress(range(4), [*on[5:], 1, 1])]),
    )


@SEEDS
def test_all_agree(seed):
    options = [(random.Random(seed + k).randint(-2, 1), 1) for k in range(3)]
    parts, is_anchored = 1 + seed % 2, seed == 4

    def build(flags):
        numbers = (logic.if_else(flag, *pair) / parts for flag, pair in zip(flags[3:], options))
        return logic.all_agree(zip([flags[0] | truth(is_anchored), *flags[1:3]], numbers))

    def plain(on):
        numbers = [pair[not flag] for flag, pair in zip(on[3:], options)]
        return len(set(compress(numbers, [on[0] or is_anchored, *on[1:3]]))) < 2

    assert assert_twins(seed, 6, build, plain)
