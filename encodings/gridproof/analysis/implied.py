"""Facts that follow from a Model's own, stated because a solver would be slow to find them.

Each must hold in every solution, under every modifier: one that does not would hide solutions.
"""

from collections.abc import Iterator, Sequence

from gridproof.board import Cell
from gridproof.clock import Clock
from gridproof.logic import Bool, Fact, Int, all_of, any_of, constant, count, first_of, total
from gridproof.logic.bools import And
from gridproof.logic.ints import Among, Sum
from gridproof.puzzle import Modifier
from gridproof.puzzle.unknowns import OpenGrid


def implied_facts(grid: OpenGrid, facts: Sequence[Fact], clock: Clock) -> Iterator[Fact]:
    modifiers = grid.puzzle.modifiers
    if not all(modifier.is_local for modifier in modifiers):
        return
    if modifiers and not grid.puzzle.two_digit_modifier:
        yield Fact("implied: values follow digits", _values_follow_digits(grid))
    cell_of = {grid.all_values[cell]: cell for cell in grid.board.cells}
    houses = [set(house) for house in grid.puzzle.houses]
    for fact in facts:
        clock.check()
        parts = list(_conjuncts(fact.formula, grid))
        distinct = houses + [set(grid.distinct_sets[p]) for p in parts if p in grid.distinct_sets]
        for part in parts:
            if isinstance(part, Among) and isinstance(part.number, Sum):
                terms = part.number.terms
                if len(terms) > 2 and all(k == 1 and t in cell_of for t, k in terms.items()):
                    cells = [cell_of[term] for term in terms]
                    if any(group.issuperset(cells) for group in distinct):
                        by_digit, tally = _by_digit(grid, cells, modifiers)
                        again = (by_digit + part.number.offset).among(part.values)
                        yield Fact(f"implied by {fact.label}", again & tally, fact.when)


def _conjuncts(formula: Bool, grid: OpenGrid) -> Iterator[Bool]:
    if isinstance(formula, And) and formula not in grid.distinct_sets:
        for operand in formula.operands:
            yield from _conjuncts(operand, grid)
    else:
        yield formula


def _values_follow_digits(grid: OpenGrid) -> Bool:
    worths = {
        digit: {digit, *(m.worth(constant(digit)).low for m in grid.puzzle.modifiers)}
        for digit in grid.puzzle.digits
    }
    facts = []
    for cell in grid.values_read:
        digit, value = grid.digit(cell), grid.value(cell)
        for d in digit.values:
            facts.append(any_of([digit != d, *(value == v for v in worths[d])]))
        for v in value.values:
            facts.append(any_of([value != v, *(digit == d for d in worths if v in worths[d])]))
    return all_of(facts)


def _by_digit(grid: OpenGrid, cells: list[Cell], modifiers: list[Modifier]) -> tuple[Int, Bool]:
    terms, present = [], []
    for digit in grid.puzzle.digits:
        present.append(any_of(grid.has(cell, digit) for cell in cells))
        marked = [
            (
                any_of(grid.has(cell, digit) & grid.marked(m.mark, cell) for cell in cells),
                m.worth(constant(digit)),
            )
            for m in modifiers
        ]
        terms.append(first_of([(~present[-1], 0), *marked], digit))
    pairs = count(map(grid.has_two_digits, cells))
    return total(terms), count(present) == len(cells) + pairs
