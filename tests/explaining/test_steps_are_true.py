"""Every step of random small puzzles, by brute force over the rules' plain checks.

A step must follow from what it names and the state before it, and from no fewer of those.
`test_arguments_are_true.py` does the same for each line of an argument, and for more kinds of rule.
"""

import random
from contextlib import closing
from dataclasses import replace
from itertools import combinations, product

import pytest

import gridproof
from gridproof import Cell, Solution
from gridproof.backends import open_solver
from gridproof.clock import Clock
from gridproof.explaining.knowledge import Knowledge
from gridproof.explaining.reasons import Reasons, Source
from gridproof.logic import truth
from gridproof.puzzle.plain import FilledGrid, with_values


def random_puzzle(seed):
    """Its clues are random, so it may have one solution, several or none."""
    rng = random.Random(seed)
    has_doublers = seed % 4 == 3
    size = 3 if has_doublers else 6 if seed % 4 == 2 else 4
    board = f"size = {size}\n" + 'regions = "none"\n' * has_doublers
    bare = gridproof.load(board + 'rules = [{ type = "doublers" }]' * has_doublers)
    planted = gridproof.solve(gridproof.generate(bare, seed=seed).puzzle).solutions[0]
    rules = ['type = "doublers"'] * has_doublers
    for _ in range(0 if size == 6 else rng.randint(2, 5)):
        line = [rng.choice(bare.board.cells)]
        while len(line) < rng.randint(2, 3):
            line.append(rng.choice([c for c in bare.board.neighbours(line[-1]) if c not in line]))
        values = [planted.values[cell] for cell in line]
        fitting = [f'"sum", sum = {sum(values) + (rng.random() < 0.05)}']
        fitting += [f'"killer", sum = {sum(values)}'] * (
            len({*map(planted.digit, line)}) == len(line)
        )
        fitting += ['"thermo"'] * 2 * (values == sorted(set(values)))
        fitting += ['"renban"'] * 2 * (sorted(values) == [*range(min(values), max(values) + 1)])
        rules.append(f'type = {rng.choice(fitting)}, cells = "{" ".join(map(str, line))}"')
    puzzle = gridproof.load(f"{board}rules = [{', '.join(f'{{ {rule} }}' for rule in rules)}]")
    if size == 6:
        return gridproof.generate(puzzle, seed=seed).puzzle
    shown = rng.sample(bare.board.cells, rng.randint(1, 3))
    return replace(puzzle, givens={cell: planted.digits[cell] for cell in shown})


