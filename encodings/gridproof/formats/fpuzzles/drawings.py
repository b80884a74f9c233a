"""The drawings of f-puzzles that depict no constraint, as parts of a picture."""

from collections.abc import Sequence

from gridproof.board import Cell
from gridproof.formats.drawings.colours import opacity
from gridproof.formats.drawings.parts import Area, Figure, Form, Ink, Polyline
from gridproof.formats.drawings.places import centre_of, measure
from gridproof.formats.foreign_json import JsonNode
from gridproof.formats.imports.draft import Draft

_FORMS: dict[str, Form] = {"circle": "circle", "rectangle": "square", "text": "text"}


def add_drawing(draft: Draft, kind: str, entry: JsonNode, cells: Sequence[Cell]) -> None:
    """`kind` is the drawing's key: line, cage, circle, rectangle or text."""
    outline, text, tag = (_text(entry, key) for key in ("outlineC", "value", "fromConstraint"))
    width, picture = measure(entry.at("width").value), draft.picture
    if not cells:  # It has no place, so that not even its label is drawn.
        return
    if kind == "cage":
        if text or opacity(outline):
            picture.areas.append(Area("cage", tuple(cells), Ink(outline, name=tag), text))
    elif kind == "line":
        points = tuple(centre_of([cell]) for cell in cells)
        if opacity(outline):
            picture.lines.append(Polyline(points, Ink(outline, width / 2, tag)))
        if text:
            draft.cannot_read("label of a line", cells, text)
    else:
        fill = _text(entry, "fontC" if kind == "text" else "baseC")
        height, angle = (measure(entry.at(key).value) for key in ("height", "angle"))
        symbol = Figure(_FORMS[kind], centre_of(cells), width, height, fill, outline, text, angle)
        if text or opacity(fill) or opacity(outline):
            picture.symbols.append(symbol._replace(name=tag))


def add_shading(draft: Draft, colour: str, cells: Sequence[Cell]) -> None:
    """Add cells of one colour to the draft's picture."""
    draft.picture.areas.append(Area("shading", tuple(cells), Ink(colour)))


def _text(entry: JsonNode, key: str) -> str:
    field = entry.at(key)
    return "" if field.value is False or field.value in ([], {}) else field.text().strip()
