"""Which values a list holds, whatever their places in it."""

from collections.abc import Container, Iterable
from typing import Any

from gridproof.board import Cell
from gridproof.language.values.arithmetic import Number
from gridproof.language.values.guarded import GuardedList, alternatives
from gridproof.language.values.symbolic_reader import SymbolicReader
from gridproof.logic import Bool, Int, any_of
from gridproof.logic.clashes import supposing
from gridproof.logic.ints import as_int
from gridproof.puzzle.copies import copies


def takers_of(read: SymbolicReader, items: Any) -> dict[Any, list[Bool]]:
    """For each number or text, flags of which as many are true as there are such items."""
    if isinstance(items, GuardedList) and items.takers is not None:
        return items.takers
    takers: dict[Any, list[Bool]] = {}
    cells = read.cell_set(items)
    if cells and stand_for_digits(read, cells):
        read.budget.spend(len(cells) * len(read.puzzle.digits))
        let_in = {cell: _digits_let_in(read.grid.digit(cell), cells[cell]) for cell in cells}
        takers = items.takers = {
            digit: copies(
                read.grid, digit, cells if any(digit in x for x in let_in.values()) else {}
            )
            for digit in read.puzzle.digits
        }
        return takers
    for when, item in read.entries(items):
        if is_text(item):
            for case, text in alternatives(item):
                takers.setdefault(text, []).append(when & case)
        else:
            number = as_int(read.number(item))
            read.budget.spend(len(number.values))
            for value in number.values:
                takers.setdefault(value, []).append(when & (number == value))
    return takers


def present_in(read: SymbolicReader, items: GuardedList) -> dict[Any, Bool]:
    """For each number or text, whether the list has it."""
    if items.present is None:
        items.present = {value: any_of(ways) for value, ways in takers_of(read, items).items()}
    return items.present


def _digits_let_in(digit: Int, guard: Bool) -> Container[int]:
    """A filter such as `c != 6` rules a digit out, which narrows a sum."""
    return (supposing({}, guard) or {}).get(digit, digit.values)


def stand_for_digits(read: SymbolicReader, cells: Iterable[Cell]) -> bool:
    """Whether each of the cells is read as its one digit, whatever the solution."""
    if not read.puzzle.one_digit_each:
        return False
    grid = read.grid
    return all(cell in grid.board and read.number(cell) is grid.digit(cell) for cell in cells)


def numbers_there(read: SymbolicReader, items: Any) -> list[tuple[Bool, Number]]:
    """For when repeats do not matter: `read.numbers`, or each digit once if that is shorter."""
    cells = read.cell_set(items)
    if len(cells) > 2 * len(read.puzzle.digits) and stand_for_digits(read, cells):
        return [(is_there, digit) for digit, is_there in present_in(read, items).items()]
    return read.numbers(items)


def is_text(item: Any) -> bool:
    """Whether the item is text in every case."""
    return all(isinstance(each, str) for _, each in alternatives(item))
