"""Modifier puzzles in OR-Tools CP-SAT, modelled as a programmer would. Only parsing is ours."""

import json
import sys
import time
from collections import Counter
from itertools import combinations, groupby, pairwise

from ortools.sat.python import cp_model

import gridproof


class Sudoku:
    def __init__(self, puzzle):
        self.puzzle, self.model = puzzle, cp_model.CpModel()
        model, cells, digits = self.model, puzzle.board.cells, puzzle.digits
        (modifier,) = puzzle.modifiers
        self.has = {(cell, d): model.new_bool_var("") for cell in cells for d in digits}
        self.marked = {cell: model.new_bool_var("") for cell in cells}
        self.value = {}
        for house in puzzle.houses:
            model.add_exactly_one(self.marked[cell] for cell in house)
            for d in digits:
                model.add_exactly_one(self.has[cell, d] for cell in house)
        on_digit = {d: [] for d in digits}
        for cell in cells:
            plain = sum(d * self.has[cell, d] for d in digits)
            held = sum(self.has[cell, d] for d in digits)
            if modifier.two_digits:
                model.add(held == 1 + self.marked[cell])
                value = model.new_int_var(0, 2 * digits[-1], "")
                model.add(value == plain)
            else:
                model.add(held == 1)
                worths = {*digits, *(modifier.factor * d for d in digits)}
                value = model.new_int_var_from_domain(cp_model.Domain.from_values([*worths]), "")
                model.add(value == plain).only_enforce_if(~self.marked[cell])
                model.add(value == modifier.factor * plain).only_enforce_if(self.marked[cell])
                for d in digits:
                    on_digit[d].append(both := model.new_bool_var(""))
                    model.add_min_equality(both, [self.marked[cell], self.has[cell, d]])
            self.value[cell] = value
        for flags in on_digit.values():
            model.add_at_most_one(flags)
        for cell, given in puzzle.givens.items():
            model.add_bool_and(
                self.has[cell, d] if d in given else ~self.has[cell, d] for d in digits
            )
        for rule in puzzle.rules:
            if rule is not modifier:
                self.add(rule)

    def either(self, these, those):
        flag = self.model.new_bool_var("")
        for constraints, literal in ((these, flag), (those, ~flag)):
            for constraint in constraints:
                self.model.add(constraint).only_enforce_if(literal)

    def add(self, rule):
        model, puzzle = self.model, self.puzzle
        is_outside = rule.type == "little-killer"
        cells = puzzle.board.sightline(rule.at, rule.direction) if is_outside else rule.cells
        v = [self.value[cell] for cell in cells]
        match rule.type:
            case "killer" | "sum" | "little-killer":
                if rule.sum is not None:
                    model.add(sum(v) == rule.sum)
                for d in puzzle.digits if rule.type == "killer" else ():
                    model.add_at_most_one(self.has[cell, d] for cell in cells)
            case "kropki" if rule.dot == "white":
                self.either([v[0] == v[1] + 1], [v[1] == v[0] + 1])
            case "kropki":
                self.either([v[0] == 2 * v[1]], [v[1] == 2 * v[0]])
            case "thermo":
                for a, b in pairwise(v):
                    model.add(a < b)
            case "renban":
                model.add_all_different(v)
                for a, b in combinations(v, 2):
                    model.add_linear_constraint(a - b, 1 - len(v), len(v) - 1)
            case "nabner":
                for a, b in combinations(v, 2):
                    self.either([a >= b + 2], [b >= a + 2])
            case "between":
                first, *inner, last = v
                self.either(
                    [test for x in inner for test in (first < x, x < last)],
                    [test for x in inner for test in (last < x, x < first)],
                )
            case "zipper":
                half = len(v) // 2
                sums = v[half : len(v) - half] + [v[k] + v[-1 - k] for k in range(half)]
                for other in sums[1:]:
                    model.add(other == sums[0])
            case "region-sum":
                region = {cell: k for k, each in enumerate(puzzle.regions) for cell in each}
                sums = [sum(map(self.value.get, piece)) for _, piece in groupby(cells, region.get)]
                for other in sums[1:]:
                    model.add(other == sums[0])
            case "quadruple":
                for wanted, times in Counter(rule.contains).items():
                    hits = [model.new_bool_var("") for _ in v]
                    for hit, value in zip(hits, v):
                        model.add(value == wanted).only_enforce_if(hit)
                    model.add(sum(hits) >= times)
            case _:
                raise ValueError(f"no CP-SAT model for {rule.type}")

    def status(self, limit):
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1
        solver.parameters.linearization_level = 0  # Its linear relaxation only slows it here.
        deadline = time.monotonic() + limit
        for verdict in ("none", "unique"):
            solver.parameters.max_time_in_seconds = max(deadline - time.monotonic(), 0)
            outcome = solver.solve(self.model)
            if outcome in (cp_model.INFEASIBLE, cp_model.UNKNOWN):
                return verdict if outcome == cp_model.INFEASIBLE else "unknown"
            answer = [*self.has.values(), *self.marked.values()]
            self.model.add_bool_or(~flag for flag in answer if solver.value(flag))
        return "multiple"


if __name__ == "__main__":
    puzzle = gridproof.load(sys.stdin.read())
    started = time.process_time()
    status = Sudoku(puzzle).status(float(sys.argv[1]))
    print(json.dumps({"status": status, "seconds": time.process_time() - started}))