class State:
    def __init__(self, puzzle):
        self.puzzle, self.houses = puzzle, {house.name: house for house in puzzle.houses}
        self.digits = {cell: set(puzzle.digits) for cell in puzzle.board.cells}
        self.doubled = {cell: {False, bool(puzzle.modifiers)} for cell in puzzle.board.cells}
        self.placed = set()
        self.take({"places": {str(c): held[0] for c, held in puzzle.givens.items()}, "removes": {}})

    def take(self, step):
        for name, digit in step["places"].items():
            self.digits[Cell.parse(name)] = {digit}
            self.placed.add(Cell.parse(name))
        for name, digit in step["places"].items():
            for house in (h for h in self.houses.values() if Cell.parse(name) in h):
                for cell in set(house) - self.placed:
                    self.digits[cell].discard(digit)
        for name, digits in step["removes"].items():
            self.digits[Cell.parse(name)] -= set(digits)
        for name, is_marked in step.get("marks", {}).get("doubler", {}).items():
            self.doubled[Cell.parse(name)] = {is_marked}

    def has_exception(self, step, because):
        """Whether some filling meets these reasons and not the step's conclusions."""
        houses = [self.houses[each["house"]] for each in because if "house" in each]
        rules = [self.puzzle.rules[each["rule"] - 1] for each in because if "rule" in each]
        marks = {Cell.parse(c): on for c, on in step.get("marks", {}).get("doubler", {}).items()}
        places = {Cell.parse(name): digit for name, digit in step["places"].items()}
        removes = {Cell.parse(name): digits for name, digits in step["removes"].items()}
        clued = {c for rule in rules for c in getattr(rule, "cells", self.digits)}
        cells = list(dict.fromkeys([*places, *removes, *clued, *(c for h in houses for c in h)]))
        if not all(self.digits.values()):
            return False
        if not (places or removes or marks):
            return any(self._fillings(cells, houses, rules, clued))
        if not rules and len(places | removes) > 1:
            singly = [{"places": {}, "removes": {str(c): d}} for c, d in removes.items()]
            singly += [{"places": {str(c): d}, "removes": {}} for c, d in places.items()]
            return any(self.has_exception(each, because) for each in singly)

        def is_wrong(digits):
            misplaced = any(digits[c] != d for c, d in places.items())
            return misplaced or any(digits[c] in gone for c, gone in removes.items())

        fillings = self._fillings(
            cells,
            houses,
            rules,
            clued | {*marks},
            None if marks else is_wrong,
            len(places | removes),
        )
        return any(
            is_wrong(digits) or any((c in doubled) != on for c, on in marks.items())
            for digits, doubled in fillings
        )

    def _fillings(self, cells, houses, rules, markable, is_wanted=None, after=0, chosen=None):
        chosen = chosen or {}
        if is_wanted and len(chosen) == after and not is_wanted(chosen):
            return
        if len(chosen) < len(cells):
            cell = cells[len(chosen)]
            seen = {chosen[c] for house in houses if cell in house for c in house if c in chosen}
            for digit in self.digits[cell] - seen:
                more = {**chosen, cell: digit}
                yield from self._fillings(cells, houses, rules, markable, is_wanted, after, more)
            return
        digits = {cell: (chosen.get(cell, min(left)),) for cell, left in self.digits.items()}
        for doubled in self._markings(markable, any(rule.type == "doublers" for rule in rules)):
            marks = {"doubler": doubled} if self.puzzle.modifiers else {}
            solution = with_values(self.puzzle, Solution(digits, marks))
            if all(rule.holds(FilledGrid(self.puzzle, solution), solution) for rule in rules):
                yield chosen, doubled

    def _markings(self, cells, are_scattered):
        if not are_scattered:
            for flags in product(*(self.doubled[cell] for cell in cells)):
                yield frozenset(cell for cell, flag in zip(cells, flags) if flag)
            return
        for three in combinations(self.doubled, 3):
            is_latin = len({c.row for c in three}) == len({c.column for c in three}) == 3
            if is_latin and all((c in three) in flags for c, flags in self.doubled.items()):
                yield frozenset(three)


@pytest.mark.parametrize(
    "seed", [*range(24), *(pytest.param(n, marks=pytest.mark.slow) for n in range(24, 120))]
)
def test_each_step_is_true_and_small(seed):
    puzzle = random_puzzle(seed)
    path, state = gridproof.steps(puzzle).to_json(), State(puzzle)
    for step in path["steps"]:
        assert not state.has_exception(step, step["because"]), step
        for reason in step["because"]:
            fewer = [other for other in step["because"] if other != reason]
            assert state.has_exception(step, fewer), (step, reason)
        state.take(step)
    verdict = gridproof.solve(puzzle).status
    assert path["status"] == {"unique": "solved"}.get(verdict, verdict)
    if verdict != "none":
        assert state.digits == {c: set(d) for c, d in gridproof.candidates(puzzle).digits.items()}


def test_the_check_catches_a_step_that_names_too_little():
    puzzle = gridproof.load("classic")
    step = gridproof.steps(puzzle, next=True).to_json()["steps"][0]
    assert step["because"]
    assert State(puzzle).has_exception(step, [])


@pytest.mark.parametrize("total", ["7", '"6-7"', '">6"'])
def test_a_clue_by_itself_leans_on_no_house(total):
    """A clue with a bound is encoded late, and must still allow two 3s in a region."""
    piece = f'{{ type = "piece", at = "r1c2", distinct = true, sum = {total} }}'
    puzzle = gridproof.load(f'size = 4\nrules = [{{ type = "shading" }}, {piece}]')
    reasons = Reasons(Knowledge(puzzle))
    with closing(open_solver("cnf", Clock())) as solver:
        solver.load(reasons.model(reasons.every, -1))
        grid, cells = reasons.grid, puzzle.board.cells
        supposed = [grid.digit(c) == (4 if c == Cell(1, 2) else 3) for c in cells]
        supposed += [grid.marked("shaded", c).iff(truth(c in cells[1:3])) for c in cells]
        assert solver.solve([*supposed, *(r.selector for r in reasons.of_source[Source(rule=2)])])
