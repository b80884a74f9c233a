"""What one picture shows, before it is given a size."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import NamedTuple, TypeVar

from gridproof.board import Cell, Regions
from gridproof.puzzle.puzzle import Puzzle
from gridproof.puzzle.rule import Marker, Rule
from gridproof.puzzle.shapes import Badge, Cage, Dot, Label, Shape, Stroke
from gridproof.puzzle.solution import Solution
from gridproof.render.canvas import is_narrow
from gridproof.render.prose import printable

Kind = TypeVar("Kind", bound=Shape)


class Drawn(NamedTuple):
    rule: Rule
    shape: Shape


@dataclass(frozen=True)
class Scene:
    """A puzzle, perhaps with a solution and the cells in which that differs from another."""

    puzzle: Puzzle
    solution: Solution | None = None
    different: frozenset[Cell] = frozenset()
    letters: Mapping[str, str] = field(default_factory=dict)
    pencil: Mapping[Cell, Sequence[str]] = field(default_factory=dict)
    """For each cell, its possible digits and the letters of its possible marks, as two strings."""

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

    @property
    def outlined_cages(self) -> list[tuple[Rule, Cage]]:
        """None round a solution, where dashed outlines would hide the digits."""
        return [] if self.solution else self.shapes(Cage)

    def shapes(self, kind: type[Kind]) -> list[tuple[Rule, Kind]]:
        drawn = self.clues + self.additions
        return [(rule, shape) for rule, shape in drawn if isinstance(shape, kind)]

    @property
    def regions(self) -> Regions:
        return (self.solution and self.solution.regions) or self.puzzle.regions

    @cached_property
    def region_of(self) -> dict[Cell, int]:
        return {cell: number for number, region in enumerate(self.regions) for cell in region}

    @property
    def prey(self) -> Mapping[Cell, Cell]:
        return self.solution.prey if self.solution else {}

    def marks(self, cell: Cell) -> list[str]:
        marks = self.solution.marks if self.solution else {}
        return [mark for mark, cells in marks.items() if cell in cells]

    def lettered_marks(self, cell: Cell) -> list[str]:
        """The cell's marks, less the one for which a badge stands."""
        marks = self.marks(cell)
        for rule, shape in self.additions if marks else ():
            if isinstance(shape, Badge) and shape.cell == cell:
                marks = [mark for mark in marks if isinstance(rule, Marker) and mark != rule.mark]
        return marks


def solved_scenes(puzzle: Puzzle, solutions: Sequence[Solution]) -> list[Scene]:
    plain = [Scene(puzzle, solution) for solution in solutions]
    different = frozenset(
        cell for cell in puzzle.board.cells if len({_state(scene, cell) for scene in plain}) > 1
    )
    letters = mark_letters(sorted({mark for solution in solutions for mark in solution.marks}))
    return [Scene(puzzle, solution, different, letters) for solution in solutions]


def _state(scene: Scene, cell: Cell) -> object:
    assert scene.solution
    regions = scene.region_of
    neighbours = scene.puzzle.board.neighbours(cell)
    joined = tuple(regions.get(other) == regions.get(cell) for other in neighbours)
    marks = frozenset(scene.marks(cell))
    return scene.solution.digits.get(cell), marks, scene.prey.get(cell), joined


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


def _harmless(rule: Rule, shape: Shape) -> Drawn:
    if isinstance(shape, Cage):
        shape = shape._replace(label=printable(shape.label))
    elif isinstance(shape, Dot | Badge | Label):
        shape = shape._replace(text=printable(shape.text))
    return Drawn(rule, shape)
