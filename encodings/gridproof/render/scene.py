"""What one picture shows, before it is given a size."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import NamedTuple, TypeVar, get_args

from gridproof.board import Cell, Corner, Regions
from gridproof.puzzle.layers import Layer, differing
from gridproof.puzzle.marks import Marks, mark_id
from gridproof.puzzle.puzzle import Puzzle
from gridproof.puzzle.rule import Marker, Rule
from gridproof.puzzle.shapes import (
    Badge,
    Cage,
    Colour,
    Dot,
    Fill,
    Label,
    Outlines,
    Shape,
    Stroke,
    Track,
)
from gridproof.puzzle.solution import Solution
from gridproof.render.canvas import is_narrow
from gridproof.render.prose import printable

Kind = TypeVar("Kind", bound=Shape)
Source = Rule | Layer


class Drawn(NamedTuple):
    source: Source
    shape: Shape


def name(source: Source) -> str:
    if isinstance(source, Layer):
        return source.name
    return getattr(source, "type", type(source).__name__)


@dataclass(frozen=True)
class Scene:
    """A puzzle, perhaps with a solution and the cells in which that differs from another."""

    puzzle: Puzzle
    solution: Solution | None = None
    different: frozenset[Cell] = frozenset()
    letters: Mapping[str, str] = field(default_factory=dict)
    pencil: Mapping[Cell, Sequence[str]] = field(default_factory=dict)
    """For each cell, its possible digits and the letters of its possible marks, as two strings."""
    peers: Sequence["Scene"] = ()
    """All the scenes of the picture, in each of which a layer must look the same."""

    @cached_property
    def clues(self) -> list[Drawn]:
        rules = self.puzzle.rules
        return [_harmless(rule, shape) for rule in rules for shape in rule.draw(self.puzzle)]

    @cached_property
    def additions(self) -> list[Drawn]:
        """What rules add to the solution, less paths and rays, which would bury the digits."""
        if self.solution is None:
            return []
        return [
            _harmless(rule, shape)
            for rule in self.puzzle.rules
            for shape in rule.draw_solved(self.puzzle, self.solution)
            if not isinstance(shape, Stroke)
        ]

    @cached_property
    def found(self) -> list[Drawn]:
        """What the layers draw. Numbers get their layer's letter, or would pass for digits."""
        if self.solution is None:
            return []
        layers = self.puzzle.layers.values()
        drawn = [_harmless(layer, shape) for layer in layers for shape in layer.draw(self.solution)]
        letters = mark_letters([*{name(by): 0 for by, shape in drawn if isinstance(shape, Badge)}])
        return [
            Drawn(by, shape._replace(text=letters[name(by)].lower() + shape.text))
            if isinstance(shape, Badge) and shape.text.lstrip("-").isdigit()
            else Drawn(by, shape)
            for by, shape in drawn
        ]

    @property
    def outlined_cages(self) -> list[tuple[Source, Cage]]:
        """None round a solution, where dashed outlines would hide the digits."""
        return [] if self.solution else self.shapes(Cage)

    def shapes(self, kind: type[Kind]) -> list[tuple[Source, Kind]]:
        drawn = self.clues + self.additions + self.found
        return [(source, shape) for source, shape in drawn if isinstance(shape, kind)]

    @cached_property
    def _fills(self) -> dict[Hashable, Colour]:
        """Each kind of fill keeps its own colour, unless an earlier one has that."""
        asked = {_look(*drawn): drawn[1].colour for drawn in self._everywhere(Fill)}
        spare = [colour for colour in get_args(Colour) if colour not in asked.values()]
        given: dict[Hashable, Colour] = {}
        for look, colour in asked.items():
            given[look] = spare.pop(0) if spare and colour in given.values() else colour
        return given

    @cached_property
    def _lines(self) -> list[Hashable]:
        tracks = sorted(self._everywhere(Track), key=lambda drawn: is_on_borders(drawn[1]))
        looks = [_look(*drawn) for drawn in tracks]
        return list(dict.fromkeys(looks + [_look(*drawn) for drawn in self._everywhere(Outlines)]))

    def _everywhere(self, kind: type[Kind]) -> list[tuple[Source, Kind]]:
        return [drawn for scene in self.peers or [self] for drawn in scene.shapes(kind)]

    def look(self, source: Source, shape: Fill | Track | Outlines) -> int:
        """Which of the picture's kinds of fill, or of its kinds of line, this is."""
        return [*(self._fills if isinstance(shape, Fill) else self._lines)].index(
            _look(source, shape)
        )

    def colour(self, source: Source, fill: Fill) -> Colour:
        return self._fills[_look(source, fill)]

    @property
    def has_several_fills(self) -> bool:
        return len(self._fills) > 1

    @property
    def has_tracks(self) -> bool:
        """Whether it has routes or outlines."""
        return bool(self._lines)

    @cached_property
    def has_tracks_through_cells(self) -> bool:
        return not all(is_on_borders(track) for _, track in self._everywhere(Track))

    def touch(self, a: Cell | Corner, b: Cell | Corner) -> bool:
        """Whether a step between them is no jump."""
        if isinstance(a, Cell) and isinstance(b, Cell) and self.puzzle.board.is_hex:
            return b in self.puzzle.board.neighbours(a)
        return type(a) is type(b) and max(abs(a.row - b.row), abs(a.column - b.column)) == 1

    @property
    def holes(self) -> list[Cell]:
        """Those that were cut out, and not the space between grids."""
        board = self.puzzle.board
        return [
            hole
            for hole in sorted(board.holes)
            if not board.grids
            or any(
                a.row <= hole.row <= b.row and a.column <= hole.column <= b.column
                for a, b in board.grids
            )
        ]

    @property
    def regions(self) -> Regions:
        return (self.solution and self.solution.regions) or self.puzzle.regions

    @cached_property
    def enclosures(self) -> dict[Cell, tuple[int, ...]]:
        """The regions and grids round each cell. A border runs wherever they change."""
        board = self.puzzle.board
        grids = [part.cells for part in board.parts if board.grids]
        around: dict[Cell, tuple[int, ...]] = {}
        for number, cells in enumerate([*self.regions, *grids]):
            around.update({cell: (*around.get(cell, ()), number) for cell in cells})
        return around

    def is_empty(self, cell: Cell) -> bool:
        return self.solution is not None and self.solution.digits.get(cell) == ()

    def worth(self, cell: Cell) -> int | None:
        """The cell's value, if its digit does not say it."""
        if self.solution is None:
            return None
        value = self.solution.values.get(cell)
        return None if (value,) == (self.solution.digits.get(cell) or (0,)) else value

    def is_filled(self, mark: str) -> bool:
        layer = self.puzzle.layers.get(mark_id(mark))
        return isinstance(layer, Marks) and layer.fill is not None

    def lettered_marks(self, cell: Cell) -> list[str]:
        """The cell's marks, less the one for which a badge stands."""
        placed = self.solution.marks if self.solution else {}
        marks = [mark for mark, cells in placed.items() if cell in cells and mark in self.letters]
        for rule, shape in self.additions if marks else ():
            if isinstance(shape, Badge) and shape.cell == cell:
                marks = [mark for mark in marks if isinstance(rule, Marker) and mark != rule.mark]
        return marks


