"""What holds of a piece holds of it from whichever of its cells it is seen.

A formula on every piece is stated from each piece's first cell, and one on the piece of a clue from
that clue's cell. The solver would be slow to see that both speak of the same cells. So:

- Two cells that are linked have pieces of one size.
- If no digit repeats in any piece, none repeats in the piece of a clue. Then `digit_sets` applies.
"""

from collections.abc import Iterator

from gridproof.analysis.implied.equations import Signed, signed, whole_conjuncts
from gridproof.analysis.origin import Origin
from gridproof.board import Cell
from gridproof.logic import TRUE, Bool, Model, Pieces, all_of, any_of, at_most_one
from gridproof.logic.bools import And, Or
from gridproof.logic.selections import Distinct, Member
from gridproof.puzzle.copies import copies
from gridproof.puzzle.symbolic_grid import SymbolicGrid


def add_piece_facts(grid: SymbolicGrid, model: Model) -> None:
    """They lean only on facts that are never switched off."""
    for pieces in grid.pieces_read:
        pieces.tie_sizes()
    facts = all_of(_distinct_seeds(grid, model))
    model.require("implied: pieces", facts, origin=Origin.IMPLIED)


def _distinct_seeds(grid: SymbolicGrid, model: Model) -> Iterator[Bool]:
    for pieces, read in grid.pieces_read.items():
        whole = [each for each in read.lists if all(e.distinct is not None for e in each.entries)]
        said = _said(grid, model) if whole and read.seeds else set()
        sizes = {x.size for (when, _), (x, _) in said if when is TRUE and isinstance(x, Distinct)}
        apart = [
            each
            for each in whole
            if all(
                _is_said(e.guard, e.distinct, said) for e in each.entries if e.distinct is not None
            )
        ]
        for seed in read.seeds:
            is_apart = any(_is_said(TRUE, each.counts.get(seed, TRUE), said) for each in apart)
            if is_apart and pieces.size(seed) not in sizes:
                yield _distinct(grid, pieces, seed)


def _said(grid: SymbolicGrid, model: Model) -> set[tuple[Signed, Signed]]:
    """Each formula that is required, after the condition under which it is."""
    said = set()
    for fact in model.facts:
        for part in whole_conjuncts(fact.formula, grid) if fact.when is TRUE else ():
            said.add((signed(TRUE), signed(part)))
            if type(part) is Or and len(part.operands) == 2:
                when, then = signed(~part.operands[0]), whole_conjuncts(part.operands[1], grid)
                said.update((when, signed(each)) for each in then)
    return said


def _is_said(when: Bool, then: Bool, said: set[tuple[Signed, Signed]]) -> bool:
    return then is TRUE or (signed(when), signed(then)) in said


def _distinct(grid: SymbolicGrid, pieces: Pieces[Cell], seed: Cell) -> Bool:
    inside = pieces.members(seed)
    takers = {digit: copies(grid, digit, inside) for digit in grid.puzzle.digits}
    if type(differ := all_of(map(at_most_one, takers.values()))) is not And:
        return TRUE
    members = [Member(guard, grid.digit(cell), cell) for cell, guard in inside.items()]
    present = {digit: any_of(ways) for digit, ways in takers.items()}
    return Distinct(differ, members, present, pieces.size(seed))
