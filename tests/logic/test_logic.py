"""Random expressions mean on every back end what they mean on plain Python integers."""

import operator
import random
from contextlib import closing
from itertools import product

import pytest

from gridproof import logic
from gridproof.backends import BACKENDS, open_solver
from gridproof.clock import Clock

COMPARISONS = [operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge]
DOMAINS = [range(-3, 2), [0, 2, 5, 9], range(1, 5), [-400, 7, 650], [0, 1]]


def random_number(rng, unknowns, depth):
    """An expression, and a function that computes it from an assignment with no help from us."""
    if depth == 0:
        index = rng.randrange(len(unknowns))
        return unknowns[index], lambda values: values[index]
    (a, f), (b, g) = (random_number(rng, unknowns, rng.randrange(depth)) for _ in range(2))
    k, n = rng.choice([-7, -2, -1, 2, 3, 100]), rng.randint(2, 5)
    test, h = random_formula(rng, unknowns, depth - 1)
    return rng.choice(
        [
            lambda: (a + b, lambda v: f(v) + g(v)),
            lambda: (a - b + k, lambda v: f(v) - g(v) + k),
            lambda: (k * a + b, lambda v: k * f(v) + g(v)),
            lambda: (a * (b % n - 1), lambda v: f(v) * (g(v) % n - 1)),
            lambda: (abs(a - b), lambda v: abs(f(v) - g(v))),
            lambda: (a // n, lambda v: f(v) // n),
            lambda: (divmod(a, n)[1], lambda v: f(v) % n),
            lambda: (logic.if_else(test, a, b), lambda v: f(v) if h(v) else g(v)),
            lambda: (logic.minimum(a, b), lambda v: min(f(v), g(v))),
            lambda: (logic.maximum(a, k), lambda v: max(f(v), k)),
            lambda: (logic.in_binary(a) - b, lambda v: f(v) - g(v)),
            lambda: (logic.shared(a + b) + a, lambda v: 2 * f(v) + g(v)),
            lambda: (logic.count([test, a > b]), lambda v: h(v) + (f(v) > g(v))),
            lambda: (
                logic.first_of([(test, a), (a > 0, b)], k),
                lambda v: f(v) if h(v) else g(v) if f(v) > 0 else k,
            ),
        ]
    )()


def random_formula(rng, unknowns, depth):
    (a, f), (b, g) = (random_number(rng, unknowns, rng.randint(0, depth)) for _ in range(2))
    compare, k = rng.choice(COMPARISONS), rng.randint(-3, 6)
    kinds = [
        lambda: (compare(a, b), lambda v: compare(f(v), g(v))),
        lambda: (compare(a, k), lambda v: compare(f(v), k)),
        lambda: ((a + b).among([k, 2, 3]), lambda v: f(v) + g(v) in (k, 2, 3)),
        lambda: (logic.all_different(unknowns), lambda v: len(set(v)) == len(v)),
        lambda: (
            logic.related(unknowns[0], unknowns[1], lambda x, y: x * y > k),
            lambda v: v[0] * v[1] > k,
        ),
    ]
    if depth:
        (p, h), (q, j) = (random_formula(rng, unknowns, depth - 1) for _ in range(2))
        kinds += [
            lambda: (p | q, lambda v: h(v) or j(v)),
            lambda: (p & ~q, lambda v: h(v) and not j(v)),
            lambda: (p.iff(q), lambda v: h(v) == j(v)),
            lambda: (logic.at_most_one([p, q, a > b]), lambda v: h(v) + j(v) + (f(v) > g(v)) <= 1),
        ]
    return rng.choice(kinds)()


def models(backend, unknowns, formula, when):
    found = []
    with closing(open_solver(backend, Clock())) as solver:
        solver.load(logic.Model([logic.Fact("test", formula, when)], list(unknowns)))
        while solver.solve([when]):
            found.append(tuple(map(solver.value, unknowns)))
            solver.add(logic.any_of(map(operator.ne, unknowns, found[-1])))
    return sorted(found)


@pytest.mark.parametrize("seed", range(150))
def test_random_formulas(seed):
    rng = random.Random(seed)
    domains = rng.sample(DOMAINS, 3)
    unknowns = [logic.variable(f"x{index}", domain) for index, domain in enumerate(domains)]
    formula, plain = random_formula(rng, unknowns, 3)
    expected = [values for values in product(*domains) if plain(values)]
    when = logic.BoolVar("switch") if seed % 2 else logic.TRUE
    for backend in BACKENDS:
        assert models(backend, unknowns, formula, when) == expected, backend


@pytest.mark.parametrize("seed", range(100))
def test_constants_fold_to_what_python_computes(seed):
    rng = random.Random(seed)
    values = [rng.choice(domain) for domain in rng.sample(DOMAINS, 3)]
    formula, plain = random_formula(rng, list(map(logic.constant, values)), 3)
    assert bool(formula) == plain(values)


@pytest.mark.parametrize("backend", BACKENDS)
def test_an_unknown_with_a_wide_range(backend):
    x = logic.variable("x", range(-500, 700))
    formula = (x % 250 == 3) | (x > 698) | (x < -499)
    expected = [(v,) for v in (-500, -497, -247, 3, 253, 503, 699)]
    assert models(backend, [x], formula, logic.TRUE) == expected


@pytest.mark.parametrize("backend", BACKENDS)
def test_at_most_one_of_many(backend):
    flags = [logic.variable(f"x{index}", [0, 1]) for index in range(30)]
    formula = logic.at_most_one(flag == 1 for flag in flags)
    assert sorted(map(sum, models(backend, flags, formula, logic.TRUE))) == [0] + [1] * 30


def test_an_unknown_cannot_be_used_as_a_python_truth_value():
    with pytest.raises(TypeError, match="all_of"):
        bool(logic.variable("x", [1, 2]) == 1)
