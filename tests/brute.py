"""Every solution of a small puzzle, by trying all fillings against the plain check."""

from itertools import combinations, permutations, product

from gridproof import Solution
from gridproof.board import is_connected
from gridproof.puzzle import Marker
from gridproof.puzzle.plain import faults, with_values


def fillings(puzzle, rng=None):
    """Digits that meet the givens and repeat in no house; with s-cells, one of them to a row."""
    cells = puzzle.board.cells
    peers = {c: {p for house in puzzle.houses if c in house for p in house} - {c} for c in cells}
    options = [(digit,) for digit in puzzle.digits]
    if puzzle.two_digit_modifier:
        options += combinations(puzzle.digits, 2)
    written = dict(puzzle.givens)

    def fill(index):
        if index == len(cells):
            yield dict(written)
            return
        cell = cells[index]
        taken = {digit for peer in peers[cell] for digit in written.get(peer, ())}
        choices = [puzzle.givens[cell]] if cell in puzzle.givens else options
        for held in rng.sample(choices, len(choices)) if rng else choices:
            if taken.isdisjoint(held):
                written[cell] = held
                row = puzzle.board.rows[cell.row - 1]
                if cell != row[-1] or pairs_fit(puzzle, written, row):
                    yield from fill(index + 1)
                if cell not in puzzle.givens:
                    del written[cell]

    return fill(0)


def pairs_fit(puzzle, written, row):
    return not puzzle.two_digit_modifier or sum(len(written[cell]) == 2 for cell in row) == 1


def placements(puzzle, marker, digits):
    """More than enough: every built-in mark stands once in each row and column."""
    if marker is puzzle.two_digit_modifier:
        return [frozenset(cell for cell, held in digits.items() if len(held) == 2)]
    rows = puzzle.board.rows
    return [
        frozenset(row[column] for row, column in zip(rows, columns))
        for columns in permutations(range(len(rows)))
    ]


def partitions(board, size, left=None):
    left = board.cells if left is None else left
    if not left:
        yield ()
        return
    for others in combinations(left[1:], size - 1):
        if is_connected(board, region := (left[0], *others)):
            rest = tuple(cell for cell in left if cell not in region)
            yield from ((region, *more) for more in partitions(board, size, rest))


def attempts(puzzle, rng=None):
    markers = puzzle.rules_of(Marker)
    layouts = list(partitions(puzzle.board, puzzle.region_size)) if puzzle.region_size else [None]
    for digits in fillings(puzzle, rng):
        fitting = [layout for layout in layouts if layout is None or no_repeats(layout, digits)]
        choices = [fitting, *(placements(puzzle, marker, digits) for marker in markers)]
        for regions, *placed in product(*(rng.sample(c, len(c)) if rng else c for c in choices)):
            marks = dict(zip(puzzle.marks, placed))
            hunters = {
                cell: victims
                for marker in markers
                for cell in sorted(marks[marker.mark])
                if (victims := marker.victims(puzzle, cell))
            }
            for victims in product(*hunters.values()):
                yield Solution(digits, marks, dict(zip(hunters, victims)), regions)


def no_repeats(regions, digits):
    held = [[digit for cell in region for digit in digits[cell]] for region in regions]
    return all(len(set(group)) == len(group) for group in held)


def brute_force(puzzle, rng=None):
    for attempt in attempts(puzzle, rng):
        solution = with_values(puzzle, attempt)
        if next(faults(puzzle, solution), None) is None:
            yield solution
