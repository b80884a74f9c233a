"""A part of a rule, with what its sentences need to know of it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gridproof.board import Cell, Corner
from gridproof.logic import Bool
from gridproof.puzzle.labels import Label


class Addition(NamedTuple):
    """That some cells add up to a known total."""

    cells: Sequence[Cell]
    total: int
    reads_values: bool
    are_distinct: bool
    is_all: bool
    """Whether the part says nothing else."""


class Junction(NamedTuple):
    """A place on a route, and the places to which the route might step from there."""

    place: Cell | Corner
    near: Sequence[Cell | Corner]
    may_end: bool
    must: str = ""
    """Whether the route has to "start" or to "end" here."""


class Part(NamedTuple):
    """Some of a rule. A rule holds if all its parts do."""

    formula: Bool
    labels: Sequence[Label] = ()
    """What it is about, from the outermost `all(...)` inwards."""
    is_whole: bool = False
    addition: Addition | None = None
    junction: Junction | None = None
    wall: tuple[Cell, ...] = ()
    """A step that a route may not take."""

    @property
    def about(self) -> Mapping[str, object]:
        """All that its labels name."""
        return {name: value for label in self.labels for name, value in label.about.items()}
