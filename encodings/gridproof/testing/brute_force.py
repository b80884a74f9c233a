"""Every solution of a small puzzle, by trying all fillings against the plain check.

To save time it skips fillings that a built-in rule is known to refuse. It knows nothing of a
plugin's marks, and tries them on every set of cells.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, permutations, product
from random import Random
from typing import TypeVar

from gridproof.board import Board, Cell, Regions, is_connected
from gridproof.errors import PuzzleError
from gridproof.puzzle import Marker, Puzzle, Solution
from gridproof.puzzle.plain import faults, layout_faults, with_values
from gridproof.rules.chromodynamics.vampires import Vampires
from gridproof.rules.hells_vampires.night import play
from gridproof.rules.hells_vampires.rule import HellsVampires
from gridproof.rules.modifiers.scaling import Scattered
from gridproof.rules.reflections.reflectors import Reflectors

Digits = dict[Cell, tuple[int, ...]]
Item = TypeVar("Item")
MOST_CELLS_FOR_FREE_MARKS = 16


def brute_force(puzzle: Puzzle, rng: Random | None = None) -> Iterator[Solution]:
    """With `rng`, they come in a random order."""
    markers = puzzle.rules_of(Marker)
    size = puzzle.region_size
    layouts = list(_partitions(puzzle.board, size, puzzle.board.cells)) if size else [()]
    for digits in _fillings(puzzle, rng):
        fitting = [
            layout for layout in layouts if all(_differ(region, digits) for region in layout)
        ]
        placings = (_shuffled(_placings(puzzle, marker, digits), rng) for marker in markers)
        for placed, regions in product(product(*placings), _shuffled(fitting, rng)):
            start = Solution(digits, dict(zip(puzzle.marks, placed)), {}, regions or None)
            if not any(layout_faults(puzzle, start)):
                hunters = [
                    (cell, marker)
                    for marker, cells in zip(markers, placed)
                    for cell in sorted(cells, key=start.digit)
                    if marker.victims(puzzle, cell)
                ]
                yield from lawful(
                    puzzle, (with_values(puzzle, s) for s in _hunts(puzzle, start, hunters))
                )


def lawful(puzzle: Puzzle, solutions: Iterable[Solution]) -> Iterator[Solution]:
    return (solution for solution in solutions if not any(faults(puzzle, solution)))


def _shuffled(items: Sequence[Item], rng: Random | None) -> Sequence[Item]:
    return rng.sample(items, len(items)) if rng else items


def _differ(cells: Iterable[Cell], digits: Digits) -> bool:
    held = [digit for cell in cells for digit in digits[cell]]
    return len(set(held)) == len(held)


def _fillings(puzzle: Puzzle, rng: Random | None) -> Iterator[Digits]:
    """Digits that meet the givens and repeat in no house; with s-cells, one of them to a row."""
    cells = puzzle.board.cells + puzzle.board.extra_cells
    peers = {c: {p for house in puzzle.houses if c in house for p in house} - {c} for c in cells}
    singles: list[tuple[int, ...]] = [(digit,) for digit in puzzle.digits]
    pairs = list(combinations(puzzle.digits, 2)) if puzzle.two_digit_modifier else []
    row_ending = {row[-1]: row for row in puzzle.board.rows} if pairs else {}
    written = dict(puzzle.givens)

    def fill(index: int) -> Iterator[Digits]:
        if index == len(cells):
            yield dict(written)
            return
        cell = cells[index]
        taken = {digit for peer in peers[cell] for digit in written.get(peer, ())}
        options = singles if cell.is_extra else [*singles, *pairs]
        for held in _shuffled([puzzle.givens[cell]] if cell in puzzle.givens else options, rng):
            if taken.isdisjoint(held):
                written[cell] = held
                row = row_ending.get(cell)
                if not row or sum(len(written[other]) == 2 for other in row) == 1:
                    yield from fill(index + 1)
                if cell not in puzzle.givens:
                    del written[cell]

    return fill(0)


def _placings(puzzle: Puzzle, marker: Marker, digits: Digits) -> list[frozenset[Cell]]:
    rows, cells = puzzle.board.rows, puzzle.board.cells
    if marker is puzzle.two_digit_modifier:
        return [frozenset(cell for cell, held in digits.items() if len(held) == 2)]
    is_scattered = isinstance(marker, Scattered) and {"row", "column"} <= set(marker.per)
    if is_scattered or isinstance(marker, Vampires | HellsVampires | Reflectors):
        orders = permutations(range(len(rows)))
        placed = (frozenset(row[k] for row, k in zip(rows, order)) for order in orders)
        may_repeat = isinstance(marker, Scattered) and not marker.distinct
        return [each for each in placed if may_repeat or _differ(each, digits)]
    if len(cells) > MOST_CELLS_FOR_FREE_MARKS:
        raise PuzzleError(f"to try every {marker.mark} marking, use at most 16 cells; 9 is quick")
    return [frozenset(some) for size in range(len(cells) + 1) for some in combinations(cells, size)]


def _partitions(board: Board, size: int, left: tuple[Cell, ...]) -> Iterator[Regions]:
    if not left:
        yield ()
        return
    for others in combinations(left[1:], size - 1):
        if is_connected(board, region := (left[0], *others)):
            rest = tuple(cell for cell in left if cell not in region)
            yield from ((region, *more) for more in _partitions(board, size, rest))


def _hunts(
    puzzle: Puzzle, start: Solution, hunters: list[tuple[Cell, Marker]]
) -> Iterator[Solution]:
    """Each choice of prey. A choice that is already wrong is not taken further."""
    if not hunters:
        yield start
        return
    cell, marker = hunters[0]
    marked = start.marks[marker.mark]
    for victim in marker.victims(puzzle, cell):
        attempt = replace(start, prey={**start.prey, cell: victim})
        if isinstance(marker, HellsVampires):
            if not play(puzzle.board, attempt, marked).attacks[len(start.prey)].is_allowed:
                continue
        elif isinstance(marker, Vampires) and (victim in marked or victim in start.prey.values()):
            continue
        yield from _hunts(puzzle, attempt, hunters[1:])
