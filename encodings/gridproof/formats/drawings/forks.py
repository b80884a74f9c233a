"""Forked lines as whole shapes, for rules that read a line as a set of cells."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from gridproof.board import Cell
from gridproof.logic.plain_graphs import pieces_of
from gridproof.puzzle.look import Look
from gridproof.puzzle.unread import Unread


def whole_shapes(drawings: Sequence[Unread]) -> list[Unread] | None:
    """One drawing for each connected shape, with each of its cells once, and in no useful order.

    Give it all the branches of a look. Plain lines may be among them, and come back as they are.
    It is None where a player could see other shapes: where four arms meet, as they do if two
    lines cross, where two branches overlap, where a shape crosses another or touches a plain
    line, or where it has gaps.
    """
    branches = [each for each in drawings if each.look.noun == "forked line"]
    others = [each for each in drawings if each.look.noun != "forked line"]
    if any(each.look.form != Look("forked line") or each.label for each in branches):
        return None
    steps = [step for each in branches for step in pairwise(each.cells)]
    inked = Counter(step for each in branches for step in set(map(frozenset, pairwise(each.cells))))
    arms = Counter(cell for step in inked for cell in step)
    look_at = {cell: each.look for each in branches for cell in each.cells}
    if (
        max(arms.values(), default=0) > 3
        or max(inked.values(), default=0) > 1
        or any(cell in look_at for each in others for cell in each.cells)
        or any(look_at[cell] != each.look for each in branches for cell in each.cells)
    ):
        return None
    shapes = pieces_of(look_at, steps)
    if _any_crossed(shapes, steps + [step for each in others for step in pairwise(each.cells)]):
        return None
    return [*others, *(Unread(look_at[shape[0]], tuple(shape)) for shape in shapes)]


def pieces_by_region(
    shape: Unread, branches: Sequence[Unread], regions: Sequence[Sequence[Cell]]
) -> list[Unread]:
    """What is left of one of the branches' whole shapes, when it is cut at the regions' borders."""
    region = {cell: number for number, cells in enumerate(regions) for cell in cells}
    steps = (step for each in branches for step in pairwise(each.cells))
    uncut = (step for step in steps if region.get(step[0], -1) == region.get(step[1]))
    return [shape._replace(cells=tuple(piece)) for piece in pieces_of(shape.cells, uncut)]


def _any_crossed(shapes: list[list[Cell]], steps: list[tuple[Cell, Cell]]) -> bool:
    """Whether a shape meets anything else on a corner, where two diagonal steps cross."""
    shape_at = {cell: number for number, shape in enumerate(shapes) for cell in shape}
    first_over: dict[tuple[int, int], int | None] = {}
    for a, b in steps:
        middle = (a.row + b.row, a.column + b.column)
        if first_over.setdefault(middle, shape_at.get(a)) != shape_at.get(a):
            return True
    return False
