"""The lines and shapes of a SudokuPad picture. They state no rule, so they are reported unread."""

from collections.abc import Collection

from gridproof.board import Board, Cell
from gridproof.errors import quoted
from gridproof.formats.importing.draft import Draft
from gridproof.formats.importing.json_node import Node
from gridproof.formats.sketches import Point, cells_along, cells_at, coloured, reach
from gridproof.limits import MAX_CELLS_IN_RULE, MAX_SPELT_OUT


def note_drawings(
    data: Node, board: Board, cages: Collection[frozenset[Cell]], draft: Draft
) -> None:
    """`cages` are those that were read as rules; a drawing that only depicts one is passed over."""
    last = board.width + 1
    diagonals = [
        {cell for cell in board.cells if cell.row == cell.column},
        {cell for cell in board.cells if cell.row == last - cell.column},
    ]
    drawn = 0
    for key, thing in (("lines", "line"), ("arrows", "arrow")):
        for line in data.at(key).items():
            points = [_point(point) for point in line.at("wayPoints").items(MAX_CELLS_IN_RULE)]
            drawn += reach(board, points)
            if drawn > MAX_SPELT_OUT:
                raise line.error(f"the lines are longer than the limit of {MAX_SPELT_OUT:,} cells")
            cells = cells_along(board, points)
            corner_to_corner = len(points) == 2 and all(abs(x - round(x)) < 0.1 for x in points[0])
            on_caged_diagonal = set(cells) in diagonals and frozenset(cells) in cages
            if not (thing == "line" and corner_to_corner and on_caged_diagonal):
                draft.cannot_read(coloured(line.at("color").text(), thing), cells)
    shading: dict[str, set[Cell]] = {}
    for shape in data.at("underlays").items() + data.at("overlays").items():
        centre = shape.at("center")
        cells = [] if centre.value is None else cells_at(board, _point(centre))
        if len(cells) == 1 and _is_shading(shape):
            shading.setdefault(shape.at("backgroundColor").text(), set()).update(cells)
        else:
            draft.cannot_read(_shape_name(shape), cells)
    for colour, shaded in shading.items():
        if shaded != {cell for cage in cages if cage <= shaded for cell in cage}:
            draft.cannot_read(coloured(colour, "shading"), sorted(shaded))


def _point(point: Node) -> Point:
    parts = point.items()
    if len(parts) != 2:
        raise point.expected("a row and a column")
    return parts[0].real(), parts[1].real()


def _is_shading(shape: Node) -> bool:
    return (
        shape.at("width").value == shape.at("height").value == 1
        and not shape.at("rounded").value
        and not shape.unknown_keys(("backgroundColor", "center", "width", "height", "rounded"))
    )


def _shape_name(shape: Node) -> str:
    text = shape.at("text").text()
    fill, border = shape.at("backgroundColor").text(), shape.at("borderColor").text()
    rounded = shape.at("rounded").value
    if text and not rounded and fill == border:
        return f"text {quoted(text)}"
    name = coloured(fill or border, "circle" if rounded else "rectangle")
    return name + (f" with the text {quoted(text)}" if text else "")
