"""From the parts of a picture to the clues that a person sees, each named by its look."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import dist

from gridproof.board import Board, Cell, Direction
from gridproof.errors import quoted
from gridproof.formats.drawings.arrowheads import with_heads
from gridproof.formats.drawings.colours import lightness
from gridproof.formats.drawings.grid_lines import without_grid_lines
from gridproof.formats.drawings.lines import join_lines
from gridproof.formats.drawings.outlines import without_outlines
from gridproof.formats.drawings.parts import Cells, Figure, Ink, Picture, Polyline, Seen
from gridproof.formats.drawings.places import Point, cell_under, centre_of, heading, off_centre
from gridproof.formats.drawings.symbols import (
    inequality,
    is_number,
    labelled,
    name_symbol,
    with_downward_signs,
    with_their_texts,
)
from gridproof.logic.plain_graphs import pieces_of
from gridproof.puzzle.look import Look
from gridproof.puzzle.unread import Unread


def clues_in(
    picture: Picture,
    board: Board,
    bare_cages: Iterable[Cells] = (),
    regions: Mapping[Cell, object] | None = None,
) -> list[Unread]:
    """The clues that the picture shows, each with its look.

    `bare_cages` were read as rules without a number, which a text may yet give them.
    `regions` has a label for each cell of the regions that the link states.
    """
    joining = _Joining(picture, board, regions or {})
    joining.chevrons()
    joining.outside_arrows()
    joining.cages(bare_cages)
    joining.shadings()
    lines, symbols = join_lines(board, joining.lines, joining.symbols)
    return _with_inks([*lines, *joining.seen, *(name_symbol(board, each) for each in symbols)])


class _Joining:
    """Each method takes the parts that it can join, and leaves the rest."""

    def __init__(self, picture: Picture, board: Board, regions: Mapping[Cell, object]) -> None:
        self.board = board
        self.seen: list[Seen] = []
        lines = [line for line in picture.lines if line.points]
        self.lines = with_heads(without_outlines(board, without_grid_lines(board, regions, lines)))
        self.areas = [area for area in picture.areas if area.form == "cage"]
        self.shaded: dict[Ink, set[Cell]] = defaultdict(set)
        for area in picture.areas:
            if area.form == "shading":
                self.shaded[area.ink].update(area.cells)
        self.symbols: list[Figure] = []
        for symbol in picture.symbols:
            if _fills_a_cell(symbol) and cell_under(symbol.centre) in board:
                self.shaded[Ink(symbol.fill, name=symbol.name)].add(cell_under(symbol.centre))
            elif symbol.text or symbol.form != "text":
                self.symbols.append(symbol._replace(text=" ".join(symbol.text.split())))
        self.symbols = with_downward_signs(board, with_their_texts(self.symbols))

    def chevrons(self) -> None:
        """A small V is an arrow's head, a sign between two cells, or a shaded cell's mark."""
        tips = {_rounded(line.points[-1]): k for k, line in enumerate(self.lines)}
        ink_at = {cell: ink for ink, cells in self.shaded.items() for cell in cells}
        marks: dict[Cell, set[bool]] = defaultdict(set)
        taken = set()
        for number, line in enumerate(self.lines):
            if len(line.points) != 3 or line.has_head or dist(*line.points[::2]) > 0.6:
                continue
            one, tip, other = line.points
            if not 0 < dist(one, tip) < 0.5 or abs(dist(one, tip) - dist(other, tip)) > 0.03:
                continue
            back = ((one[0] + other[0]) / 2, (one[1] + other[1]) / 2)
            cell, step = cell_under(back), heading(back, tip)
            if tips.get(_rounded(tip), number) != number:
                shaft = tips[_rounded(tip)]
                self.lines[shaft] = self.lines[shaft]._replace(has_head=True)
            elif cell_under(tip) == cell and cell in ink_at:
                marks[cell].add(dist(tip, centre_of([cell])) > dist(back, centre_of([cell])))
            elif cell in self.board and cell_under(tip) in self.board.neighbours(cell):
                if cell.moved(*step) != cell_under(tip):
                    continue
                self.seen.append(Seen(inequality(cell, cell_under(tip))))
            else:
                continue
            taken.add(number)
        self.lines = [line for number, line in enumerate(self.lines) if number not in taken]
        self._marked_cells(marks, ink_at)

    def _marked_cells(self, marks: dict[Cell, set[bool]], ink_at: dict[Cell, Ink]) -> None:
        groups: dict[tuple[Ink, str], set[Cell]] = defaultdict(set)
        for cell, outward in marks.items():
            way = "mixed" if len(outward) > 1 else "outward" if True in outward else "inward"
            groups[ink_at[cell], way].add(cell)
        for (ink, way), cells in groups.items():
            # A cell amid its like has no edge on which to show an arrow.
            unmarked = self.shaded[ink] - marks.keys()
            among = cells | unmarked
            cells |= {cell for cell in unmarked if among.issuperset(self.board.neighbours(cell))}
            self.shaded[ink] -= cells
            look = Look("cell", f"with {way} arrows")
            self.seen += [Seen(Unread(look, piece), ink) for piece in self._pieces(cells)]

    def outside_arrows(self) -> None:
        """A short arrow outside the grid, and the number in the same square."""
        arrows: dict[Cell, list[Polyline]] = defaultdict(list)
        for line in self.lines:
            at, step = cell_under(line.points[0]), heading(line.points[0], line.points[-1])
            is_short = line.has_head and dist(line.points[0], line.points[-1]) < 1
            if is_short and all(step) and self.board.is_outside(at):
                arrows[at].append(line)
        texts: dict[Cell, list[Figure]] = defaultdict(list)
        for symbol in self.symbols:
            if symbol.form == "text" and cell_under(symbol.centre) in arrows:
                texts[cell_under(symbol.centre)].append(symbol)
        taken: set[Polyline | Figure] = set()
        for at, lines in arrows.items():
            if len(lines) > 2 or len(texts[at]) > 2:
                continue
            nearest = [
                min(texts[at], key=lambda text: dist(text.centre, line.points[0]), default=None)
                for line in lines
            ]
            if texts[at] and not len(set(nearest)) == len(lines) == len(texts[at]):
                continue
            for line, text in zip(lines, nearest):
                label = text.text if text else ""
                look = Look("number" if is_number(label) else "text", "with a diagonal arrow")
                if not text:
                    look = Look("diagonal arrow", place="outside")
                direction = Direction(heading(line.points[0], line.points[-1]))
                clue = Unread(look, (at,), label, direction)
                self.seen.append(Seen(clue, line.ink.unless_black()))
                taken |= {line, text} if text else {line}
        self.lines = [line for line in self.lines if line not in taken]
        self.symbols = [symbol for symbol in self.symbols if symbol not in taken]

    def cages(self, bare_cages: Iterable[Cells]) -> None:
        """A text in the top left corner of a cage's first cell is its label."""
        in_corners = {
            cell_under(symbol.centre): symbol
            for symbol in self.symbols
            if symbol.form == "text" and all(0.05 < x % 1 < 0.4 for x in symbol.centre)
        }
        taken = set()
        for area in self.areas:
            label = area.label
            if not label and area.cells and (text := in_corners.pop(min(area.cells), None)):
                taken.add(text)
                label = text.text
            clue = Unread(labelled("cage", label), area.cells, label)
            self.seen.append(Seen(clue, area.ink.unless_black()))
        for cells in bare_cages:
            if (text := in_corners.pop(min(cells), None)) and is_number(text.text):
                taken.add(text)
                self.seen.append(Seen(Unread(Look("number", place="in a cage"), cells, text.text)))
        self.symbols = [symbol for symbol in self.symbols if symbol not in taken]

    def shadings(self) -> None:
        """Grey that another colour covers wholly cannot be seen."""
        inks = [ink for ink in self.shaded if ink.word != "grey"]
        covered = {cell for ink in inks for cell in self.shaded[ink]}
        for ink, cells in self.shaded.items():
            if not (ink.is_solid_grey and cells <= covered):
                self.seen += [
                    Seen(Unread(Look("shading"), piece), ink) for piece in self._pieces(cells)
                ]

    def _pieces(self, cells: set[Cell]) -> Iterator[Cells]:
        edges = ((cell, other) for cell in cells for other in self.board.neighbours(cell))
        return map(tuple, pieces_of(sorted(cells), edges))


