"""Every solution of a small puzzle, by trying all fillings against the plain check."""

from dataclasses import replace
from functools import cache
from itertools import combinations, permutations, product

import gridproof
from gridproof import Solution
from gridproof.board import is_connected
from gridproof.formats.toml_writer import write_toml
from gridproof.puzzle import Marker
from gridproof.puzzle.plain import faults, layout_faults, with_values
from gridproof.rules.hells_vampires.night import play
from gridproof.rules.hells_vampires.rule import HellsVampires


def fillings(puzzle, rng=None):
    """Digits that meet the givens and repeat in no house; with s-cells, one of them to a row."""
    cells = puzzle.board.cells + puzzle.board.extra_cells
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
                row = () if cell.is_extra else puzzle.board.rows[cell.row - 1]
                if cell not in row[-1:] or pairs_fit(puzzle, written, row):
                    yield from fill(index + 1)
                if cell not in puzzle.givens:
                    del written[cell]

    return fill(0)


def pairs_fit(puzzle, written, row):
    return not puzzle.two_digit_modifier or sum(len(written[cell]) == 2 for cell in row) == 1


def placements(puzzle, marker, digits):
    """More than enough: one mark to a row and column or, if it has other houses, any few cells."""
    if marker is puzzle.two_digit_modifier:
        return [frozenset(cell for cell, held in digits.items() if len(held) == 2)]
    rows = puzzle.board.rows
    if not {"row", "column"} <= set(getattr(marker, "per", ["row", "column"])):
        return [frozenset(cells) for cells in combinations(puzzle.board.cells, len(rows))]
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
            if not all(no_repeats([cells], digits) for cells in single(puzzle, marks)):
                continue
            start = Solution(digits, marks, {}, regions)
            if any(layout_faults(puzzle, start)):
                continue
            hunters = [
                (cell, marker)
                for marker in markers
                for cell in sorted(marks[marker.mark], key=start.digit)
                if marker.victims(puzzle, cell)
            ]
            yield from hunts(puzzle, start, hunters)


def single(puzzle, marks):
    """The cells of each mark that must stand on different digits."""
    markers = puzzle.rules_of(Marker)
    return [
        marks[m.mark] for m in markers if getattr(m, "distinct", m is not puzzle.two_digit_modifier)
    ]


def hunts(puzzle, solution, hunters):
    """Each choice of prey. A choice that is already wrong is not taken further, to save time."""
    if not hunters:
        yield solution
        return
    (cell, marker), vampires = hunters[0], solution.marks[hunters[0][1].mark]
    for victim in marker.victims(puzzle, cell):
        attempt = replace(solution, prey={**solution.prey, cell: victim})
        if isinstance(marker, HellsVampires):
            possible = play(puzzle.board, attempt, vampires).attacks[len(solution.prey)].is_allowed
        else:
            possible = victim not in vampires and victim not in solution.prey.values()
        if possible:
            yield from hunts(puzzle, attempt, hunters[1:])


def no_repeats(regions, digits):
    held = [[digit for cell in region for digit in digits[cell]] for region in regions]
    return all(len(set(group)) == len(group) for group in held)


def brute_force(puzzle, rng=None):
    if rng:
        return lawful(puzzle, (with_values(puzzle, attempt) for attempt in attempts(puzzle, rng)))
    shared = tuple(rule for rule in puzzle.rules if isinstance(rule, Marker))
    return lawful(puzzle, without_clues(write_toml(replace(puzzle, rules=shared))))


@cache
def without_clues(text):
    """Many puzzles differ only in their clues, so the rest is enumerated once."""
    puzzle = gridproof.load(text)
    return list(lawful(puzzle, (with_values(puzzle, attempt) for attempt in attempts(puzzle))))


def lawful(puzzle, solutions):
    return (solution for solution in solutions if next(faults(puzzle, solution), None) is None)
