"""From a puzzle to a Model."""

from gridproof.analysis.implied import strengthened
from gridproof.analysis.narrowing import candidates_left
from gridproof.board import Cell
from gridproof.clock import Clock
from gridproof.logic import Bool, Model, at_most_one
from gridproof.puzzle import Grid, Puzzle
from gridproof.puzzle.unknowns import OpenGrid


def encode(puzzle: Puzzle, clock: Clock) -> tuple[OpenGrid, Model]:
    grid = OpenGrid(puzzle, candidates_left(puzzle))
    model = Model(unknowns=grid.answer())
    for house in puzzle.houses:
        model.require("houses", grid.differ(house))
    for cell, digits in puzzle.givens.items():
        model.require("givens", holds_exactly(grid, cell, digits))
    for cell in puzzle.board.cells:
        marks = (grid.marked(m.mark, cell) for m in puzzle.modifiers if m.is_exclusive)
        model.require("one modifier to a cell", at_most_one(marks))
    for number, rule in enumerate(puzzle.rules, 1):
        clock.check()
        model.require(f"rule {number} ({rule.type})", rule.encode(grid))
    model.facts = strengthened(grid, model.facts, clock)
    for fact in grid.found.facts() if grid.found else ():
        clock.check()
        model.require("found regions", fact)
    return grid, model


def holds_exactly(grid: Grid, cell: Cell, digits: tuple[int, ...]) -> Bool:
    first = grid.digit(cell) == digits[0]
    if len(digits) == 1:
        return first & ~grid.has_two_digits(cell)
    return first & (grid.second_digit(cell) == digits[1])
