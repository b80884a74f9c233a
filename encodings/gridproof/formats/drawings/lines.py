"""Strokes, joined to each other and to the bulbs, circles and diamonds at their ends."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from gridproof.board import Board, Cell, rectangle
from gridproof.errors import PuzzleError
from gridproof.formats.drawings.colours import colour_word, opacity
from gridproof.formats.drawings.middle_dots import with_middle_dots
from gridproof.formats.drawings.parts import Cells, Figure, Ink, Polyline, Seen
from gridproof.formats.drawings.places import cell_under, cells_along, cells_at, off_centre
from gridproof.formats.drawings.strokes import Trace, end_to_end, plain_lines
from gridproof.formats.drawings.symbols import is_diamond, is_hollow
from gridproof.limits import MAX_SPELT_OUT
from gridproof.puzzle.look import Look
from gridproof.puzzle.unread import Unread

_LEAST_END, _LEAST_BULB = 0.45, 0.4


def join_lines(
    board: Board, lines: Iterable[Polyline], symbols: list[Figure]
) -> tuple[list[Seen], list[Figure]]:
    """The clues that the lines make, and the symbols that are part of none."""
    seen, ends = [], _Ends(symbols)
    arrows: dict[Ink, list[Cells]] = defaultdict(list)
    headless: dict[Ink, list[Trace]] = defaultdict(list)
    for line in dict.fromkeys(lines):
        cells = tuple(cells_along(board, line.points))
        if form := _other_form(board, line, cells):
            seen.append(Seen(Unread(form, cells), line.ink))
        elif line.has_head:
            arrows[line.ink].append(cells)
        else:
            headless[line.ink].append(Trace(cells, line.points))
    for ink in arrows.keys() & headless.keys():  # A line along an arrow in its ink cannot be seen.
        shafts = set(arrows[ink])
        headless[ink] = [trace for trace in headless[ink] if trace.cells not in shafts]
    for ink, paths in arrows.items():
        seen += [Seen(clue, ink) for clue in _arrows(paths, ends)]
    for ink, traces in _repainted(headless, ends).items():
        seen += [Seen(clue, ink) for clue in _lines(board, traces, ink, ends)]
    return with_middle_dots(seen, [symbol for symbol in symbols if symbol not in ends.used])


def _other_form(board: Board, line: Polyline, cells: Cells) -> Look | None:
    """None for a line that runs from the middle of one cell through those of others."""
    points = line.points
    is_within = [len(cells_at(board, point)) == 1 for point in points]
    if len(cells) > 1 and is_within[0] and is_within[-1] and line.style != "filled":
        corners = (point for point, within in zip(points[1:-1], is_within[1:]) if within)
        if all(off_centre(point) < 0.35 for point in corners):
            return None
    if line.has_head:
        return Look("small arrow")
    tips = sorted((round(y, 1), round(x, 1)) for y, x in (points[0], points[-1]))
    side = board.width
    if tips in ([(0, 0), (side, side)], [(0, side), (side, 0)]) and len(cells) == side:
        return Look("diagonal line")
    return Look("stroke") if any(is_within) else Look("line", "along edges")


class _Ends:
    """The symbols that a line might end in, by cell."""

    def __init__(self, symbols: Iterable[Figure]) -> None:
        self.used: set[Figure] = set()
        self.rings: dict[Cell, Figure] = {}
        self.diamonds: dict[Cell, Figure] = {}
        self.pills: dict[Cell, tuple[Figure, Cells]] = {}
        self.discs: dict[tuple[str, float], dict[Cell, Figure]] = defaultdict(dict)
        self.occupied: set[Cell] = set()
        for symbol in symbols:
            if symbol.form != "text" and off_centre(symbol.centre) < 0.25:
                self.occupied.add(cell_under(symbol.centre))
            least = _LEAST_END if is_hollow(symbol) or is_diamond(symbol) else _LEAST_BULB
            if symbol.text or not least < symbol.height < 9 or not least < symbol.width < 9:
                continue
            cells = _covered(symbol)
            if len(cells) == 1 and is_diamond(symbol):
                self.diamonds[cells[0]] = symbol
            elif symbol.form == "circle" and is_hollow(symbol) and cells:
                self.pills |= dict.fromkeys(cells, (symbol, cells))
                self.rings |= dict.fromkeys(cells if len(cells) == 1 else (), symbol)
            elif symbol.form == "circle" and len(cells) == 1:
                self.discs[_paint(symbol.fill), symbol.width][cells[0]] = symbol


def _paint(colour: str) -> str:
    """Its word. An odd cell is often a clear grey disc that is just as large as a solid bulb."""
    word = colour_word(colour)
    return "clear grey" if word == "grey" and opacity(colour) < 0.75 else word


def _covered(symbol: Figure) -> Cells:
    """The cells of a symbol that lies squarely on one, or on several in a row."""
    (y, x), down, right = symbol.centre, symbol.height - symbol.width, symbol.width - symbol.height
    down, right = max(down, 0) / 2, max(right, 0) / 2
    first, last = (y - down, x - right), (y + down, x + right)
    if (symbol.angle % 90 and down + right) or max(off_centre(first), off_centre(last)) > 0.25:
        return ()
    return rectangle(cell_under(first), cell_under(last))


def _repainted(groups: dict[Ink, list[Trace]], ends: _Ends) -> dict[Ink, list[Trace]]:
    """Setters trace an editor's grey lines in a colour of their own. A person sees one line."""
    steps = {
        ink: {frozenset(step) for trace in traces for step in pairwise(trace.cells)}
        for ink, traces in groups.items()
    }
    bulbs = {cell for (_, width), discs in ends.discs.items() if width > 0.75 for cell in discs}
    first_with: dict[frozenset[frozenset[Cell]], Ink] = {}
    for ink, traced in steps.items():
        under = first_with.setdefault(frozenset(traced), ink)
        is_covered = under != ink and under in groups and under.is_solid_grey
        if is_covered and bulbs.isdisjoint(trace.cells[0] for trace in groups[under]):
            groups[ink] = min(groups.pop(under), groups[ink], key=len)
    inked = set().union(*(steps[ink] for ink in groups if ink.word != "grey"))
    return {
        ink: traces
        for ink, traces in groups.items()
        if not ink.is_solid_grey
        or not steps[ink] <= inked
        or not bulbs.isdisjoint(trace.cells[0] for trace in traces)
    }


