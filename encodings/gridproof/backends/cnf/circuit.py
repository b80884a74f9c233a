"""Clauses, and gates that are built once and shared. Literals are DIMACS integers."""

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations, repeat
from math import isqrt
from operator import neg

ON, OFF = 1, -1
"""Variable 1 is always true, so that constants are literals like any other."""

PAIRWISE_LIMIT = 12
"""The most literals for which at-most-one is a clause for each pair."""

Clause = tuple[int, ...]


class Circuit:
    """A growing formula. A gate's output is equivalent to its function, so it restricts nothing.

    Hot loops write to `clauses` as they are, constants and all. A solver drops those as it reads.
    """

    def __init__(self) -> None:
        self.variables = ON
        self.clauses: list[Clause] = [(ON,)]
        self._gates: dict[tuple[object, ...], int] = {}
        self.watch: Callable[[], None] = lambda: None
        """Called now and then as the formula grows, to stop it by raising."""

    def fresh(self) -> int:
        self.variables += 1
        if not self.variables & 255:
            self.watch()
        return self.variables

    def add(self, *literals: int) -> None:
        if ON not in literals:
            if OFF in literals:
                literals = tuple(literal for literal in literals if literal != OFF) or (OFF,)
            self.clauses.append(literals)

    def all_of(self, literals: Iterable[int]) -> int:
        inputs = set(literals)
        if OFF in inputs:
            return OFF
        inputs.discard(ON)
        if len(inputs) < 2:
            return inputs.pop() if inputs else ON
        key = tuple(sorted(inputs))
        output = self._gates.get(key)
        if output is None:
            if not inputs.isdisjoint(map(neg, key)):
                return OFF
            output = self._gates[key] = self.fresh()
            self.clauses += zip(repeat(-output), key)
            self.clauses.append((output, *map(neg, key)))
        return output

    def any_of(self, literals: Iterable[int]) -> int:
        return -self.all_of(map(neg, literals))

    def xor(self, a: int, b: int) -> int:
        sign = -1 if (a < 0) != (b < 0) else 1
        a, b = sorted((abs(a), abs(b)))
        if a in (ON, b):
            return sign * (OFF if a == b else -b)
        output = self._gates.get(("xor", a, b))
        if output is None:
            output = self._gates["xor", a, b] = self.fresh()
            self.clauses += [(-a, -b, -output), (a, b, -output), (a, -b, output), (-a, b, output)]
        return sign * output

    def majority(self, a: int, b: int, c: int) -> int:
        a, b, c = sorted((a, b, c), key=abs)
        if abs(a) == ON:
            return self.any_of((b, c)) if a == ON else self.all_of((b, c))
        output = self._gates.get(("majority", a, b, c))
        if output is None:
            output = self._gates["majority", a, b, c] = self.fresh()
            for x, y in ((a, b), (a, c), (b, c)):
                self.clauses += [(-x, -y, output), (x, y, -output)]
        return output

    def select(self, cases: Sequence[tuple[int, int]]) -> int:
        """The literal paired with the true condition, given that exactly one is true."""
        if len(cases) == 2:
            return self._either(cases[0][0], cases[0][1], cases[1][1])
        options = {literal for _, literal in cases}
        if len(options) == 1:
            return options.pop()
        if options == {ON, OFF}:
            return self.any_of([condition for condition, literal in cases if literal == ON])
        output, clauses = self.fresh(), self.clauses
        clauses += [(-when, -literal, output) for when, literal in cases if literal != OFF]
        clauses += [(-when, literal, -output) for when, literal in cases if literal != ON]
        # Redundant, but they settle the output when every option agrees.
        clauses.append((-output, *[c if literal == ON else literal for c, literal in cases]))
        clauses.append((output, *[c if literal == OFF else -literal for c, literal in cases]))
        return output

    def _either(self, condition: int, then: int, otherwise: int) -> int:
        if then == otherwise:
            return then
        if abs(then) == ON:
            condition, then, otherwise = -condition, otherwise, then
        if otherwise == OFF:
            return self.all_of((condition, then))
        if otherwise == ON:
            return -self.all_of((condition, -then))
        output = self.fresh()
        self.clauses += [
            (-condition, -then, output),
            (-condition, then, -output),
            (condition, -otherwise, output),
            (condition, otherwise, -output),
            (-then, -otherwise, output),
            (then, otherwise, -output),
        ]
        return output

    def at_most_one(self, literals: Sequence[int], unless: Clause = ()) -> None:
        """Require that at most one literal is true, unless one in `unless` is."""
        if len(literals) <= PAIRWISE_LIMIT:
            pairs = combinations([-literal for literal in literals if literal != OFF], 2)
            self.clauses += [pair + unless for pair in pairs] if unless else pairs
            return
        # Chen's product encoding: lay the literals out in a grid, and allow one row and one column.
        width = isqrt(len(literals) - 1) + 1
        rows = [self.fresh() for _ in range(0, len(literals), width)]
        columns = [self.fresh() for _ in range(width)]
        for index, literal in enumerate(literals):
            self.clauses += [(-literal, rows[index // width]), (-literal, columns[index % width])]
        self.at_most_one(rows, unless)
        self.at_most_one(columns, unless)


def tidied(clauses: Iterable[Clause]) -> list[Clause]:
    """For people and proof checkers: no constants beside other literals, and no literal twice."""
    return [
        tuple(literal for literal in dict.fromkeys(clause) if literal != OFF) or (OFF,)
        for clause in clauses
        if ON not in clause or len(clause) == 1
    ]
