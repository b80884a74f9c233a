"""Random formulas in the shapes that the passes over formulas look for."""

import re

from gridproof.language.mistakes import Undefined
from gridproof.language.parser import parse
from gridproof.language.plain.evaluator import Evaluator

OF_A_LIST = [
    "sum(X)",
    "len(X)",
    "max(X)",
    "sum(c for c in X if c % 2 == 1)",
    "sum(c if c % 2 == 1 else -c for c in X)",
    "sum(c * c for c in X) - sum(X)",
    "count(c > 2 for c in X)",
    "sum(c for c in X if c.row != 2)",
    "sum(c * c.column for c in X)",
    "abs(sum(X) - 2 * len(X))",
    "sum(X) - r2c2",
    "len(X) + r1c1",
    "sum(X) % 3",
    "(sum(X) if len(X) > 2 else r1c2)",
    "[r1c1, r1c2, r2c1][sum(X) % 3]",
]
OF_FEW_CELLS = [
    "r1c1 * r1c2 - r2c1 * r3c3",
    "product([r1c1, r1c2, r1c3]) % 5",
    "product([r1c1, r1c2, r2c1, r2c2]) // 3",
    "number([r1c1, r2c2, r3c3, r3c1]) % 7",
    "r1c1 ** 2 - r1c2 * r1c1 + r2c3",
    "max(r1c1 * r1c2, r1c2 * r1c3, r1c3 * r1c1)",
]
OF_LINES = [
    "sum(c for c in row(1)[:r1c1] if c % 2 == 1) - sum(c for c in row(1)[:r1c1] if c % 2 == 0)",
    "sum(c if c % 2 == 1 else -c for c in column(2)[:3])",
    "sum(c * c for c in row(3)[:3]) - sum(row(3)[:3])",
    "sum(c % 3 for c in [r1c1, r2c2, r3c3]) + sum(c > 1 for c in [r1c1, r2c2, r3c3])",
    "sum(row(2)[:r3c3]) - sum(column(1)[:r3c3]) + r3c3",
    "number(row(1)[:4]) - number(column(2)[:4])",
    "number(row(1)[:3]) + number(row(2)[:3]) - number(reversed(column(1)[:3]))",
    "sum(row(1)[:3]) - sum(column(3)[1:4])",
    "abs(sum([r1c1, r1c2, r2c2, r2c3, r3c3]) - 2 * sum(row(3)[:3]))",
    "count(o == r1c2 for o in board if o.row < r3c3)",
]


def number_in(formula, puzzle, solution):
    """Its value on the grid, or 0 if it has none."""
    try:
        return int(Evaluator(puzzle, solution).evaluate(parse(f"0 + ({formula})"), {}))
    except Undefined:
        return 0


def a_test(number, puzzle, solution, rng):
    """A test of the number that the grid passes, if the number is defined there."""
    value = number_in(number, puzzle, solution)
    return rng.choice(
        [
            *[f"{number} == {value}"] * 3,
            f"{number} >= {value}",
            f"{number} < {value + 1}",
            f"{number} != {value + 1}",
            f"{number} in [{value}, {value + 2}]",
        ]
    )


def checks_of(cells, puzzle, solution, rng, many=2):
    """Some tests of the list that the grid passes."""
    numbers = (re.sub(r"\bX\b", cells, each) for each in rng.sample(OF_A_LIST, many))
    return [a_test(number, puzzle, solution, rng) for number in numbers]


def placed(tests, rng):
    """Formulas that put the tests together: as one, as several, or under a condition or a `not`."""
    rng.shuffle(tests)
    joined = " and ".join(tests)
    return rng.choice(
        [
            [joined],
            tests,
            [f"r2c3 > 1 or {joined}"],
            [f"r2c3 > 1 or {test}" for test in tests],
            [tests[0], f"r2c3 > 1 or {' and '.join(tests[1:]) or tests[0]}"],
            [f"{joined} or {tests[0]} and r1c1 == 1"],
            [f"not ({joined})"],
            [f"count([{joined}, r1c3 == 2]) == 1"],
        ]
    )
