"""The lines and shapes of a SudokuPad picture, as parts. They state no rule."""

import re
from collections.abc import Collection, Iterator

from gridproof.board import Board, Cell
from gridproof.formats.drawings.colours import colour_word, faded, is_paper, opacity
from gridproof.formats.drawings.parts import Area, Figure, Ink, Polyline
from gridproof.formats.drawings.places import (
    Point,
    cells_along,
    cells_at,
    main_diagonals,
    measure,
    reach,
)
from gridproof.formats.foreign_json import JsonNode
from gridproof.formats.imports.draft import Draft
from gridproof.formats.sudokupad.svg_paths import PATH_KEYS, PEN_KEYS, PIXELS_IN_CELL
from gridproof.limits import MAX_CELLS_IN_RULE, MAX_SPELT_OUT

_LAYERS = {"background": -2, "underlay": -1, "cages": 1, "cell-grids": 2, "overlay": 3}
_SHAPE_COLOURS = ("backgroundColor", "borderColor", "stroke", "fill")
_SHAPE_KEYS = (
    *(*_SHAPE_COLOURS, "center", "width", "height", "rounded", "angle", "opacity", "target"),
    *("thickness", "borderSize", "class", "role", "text", "fontSize", "color", "textColor"),
)


def note_drawings(
    data: JsonNode, board: Board, cages: Collection[frozenset[Cell]], draft: Draft
) -> None:
    """Add the link's lines and shapes to the draft's picture.

    `cages` are those that were read as rules; a drawing that only depicts one is passed over.
    """
    _note_lines(data, board, cages, draft)
    shading: dict[str, set[Cell]] = {}
    for shape in _shown_shapes(data):
        if shape.at("center").value is None:
            draft.cannot_read("shape without a place")
        elif len(cells := set(cells_at(board, _point(shape.at("center"))))) == 1 and _shades(shape):
            shading.setdefault(shape.at("backgroundColor").text(), set()).update(cells)
        else:
            draft.picture.symbols.append(_symbol(shape))
    for colour, shaded in shading.items():
        if shaded != {cell for cage in cages if cage <= shaded for cell in cage}:
            draft.picture.areas.append(Area("shading", tuple(shaded), Ink(colour)))


def _note_lines(
    data: JsonNode, board: Board, cages: Collection[frozenset[Cell]], draft: Draft
) -> None:
    diagonals = [cells.intersection(board.cells) for cells in main_diagonals(board).values()]
    drawn = 0
    for key in ("lines", "arrows"):
        for line in data.at(key).items():
            points = [_point(point) for point in line.at("wayPoints").items(MAX_CELLS_IN_RULE)]
            drawn += reach(board, points)
            if drawn > MAX_SPELT_OUT:
                raise line.error(f"the lines are longer than the limit of {MAX_SPELT_OUT:,} cells")
            cells = set(cells_along(board, points))
            corner_to_corner = len(points) == 2 and all(abs(x - round(x)) < 0.1 for x in points[0])
            stroke = _stroke(line, points, has_head=key == "arrows")
            is_pen = not line.unknown_keys((*PEN_KEYS, "wayPoints"))
            if is_pen and not (points and (opacity(stroke.ink.colour) or stroke.style == "filled")):
                continue
            # Any key but a pen's may hold an SVG path, which is drawn in place of the points.
            if not points or any(line.at(name).value for name in PATH_KEYS):
                draft.cannot_read("line without points")
            elif not (
                key == "lines" and corner_to_corner and cells in diagonals and cells in cages
            ):
                draft.picture.lines.append(stroke)


def _stroke(line: JsonNode, points: list[Point], has_head: bool) -> Polyline:
    ink = Ink(_colour(line, "color"), measure(line.at("thickness").value) / PIXELS_IN_CELL)
    stroke = Polyline(tuple(points), ink, has_head, layer=_layer(line))
    if len(points) > 2 and line.at("fill").value and opacity(_colour(line, "fill")):
        return stroke._replace(style="filled")
    if line.at("stroke-dasharray").value:  # A player tells it from a solid line of its colour.
        return stroke._replace(style="dashed", ink=ink._replace(name="dashed"))
    return stroke


def _layer(part: JsonNode) -> int:
    return _LAYERS.get(str(part.at("target").value), 0)


def _colour(part: JsonNode, key: str) -> str:
    colour, share = part.at(key).text(), str(part.at("opacity").value)
    is_number = re.fullmatch(r"[0-9]?\.?[0-9]{1,20}", share)
    return faded(colour, float(share)) if colour and is_number else colour


def _shown_shapes(data: JsonNode) -> Iterator[JsonNode]:
    """White is unseen on the bare page. Once anything else is painted, it may hide that."""
    lines = data.at("lines").items() + data.at("arrows").items()
    is_bare = all(_layer(line) >= 0 for line in lines)
    for key, usual_target in (("underlays", "underlay"), ("overlays", "overlay")):
        for shape in data.at(key).items():
            is_under = (shape.at("target").value or usual_target) in ("underlay", "background")
            colours = [_colour(shape, name) for name in _SHAPE_COLOURS if shape.at(name).value]
            is_white = is_bare and is_under and all(map(is_paper, colours))
            has_no_size = any(shape.at(name).value == 0 for name in ("width", "height"))
            if not (
                _is_blank(shape) and (is_white or has_no_size or not any(map(opacity, colours)))
            ):
                is_bare = is_bare and not is_under
                yield shape


def _is_blank(shape: JsonNode) -> bool:
    """Whether it has no text, and nothing but its colours that could make it show."""
    is_styled = shape.at("class").value not in (None, "", "board-position")
    return not (is_styled or shape.at("text").text().strip() or shape.unknown_keys(_SHAPE_KEYS))


def _point(point: JsonNode) -> Point:
    row, column = point.row_and_column()
    return row.real(), column.real()


def _shades(shape: JsonNode) -> bool:
    return (
        shape.at("width").value == shape.at("height").value == 1
        and not shape.at("rounded").value
        and not shape.unknown_keys(("backgroundColor", "center", "width", "height", "rounded"))
    )


def _symbol(shape: JsonNode) -> Figure:
    fill, border = _colour(shape, "backgroundColor"), _colour(shape, "borderColor")
    text = shape.at("text").text()
    width, height, angle = (measure(shape.at(key).value) for key in ("width", "height", "angle"))
    symbol = Figure("square", _point(shape.at("center")), width, height, fill, border, text, angle)
    # A text often has a white patch behind it, which hides the grid's lines.
    if text.strip() and {colour_word(fill), colour_word(border)} <= {"white", ""}:
        letters = shape.at("textColor").text() or shape.at("color").text()
        return symbol._replace(form="text", fill=letters, centre=_middle_of_text(shape))
    return symbol._replace(form="circle") if shape.at("rounded").value else symbol


def _middle_of_text(shape: JsonNode) -> Point:
    """A text that came from Penpa+ is placed by the line that its letters stand on."""
    y, x = _point(shape.at("center"))
    if shape.at("dominant-baseline").value != "alphabetic" or shape.at("angle").value:
        return y, x
    return y - 0.4 * measure(shape.at("fontSize").value) / PIXELS_IN_CELL, x