def _fills_a_cell(symbol: Figure) -> bool:
    is_square = symbol.form == "square" and symbol.width == symbol.height == 1
    return is_square and not (symbol.text or symbol.angle % 90) and off_centre(symbol.centre) < 0.05


def _rounded(point: Point) -> Point:
    return round(point[0], 1), round(point[1], 1)


def _with_inks(seen: Sequence[Seen]) -> list[Unread]:
    """Two inks that share a word must not share a look, or they could not be named apart."""
    inked = [(clue.look._replace(colour=ink.word), _evened(ink)) for clue, ink in seen]
    alike: dict[tuple[Look, str], list[Ink]] = defaultdict(list)
    for look, ink in dict.fromkeys(inked):
        alike[look, ink.name].append(ink)
    looks = {}
    for (look, name), inks in alike.items():
        for ink, told in zip(inks, _told_apart(look, inks)):
            note = f"{told.note} ({quoted(name)})".strip() if name else told.note
            looks[look, ink] = told._replace(note=note)
    return [clue._replace(look=looks[key]) for (clue, _), key in zip(seen, inked)]


def _evened(ink: Ink) -> Ink:
    colour = ink.word if ink.word in ("black", "white") else ink.colour.strip().lower()
    return Ink(colour, round(ink.width, 2), ink.name)


def _told_apart(look: Look, inks: list[Ink]) -> list[Look]:
    """A look for each ink."""
    if len(inks) == 1:
        return [look]
    for measure, words in (
        ([lightness(ink.colour) for ink in inks], ("dark", "light")),
        ([ink.width for ink in inks], ("thin", "thick")),
    ):
        if len(inks) == 2 and measure[0] != measure[1]:
            return [look._replace(shade=words[each == max(measure)]) for each in measure]
    return [look._replace(note=f"(kind {number})") for number in range(1, len(inks) + 1)]
