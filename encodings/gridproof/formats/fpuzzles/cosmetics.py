"""A rule's shapes as f-puzzles drawings."""

import re
from collections.abc import Iterable, Iterator
from math import atan2, degrees
from typing import Any

from gridproof.board import Cell
from gridproof.puzzle.shapes import Badge, Cage, Dot, Label, Shape, Stroke, Wall

Item = tuple[str, Any]
"""A top-level key, and an entry for the list under it, or True for a flag."""

_BLACK, _WHITE = "#000000", "#FFFFFF"
_INKS = {
    "grey": "#B0B0B0",
    "green": "#67F067",
    "purple": "#C060F0",
    "blue": "#2ECBFF",
    "orange": "#FF9A00",
    "yellow": "#E0D040",
    "red": "#F06060",
    "teal": "#33BBBB",
    "pink": "#FFA0C8",
}
_ARROWS = "↖↑↗← →↙↓↘"


def cell_name(cell: Cell) -> str:
    return f"R{cell.row}C{cell.column}"


def cell_names(cells: Iterable[Cell]) -> list[str]:
    return [cell_name(cell) for cell in cells]


def inert(text: str) -> str:
    """Text with no tag or entity in it.

    SudokuPad reads text as HTML and f-puzzles does not, so an escape would show on one of them.
    A full-width look-alike reads the same on both.
    """
    return re.sub("&(?=[#A-Za-z])", "＆", text).replace("<", "＜").replace(">", "＞")


def cosmetics(shape: Shape) -> Iterator[Item]:
    if isinstance(shape, Stroke):
        yield from _stroke(shape)
    elif isinstance(shape, Cage):
        # SudokuPad takes a cage labelled "name: value" for one of its settings.
        label = inert(shape.label).replace(":", "：")
        keys = {"cells": cell_names(shape.cells), "outlineC": _BLACK, "fontC": _BLACK}
        yield "cage", {**keys, "value": label}
    elif isinstance(shape, Dot):
        if shape.fill == "none":
            yield text(shape.cells, shape.text, 0.4)
        else:
            fill = _BLACK if shape.fill == "black" else _WHITE
            width = 0.3 + 0.1 * min(len(shape.text), 4)
            yield _symbol(shape.fill == "diamond", shape.cells, width, fill, _BLACK, shape.text)
    elif isinstance(shape, Badge):
        yield text([shape.cell], shape.text, 0.4)
    elif isinstance(shape, Wall):
        first, second = shape.cells
        heading = 3 * (second.row - first.row) + second.column - first.column + 4
        bar = "┃" if first.row == second.row else "━" if first.column == second.column else "✕"
        yield text(
            shape.cells, _ARROWS[heading] if shape.is_door else bar, 0.5 if shape.is_door else 1
        )
    elif isinstance(shape, Label):
        down, right = shape.direction.value if shape.direction else (0, 0)
        yield text([shape.at], shape.text + _ARROWS[3 * down + right + 4].strip(), 0.6)


def text(cells: Iterable[Cell], words: str, size: float, **more: object) -> Item:
    keys = {"cells": cell_names(cells), "value": inert(words), "fontC": _BLACK, "size": size}
    return "text", {**keys, **more}


def _stroke(stroke: Stroke) -> Iterator[Item]:
    ink = _INKS[stroke.colour]
    cells = stroke.cells + stroke.cells[:1] if stroke.loop else stroke.cells
    width = 0.1 if stroke.end == "arrow" else 0.25
    yield "line", {"lines": [cell_names(cells)], "outlineC": ink, "width": width}
    for end, spot in ((stroke.start, cells[:1]), (stroke.end, cells[-1:])):
        if end == "arrow" and len(cells) > 1:
            slope = atan2(cells[-1].row - cells[-2].row, cells[-1].column - cells[-2].column)
            yield text(spot, "➤", 0.6, fontC=ink, angle=round(degrees(slope)))
        elif end in ("bulb", "circle", "diamond"):
            # See-through, so that the symbol hides no digit.
            fill = ink + "80" if end == "bulb" else _WHITE + "00"
            yield _symbol(end == "diamond", spot, 0.6 if end == "diamond" else 0.8, fill, ink)


def _symbol(
    is_diamond: bool, cells: Iterable[Cell], width: float, fill: str, ink: str, words: str = ""
) -> Item:
    keys = {
        "cells": cell_names(cells),
        "baseC": fill,
        "outlineC": ink,
        "fontC": _WHITE if fill == _BLACK else _BLACK,
        "width": round(width, 2),
        "height": round(width, 2),
        "value": inert(words),
    }
    return ("rectangle", {**keys, "angle": 45}) if is_diamond else ("circle", keys)
