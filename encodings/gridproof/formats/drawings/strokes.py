"""From the strokes of one ink to the lines that a person sees, whatever way the pen went."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar

from gridproof.board import Board, Cell
from gridproof.formats.drawings.colours import opacity
from gridproof.formats.drawings.contacts import strands
from gridproof.formats.drawings.parts import Cells, Ink
from gridproof.formats.drawings.places import Point
from gridproof.logic.plain_graphs import pieces_of
from gridproof.puzzle.look import Look
from gridproof.puzzle.unread import Unread

Node = TypeVar("Node", bound=Hashable)
_Spot = tuple[Cell, int]
"""A cell, and which of the strands that lie apart in it."""
_Path = tuple[_Spot, ...]


class Trace(NamedTuple):
    """A stroke, and the cells that it runs through."""

    cells: Cells
    points: tuple[Point, ...]


def plain_lines(
    board: Board, traces: Sequence[Trace], ink: Ink, occupied: Collection[Cell]
) -> Iterator[Unread]:
    """Each line, and each branch of a forked one. `occupied` cells have a symbol in the middle."""
    apart = strands(board, [trace.points for trace in traces], ink.width, occupied)
    drawn = [
        tuple((cell, apart.get((cell, number), 0)) for cell in trace.cells)
        for number, trace in enumerate(traces)
    ]
    # A clear ink is darker where two strokes overlap, so both can be seen.
    paths = end_to_end(_drawn_once(drawn) if opacity(ink.colour) == 1 else drawn, set())
    forks = _forks(paths)
    forked = {spot for path in paths if not forks.isdisjoint(path) for spot in path}
    # Its cells alone would not show which branches of such a shape are joined.
    has_gaps = len({cell for cell, _ in forked}) < len(forked)
    fork = Look("forked line", "with gaps" if has_gaps else "")
    for path in paths:
        yield Unread(Look("line") if forks.isdisjoint(path) else fork, tuple(c for c, _ in path))


def _steps(path: _Path) -> list[frozenset[_Spot]]:
    return list(map(frozenset, pairwise(path)))


def _drawn_once(paths: list[_Path]) -> list[_Path]:
    """The strokes, less any that is hidden by others. A retraced shape with no fork is redrawn."""
    counts = Counter(step for path in paths for step in _steps(path))
    if max(counts.values()) == 1:
        return paths
    spots = (spot for path in paths for spot in path)
    shapes = pieces_of(spots, (step for path in paths for step in pairwise(path)))
    arms = Counter(spot for step in counts for spot in step)
    unforked = {s for shape in shapes if all(arms[each] <= 2 for each in shape) for s in shape}
    kept: list[_Path] = []
    inked: set[frozenset[_Spot]] = set()
    for path in sorted(paths, key=len, reverse=True):
        if path[0] in unforked:
            for step in pairwise(path):
                kept += [] if frozenset(step) in inked else [step]
                inked.add(frozenset(step))
        elif not inked.issuperset(_steps(path)):
            kept.append(path)
            inked.update(_steps(path))
    return kept


def _forks(paths: list[_Path]) -> set[_Spot]:
    """Where a line ends on another, or runs along it. Lines that only cross have no fork."""
    passes = Counter(spot for path in paths for spot in set(path))
    tips = {spot for path in paths if path[0] != path[-1] for spot in (path[0], path[-1])}
    steps = Counter(step for path in paths for step in _steps(path))
    shared = {spot for step, count in steps.items() if count > 1 for spot in step}
    return shared | {spot for spot in tips if passes[spot] > 1}


def end_to_end(paths: list[tuple[Node, ...]], stops: set[Node]) -> list[tuple[Node, ...]]:
    """Strokes of which just two meet, tip to tip, are one line."""
    stops = stops | {cell for path in paths for cell in path[1:-1]}
    meeting: dict[Node, list[int]] = defaultdict(list)
    for number, path in enumerate(paths):
        meeting[path[0]].append(number)
        meeting[path[-1]].append(number)
    joints = {c: pair for c, pair in meeting.items() if len(pair) == 2 and c not in stops}
    joined, done = [], set()
    for number, path in enumerate(paths):
        if number in done:
            continue
        done.add(number)
        cells = list(path)
        for _ in range(2):
            while (other := next(iter({*joints.get(cells[-1], ())} - done), None)) is not None:
                done.add(other)
                onward = paths[other] if paths[other][0] == cells[-1] else paths[other][::-1]
                cells += onward[1:]
            cells.reverse()
        joined.append(tuple(cells))
    return joined
