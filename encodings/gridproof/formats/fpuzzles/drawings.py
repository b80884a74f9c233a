"""The drawings of f-puzzles that depict no constraint, as parts of a picture."""

from collections.abc import Sequence

from gridproof.board import Cell
from gridproof.formats.importing.draft import Draft
from gridproof.formats.importing.json_node import Node
from gridproof.formats.sketches import coloured


def add_drawing(draft: Draft, kind: str, entry: Node, cells: Sequence[Cell]) -> None:
    """`kind` is the drawing's key: line, cage, circle, rectangle or text."""
    draft.cannot_read(coloured(entry.at("outlineC").text(), kind), cells)


def add_shading(draft: Draft, colour: str, cells: Sequence[Cell]) -> None:
    draft.cannot_read(coloured(colour, "shading"), cells)
