"""New equations from old: adding and subtracting equations that always hold gives one that does.

A house with as many cells as there are digits holds each once, so its *digits* have a known total.
Under a modifier a value is another term than its digit, so nothing cancels that should not.
"""

from collections.abc import Iterator
from itertools import combinations

from gridproof.analysis.implied.equations import Equation, Peers
from gridproof.board import Cell
from gridproof.logic import Int
from gridproof.puzzle import Puzzle
from gridproof.puzzle.unknowns import OpenGrid

MOST_TERMS = 4
"""A longer leftover says too little to pay for its clauses, unless it lies within one house."""
MOST_BUNDLED = 24


def leftovers(grid: OpenGrid, equations: list[Equation]) -> Iterator[Equation]:
    """What clues leave over in a house, or in several side by side: innies and outies."""
    if not equations or grid.puzzle.two_digit_modifier:
        return
    using: dict[Int, list[Equation]] = {}
    for equation in equations:
        for term in equation.terms:
            using.setdefault(term, []).append(equation)
    seen = {frozenset(equation.terms.items()) for equation in equations}
    digits = grid.puzzle.digits
    for houses in _unions(grid.puzzle):
        numbers = grid.digits(cell for house in houses for cell in house)
        known = sum(number.low for number in numbers if number.low == number.high)
        terms = {number: 1 for number in numbers if number.low < number.high}
        whole = Equation(terms, len(houses) * sum(digits) - known)
        near = list({id(e): e for term in terms for e in using.get(term, ())}.values())
        inside = _reduced(whole, [e for e in near if e.terms.keys() <= terms.keys()])
        for left in inside, _reduced(inside, near):
            is_short = len(left.terms) <= MOST_TERMS or (left is inside and len(houses) == 1)
            key = frozenset(left.terms.items())
            if left is not whole and is_short and key not in seen:
                seen.add(key)
                yield left


def bundles(grid: OpenGrid, equations: list[Equation], peers: Peers) -> Iterator[Equation]:
    """Long sums that run side by side through the same houses, such as diagonals, added up."""
    cell_of = {grid.digit(cell): cell for cell in grid.board.cells}

    def spread(equation: Equation) -> int:
        return len(list(peers.groups([cell_of[term] for term in equation.terms])))

    long = [
        equation
        for equation in equations
        if len(equation.terms) > MOST_TERMS
        and all(factor == 1 and term in cell_of for term, factor in equation.terms.items())
        and spread(equation) > 1
    ][:MOST_BUNDLED]
    seen = {frozenset(equation.terms) for equation in long}
    for bundle in long:
        for other in long:
            both = Equation(bundle.terms | other.terms, bundle.total + other.total)
            is_apart = bundle.terms.keys().isdisjoint(other.terms)
            if is_apart and spread(both) <= max(spread(bundle), spread(other)):
                bundle = both
        if frozenset(bundle.terms) not in seen:
            seen.add(frozenset(bundle.terms))
            yield bundle


def _unions(puzzle: Puzzle) -> Iterator[tuple[tuple[Cell, ...], ...]]:
    """Sets of full houses that do not overlap: runs of lines, and up to three touching regions."""
    board, size = puzzle.board, len(puzzle.digits)
    for part in board.parts if puzzle.lines else ():
        for lines in part.rows, part.columns:
            runs = (lines[start:end] for start, end in combinations(range(len(lines) + 1), 2))
            yield from (run for run in runs if all(len(line) == size for line in run))
    yield from ((house,) for house in puzzle.extra_houses if len(house) == size)
    regions = [region for region in puzzle.regions if len(region) == size]
    number_of = {cell: number for number, region in enumerate(regions) for cell in region}
    touching = {
        frozenset((number_of[a], number_of[b]))
        for a, b in board.edges
        if {a, b} <= number_of.keys()
    }
    for group in sorted({tuple(sorted(a | b)) for a in touching for b in touching if a & b}):
        union = tuple(regions[number] for number in group)
        if len({cell for region in union for cell in region}) == size * len(union):
            yield union


def _reduced(equation: Equation, others: list[Equation]) -> Equation:
    """The equation, less each of the others that leaves it with fewer terms."""
    for other in others:
        for sign in (1, -1):
            terms = equation.terms
            gain = sum(
                (terms.get(term) == sign * factor) - (term not in terms)
                for term, factor in other.terms.items()
            )
            if gain > 0:
                less = {term: terms.get(term, 0) - sign * k for term, k in other.terms.items()}
                kept = {term: factor for term, factor in (terms | less).items() if factor}
                equation = Equation(kept, equation.total - sign * other.total)
                break
    return equation
