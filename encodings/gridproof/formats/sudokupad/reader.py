"""SudokuPad's own JSON. It describes a picture, in which a few parts are also rules."""

import re
from contextlib import suppress
from typing import Any

from gridproof.board import Board, Cell, boxes, regions_from_labels
from gridproof.errors import PuzzleError, place, quoted
from gridproof.formats.drawings.parts import Area, Ink
from gridproof.formats.importing.draft import Draft
from gridproof.formats.importing.fog import add_fog, read_light, read_triggers
from gridproof.formats.importing.json_node import Node
from gridproof.formats.sudokupad.drawings import note_drawings
from gridproof.formats.sudokupad.zipper import lengthen_keys
from gridproof.limits import MAX_CELLS_IN_RULE
from gridproof.puzzle import Puzzle

_TEXTS = {"title": "title", "author": "author", "rules": "notes"}
_FLAGS = {"antiknight": "anti-knight", "antiking": "anti-king"}
_DISJOINT = ("disjoint", "disjointgroups")
_FOG = ("foglight", "fogofwar", "foglink", "triggereffect")
_NO_RULE = (
    *("id", "source", "cellSize", "videos", "duration", "customstyle"),
    *("msgcorrect", "msgincorrect", "msgvalid", "msginvalid", "msgunknown"),
)
_PARTS = (
    *("cells", "regions", "cages", "lines", "arrows", "underlays", "overlays"),
    *("metadata", "metaData", "global"),
)
_CAGE_KEYS = (
    *("cells", "value", "sum", "unique", "hidden", "type", "style"),
    *("fontC", "outlineC", "textColor", "borderColor"),
)
_NUMBER = re.compile(r"-?[0-9]{1,12}")

Settings = list[tuple[str, Node]]


def read_sudokupad(data: dict[str, Any]) -> Puzzle:
    root = Node(lengthen_keys(data))
    board = _board(root.at("cells"))
    draft = Draft("SudokuPad", {"size": f"{board.height}x{board.width}"})
    settings = [(key, root.at(key)) for key in root.unknown_keys(_PARTS)]
    for table in (root.at("metadata"), root.at("metaData")):
        settings += [(key, table.at(key)) for key in table.unknown_keys(())]
    settings += [(name.text(), Node(True)) for name in root.at("global").items()]
    cages = _read_cages(root.at("cages"), board, draft, settings)
    for name, value in settings:
        if name not in _DISJOINT:
            _read_setting(name, value, board, draft)
    digits = _read_cells(root.at("cells"), board, draft)
    _read_regions(root.at("regions"), board, digits, draft)
    if any(name in _DISJOINT and value.flag() for name, value in settings):
        _read_disjoint(root.at("cages"), board, cages, draft)
    note_drawings(root, board, cages, draft)
    return draft.finish()


def _board(grid: Node) -> Board:
    widths = [len(row.items()) for row in grid.items()]
    if len(set(widths)) != 1:
        raise grid.expected("rows of one length")
    with place(grid.path):
        return Board.rectangle(len(widths), widths[0])


def _positions(cells: Node) -> list[Cell]:
    """Cells written as [row, column] from 0, each once. They may lie off the board."""
    found = []
    for cell in cells.items(MAX_CELLS_IN_RULE):
        parts = [part.whole(-1000, 1000) + 1 for part in cell.items()]
        if len(parts) != 2:
            raise cell.expected("a row and a column")
        found.append(Cell(*parts))
    return list(dict.fromkeys(found))


def _read_cages(
    cages: Node, board: Board, draft: Draft, settings: Settings
) -> set[frozenset[Cell]]:
    """Returns the cages that are rules. One without cells, like "title: Fangs", is a setting."""
    read = set()
    for cage in cages.items():
        cells, label = _positions(cage.at("cells")), cage.at("value").text().strip()
        if not cells:
            if match := re.fullmatch(r"([^:\s]+):\s*(.*)", label, re.DOTALL):
                settings.append((match[1], Node(match[2], cage.path)))
            elif label:
                draft.cannot_read(f"cage without cells labelled {quoted(label)}")
            continue
        if read_light(draft, board, label, cells):
            continue
        # An extra region is saved with a sum that the player never sees.
        unseen = cage.at("style").text() == "extraregion"
        total, unique = ("" if unseen else cage.at("sum").text()) or label, cage.at("unique").flag()
        others = cage.unknown_keys(_CAGE_KEYS)
        if cage.at("hidden").flag() and not (total or unique or others):
            continue
        plain = label in ("", total) and (not total or _NUMBER.fullmatch(total)) and not others
        stated = unique or (cage.at("unique").value is not None and cage.at("sum").text())
        if plain and stated and all(cell in board for cell in cells):
            draft.add("killer" if unique else "sum", cells=cells, sum=int(total) if total else None)
            read.add(frozenset(cells))
        else:
            ink = Ink(cage.at("outlineC").text() or cage.at("borderColor").text())
            seen = tuple(cell for cell in cells if cell in board or board.is_outside(cell))
            draft.picture.areas.append(Area("cage", seen, ink, label or total))
    return read