def _arrows(paths: list[Cells], ends: _Ends) -> Iterator[Unread]:
    rooted, loose = _grown([path for path in paths if path[0] in ends.pills], paths, either=False)
    for path in rooted:
        symbol, head = ends.pills[path[0]]
        ends.used.add(symbol)
        start = next((k for k, cell in enumerate(path) if cell not in head), len(path))
        look = Look("arrow", "from a pill" if head[1:] else "from a circle")
        yield Unread(look, head + path[start:], head=len(head))
    yield from (Unread(Look("arrow"), path) for path in loose)


def _lines(board: Board, traces: list[Trace], ink: Ink, ends: _Ends) -> Iterator[Unread]:
    paths = [trace.cells for trace in traces]
    if (thermometers := _from_bulbs(paths, ink, ends)) is not None:
        yield from (Unread(Look("line", "with a bulb"), path) for path in thermometers)
        return
    for name, symbols in (("circle", ends.rings), ("diamond", ends.diamonds)):
        joined = _cut_at_beads(end_to_end(paths, set(symbols)), symbols, ends.used)
        tips = [{symbols.get(path[0]), symbols.get(path[-1])} for path in joined]
        if all(None not in pair for pair in tips):
            yield from (Unread(Look("line", f"between {name}s"), path) for path in joined)
        elif all(len(pair - ends.used) == 2 and None in pair for pair in tips):
            turned = (path if path[0] in symbols else path[::-1] for path in joined)
            yield from (Unread(Look("line", f"from a {name}"), path) for path in turned)
        else:
            continue
        ends.used.update(symbol for pair in tips for symbol in pair if symbol)
        return
    yield from plain_lines(board, traces, ink, ends.occupied)


def _cut_at_beads(
    paths: list[Cells], symbols: dict[Cell, Figure], used: set[Figure]
) -> list[Cells]:
    """One stroke through a row of circles shows a line between each and the next.

    It is cut only if the circles are all alike, and one of them would else belong to no line.
    """
    tips = {cell for path in paths for cell in (path[0], path[-1])}
    beads = {symbols[cell] for path in paths for cell in path[1:-1] if cell in symbols}
    at_tips = {symbols[cell] for cell in tips if cell in symbols}
    are_alike = len({symbol._replace(centre=(0, 0)) for symbol in beads | at_tips}) == 1
    if not (are_alike and tips <= symbols.keys() and beads - at_tips and beads.isdisjoint(used)):
        return paths
    return [
        path[start : end + 1]
        for path in paths
        for start, end in pairwise(k for k, cell in enumerate(path) if cell in symbols)
    ]


def _from_bulbs(paths: list[Cells], ink: Ink, ends: _Ends) -> list[Cells] | None:
    """Each line from its bulb. A disc is a bulb only if all like it, and all these lines, agree.

    Otherwise it is some other clue, such as an odd cell, on which a line happens to end.
    """
    on_lines, within = set(chain(*paths)), {cell for path in paths for cell in path[1:-1]}
    for (colour, width), discs in sorted(ends.discs.items(), key=lambda item: -item[0][1]):
        if colour != _paint(ink.colour) or width <= ink.width or discs.keys() - on_lines:
            continue
        # A small disc part of the way along is a mark on the line, such as a zipper's middle.
        if width <= _LEAST_END and (width < 2 * ink.width or not within.isdisjoint(discs)):
            continue
        roots, others = [], []
        for path in paths:
            bulbs = [k for k, cell in enumerate(path) if cell in discs]
            if bulbs[:1] == [0] or len(bulbs) == 1:
                halves = [path] if bulbs[0] == 0 else [path[bulbs[0] :: -1], path[bulbs[0] :]]
                roots += [half for half in halves if half[1:]]
            else:
                others.append(path)
        rooted, loose = _grown(roots, roots + others, either=True)
        if not loose and discs.keys() == {path[0] for path in rooted}:
            ends.used.update(discs.values())
            return rooted
    return None


def _grown(roots: list[Cells], paths: list[Cells], either: bool) -> tuple[list[Cells], list[Cells]]:
    """The roots and their branches, each from its root's start; and the paths that touch none."""
    rooted, known = list(roots), set(roots)
    branches: dict[Cell, list[tuple[Cells, Cells]]] = defaultdict(list)
    for path in paths:
        for way in [] if path in known else [path, path[::-1]] if either else [path]:
            branches[way[0]].append((path, way))
    continued, spelt_out = set(), 0
    for trunk in rooted:  # The list grows meanwhile.
        for k, cell in enumerate(trunk):
            for path, way in branches.pop(cell, ()):
                if path not in known:
                    known.add(path)
                    rooted.append(trunk[:k] + way)
                    continued |= {trunk} if k == len(trunk) - 1 else set()
                    if (spelt_out := spelt_out + k + len(way)) > MAX_SPELT_OUT:
                        raise PuzzleError(f"its lines branch past {MAX_SPELT_OUT:,} cells")
    return [p for p in rooted if p not in continued], [p for p in paths if p not in known]
