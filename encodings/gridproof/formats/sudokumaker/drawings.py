"""Cosmetic lines, cages and symbols, and custom code. All are reported unread."""

from gridproof.errors import quoted
from gridproof.formats.importing.json_node import Node
from gridproof.formats.sketches import Point, cells_along, cells_at, coloured, reach
from gridproof.formats.sudokumaker.sheet import Sheet
from gridproof.limits import MAX_CELLS_IN_RULE


def named(constraint: Node, what: str) -> str:
    name = constraint.at("name").text()
    return f"{what} ({quoted(name)})" if name else what


def custom_code(sheet: Sheet, constraint: Node) -> None:
    name = constraint.at("name").text() or constraint.at("definition").at("name").text()
    sheet.draft.cannot_read(f"custom constraint {quoted(name)}")


def drawn_lines(sheet: Sheet, constraint: Node) -> None:
    what = named(constraint, coloured(constraint.at("style").at("color").text(), "line"))
    for line in constraint.at("lines").items():
        if points := [_point(point) for point in line.items(MAX_CELLS_IN_RULE)]:
            sheet.spell_out(reach(sheet.board, points))
            sheet.draft.cannot_read(what, cells_along(sheet.board, points))


def drawn_cages(sheet: Sheet, constraint: Node) -> None:
    for cage in constraint.at("cages").items():
        label, cells = cage.at("value").text(), sheet.cells(cage.at("cells"))
        if (label or cells) and label.lower() not in ("foglight", "fow"):
            what = f"cage labelled {quoted(label)}" if label else "cage"
            sheet.draft.cannot_read(named(constraint, what), cells)


def drawn_symbols(sheet: Sheet, constraint: Node) -> None:
    looks = constraint.at("params").items()
    for symbol in constraint.at("symbols").items():
        if isinstance(symbol.value, list):  # x, y and perhaps a place in the list of looks.
            x, y, index = (symbol.items() + [Node(None, symbol.path)] * 3)[:3]
            point, look = (y.real(), x.real()), looks[index.otherwise(0).whole(0, len(looks) - 1)]
        else:
            point, look = _point(symbol.at("position")), symbol.at("params")
        shape = look.at("type").text()
        what = coloured(look.at("fill").text(), shape if shape.isalpha() else "symbol")[:40]
        if text := look.at("text").text():
            what += f" {quoted(text)}"
        sheet.draft.cannot_read(named(constraint, what), cells_at(sheet.board, point))


def _point(point: Node) -> Point:
    return point.at("y").real(), point.at("x").real()