def _read_setting(name: str, setting: Node, board: Board, draft: Draft) -> None:
    values = setting.items() if isinstance(setting.value, list) else [setting]
    if name in _TEXTS:
        draft.keys[_TEXTS[name]] = "\n".join(value.text() for value in values)
    elif name in _FLAGS:
        if any(value.flag() for value in values) and {"type": _FLAGS[name]} not in draft.rules[-2:]:
            draft.add(_FLAGS[name])
    elif name == "norowcol":
        draft.keys["latin"] = not any(value.flag() for value in values)
    elif name == "solution":
        written = "".join(value.text() for value in values[:1])
        if len(written) == len(board.cells) and written.strip("0"):
            draft.solution = {c: int(d) for c, d in zip(board.cells, written) if d in "0123456789"}
    elif name in _FOG:
        _read_fog(name, setting, board, draft)
    elif name not in _NO_RULE:
        draft.cannot_read("background image" if name == "bgimage" else f"setting {quoted(name)}")


def _read_fog(name: str, setting: Node, board: Board, draft: Draft) -> None:
    """Fog is no rule, so what is odd about it is passed over."""
    add_fog(draft, board)
    with suppress(PuzzleError):
        if name == "triggereffect":
            read_triggers(draft, board, setting)
        elif name != "foglink":
            read_light(draft, board, "fow" if name == "fogofwar" else name, _positions(setting))


def _read_disjoint(cages: Node, board: Board, read: set[frozenset[Cell]], draft: Draft) -> None:
    """Cages mostly spell the setting out. Without them, it is clear only on boxes."""
    typed = (cage for cage in cages.items() if cage.at("type").text() == "disjoint")
    groups = {frozenset(_positions(cage.at("cells"))) for cage in typed}
    if groups <= read and frozenset().union(*groups) == set(board.cells):
        return
    if regions_from_labels(draft.regions or {}) == boxes(board):
        draft.add("disjoint-groups")
    else:
        draft.cannot_read("setting 'disjoint'")


def _read_cells(grid: Node, board: Board, draft: Draft) -> range:
    """Returns the digits. The format does not state them, so only a stored solution moves them."""
    count, stored = max(board.height, board.width), set(draft.solution.values())
    digits = range(count) if stored == set(range(count)) else range(1, count + 1)
    draft.keys["digits"] = f"{digits[0]}-{digits[-1]}"
    if stored - set(digits):
        draft.cannot_read(f"digits other than {draft.keys['digits']} in the stored solution")
    for cell, entry in zip(board.cells, (entry for row in grid.items() for entry in row.items())):
        written = entry.at("value").text().strip()
        if _NUMBER.fullmatch(written) and int(written) in digits:
            draft.give(cell, int(written))
        elif written:
            draft.cannot_read(f"given {quoted(written)}", [cell])
        for key in entry.unknown_keys(["value"]):
            is_marks = key in ("centremarks", "pencilMarks", "candidates")
            draft.cannot_read("pencil marks" if is_marks else f"cell key {quoted(key)}", [cell])
    return digits


def _read_regions(regions: Node, board: Board, digits: range, draft: Draft) -> None:
    labels: dict[Cell, int] = {}
    for number, region in enumerate(regions.items()):
        cells = _positions(region) if region.value != {} else []
        on_board = [cell for cell in cells if cell in board]
        if cells != on_board or len(cells) > len(digits):
            draft.cannot_read(f"outline round {len(cells)} cells", on_board)
        elif labels.keys() & cells:
            draft.add("killer", cells=cells)
        else:
            labels |= dict.fromkeys(cells, number)
    draft.regions = labels
    # Setters pad a grid to make room for outside clues; such cells take no digit.
    rim = (board.rows[0], board.rows[-1], board.columns[0], board.columns[-1])
    margin = {cell for side in rim if not labels.keys() & side for cell in side}
    if labels and margin:
        draft.cannot_read("margin outside every region", sorted(margin))