def is_on_borders(track: Track) -> bool:
    return any(isinstance(place, Corner) for place in track.points)


def solved_scenes(puzzle: Puzzle, solutions: Sequence[Solution]) -> list[Scene]:
    plain = [Scene(puzzle, solution) for solution in solutions]
    places = {*puzzle.board.cells, *puzzle.board.extra_cells}
    different = frozenset(places.intersection(_differences(puzzle, solutions)))
    marks = {mark for solution in solutions for mark in solution.marks}
    layers = puzzle.layers.values()
    marks -= {layer.name for layer in layers if isinstance(layer, Marks) and not layer.is_lettered}
    letters = mark_letters(sorted(marks))
    return [Scene(puzzle, solution, different, letters, peers=plain) for solution in solutions]


def _differences(puzzle: Puzzle, solutions: Sequence[Solution]) -> Iterator[Cell]:
    # A mark that one solution lacks is drawn on no cell there, so it is compared as such.
    unmarked = {mark: frozenset[Cell]() for solution in solutions for mark in solution.marks}
    marked = [replace(solution, marks={**unmarked, **solution.marks}) for solution in solutions]
    for other in marked[1:]:
        for layer, keys in differing(puzzle, marked[0], other).items():
            yield from (cell for key in keys for cell in layer.cells_of(key))


def _look(source: Source, shape: Shape) -> Hashable:
    return name(source), shape.colour if isinstance(shape, Fill) else None


def mark_letters(marks: Sequence[str]) -> dict[str, str]:
    """For each mark its initial; failing that a later letter of its name, or any letter."""
    letters: dict[str, str] = {}
    for position in count():
        waiting = [mark for mark in marks if mark not in letters]
        if not waiting:
            break
        for mark in waiting:
            letter = mark.upper()[position:][:1] or chr(ord("A") + position - len(mark))
            if letter.isalpha() and is_narrow(letter) and letter not in letters.values():
                letters[mark] = letter
    return letters


def _harmless(source: Source, shape: Shape) -> Drawn:
    if isinstance(shape, Cage):
        shape = shape._replace(label=printable(shape.label))
    elif isinstance(shape, Dot | Badge | Label):
        shape = shape._replace(text=printable(shape.text))
    return Drawn(source, shape)
