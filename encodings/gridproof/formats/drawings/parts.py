"""The parts of a picture, as every importer gives them. Lengths are in cells."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from gridproof.board import Cell
from gridproof.formats.drawings.colours import colour_word, opacity
from gridproof.formats.drawings.places import Point
from gridproof.puzzle.unread import Unread

Cells = tuple[Cell, ...]
Form = Literal["circle", "square", "text"]


class Ink(NamedTuple):
    """What tells apart two drawings of one form."""

    colour: str = ""
    width: float = 0
    name: str = ""
    """What the setter called it, in an editor that has names."""

    @property
    def word(self) -> str:
        """Its colour in everyday words."""
        return colour_word(self.colour)

    @property
    def is_solid_grey(self) -> bool:
        """Whether it is a grey such as editors draw in, which setters paint over."""
        return self.word == "grey" and opacity(self.colour) == 1

    def unless_black(self) -> "Ink":
        """The ink of a text, a cage or a small arrow, whose look names no colour if it is black."""
        return Ink(name=self.name) if self.word in ("black", "") else self


class Polyline(NamedTuple):
    """A stroke through some points, perhaps with an arrow's head at the last."""

    points: tuple[Point, ...]
    ink: Ink
    has_head: bool = False
    style: Literal["plain", "dashed", "filled"] = "plain"
    layer: int = 0
    """A line in a higher layer is painted later, wherever it stands in the picture."""


def in_painted_order(lines: list[Polyline]) -> list[Polyline]:
    """The lines from the lowest to the topmost."""
    return sorted(lines, key=lambda line: line.layer)


class Figure(NamedTuple):
    """A circle, a square or a text. A width unlike its height makes a pill or a bar."""

    form: Form
    centre: Point
    width: float = 0
    height: float = 0
    fill: str = ""
    """For a text, the colour of its letters."""
    border: str = ""
    text: str = ""
    angle: float = 0
    name: str = ""


class Area(NamedTuple):
    """Some cells that have a cage round them, or that are shaded."""

    form: Literal["cage", "shading"]
    cells: Cells
    ink: Ink
    label: str = ""


@dataclass
class Picture:
    """Parts in the order in which they are painted."""

    lines: list[Polyline] = field(default_factory=list)
    symbols: list[Figure] = field(default_factory=list)
    areas: list[Area] = field(default_factory=list)


class Seen(NamedTuple):
    """A clue as a person sees it. Its look lacks the colour until all inks are known."""

    clue: Unread
    ink: Ink = Ink()
