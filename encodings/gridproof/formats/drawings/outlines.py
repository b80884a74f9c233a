"""White lines that belong to a coloured one: a halo under it, or the core that makes it hollow."""

from collections import defaultdict
from itertools import pairwise

from gridproof.board import Board, Cell
from gridproof.formats.drawings.colours import is_paper
from gridproof.formats.drawings.parts import Ink, Polyline, in_painted_order
from gridproof.formats.drawings.places import cells_along, off_centre

Step = frozenset[Cell]


def without_outlines(board: Board, lines: list[Polyline]) -> list[Polyline]:
    """The lines, less those that only set off another.

    A core is kept unless every line of that ink has one, since it then tells two kinds apart.
    """
    if not any(map(_is_white, lines)):
        return lines
    steps = {line: found for line in in_painted_order(lines) if (found := _steps(board, line))}
    outlines = _halos(steps) | _cores(steps)
    return [line for line in lines if line not in outlines]


def _halos(steps: dict[Polyline, set[Step]]) -> set[Polyline]:
    """White lines that have a coloured one painted over their whole length."""
    halos, covered = set(), set[Step]()
    for line in reversed(steps):
        if not _is_white(line):
            covered |= steps[line]
        elif steps[line] <= covered:
            halos.add(line)
    return halos


def _cores(steps: dict[Polyline, set[Step]]) -> set[Polyline]:
    """White lines that are painted along the middle of all the lines of some inks."""
    ink_under: dict[Step, Ink] = {}
    hollowed: dict[Polyline, set[Ink | None]] = {}
    solid: dict[Ink | None, set[Step]] = defaultdict(set)
    for line, own in steps.items():
        if not _is_white(line):
            ink_under |= dict.fromkeys(own, line.ink)
            solid[line.ink] |= own
            continue
        hollowed[line] = {ink_under.get(step) for step in own}
        for step in own:
            solid[ink_under.get(step)].discard(step)
    return {
        line
        for line, inks in hollowed.items()
        if all(ink and line.ink.width < ink.width and not solid[ink] for ink in inks)
    }


def _is_white(line: Polyline) -> bool:
    return line.ink.word == "white" and is_paper(line.ink.colour)


def _steps(board: Board, line: Polyline) -> set[Step]:
    """Empty unless it is a plain line through the middles of cells."""
    if line.has_head or line.style != "plain" or max(map(off_centre, line.points)) > 0.1:
        return set()
    return set(map(frozenset, pairwise(cells_along(board, line.points))))
