"""From an f-puzzles link, payload or JSON to a `Puzzle`."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from gridproof.board import Board, Cell, regions_from_labels
from gridproof.errors import PuzzleError, place, quoted
from gridproof.formats.foreign_json import JsonNode, read_json
from gridproof.formats.fpuzzles.constraints import Constraints
from gridproof.formats.fpuzzles.depictions import DRAWING_KEYS, Depictions
from gridproof.formats.fpuzzles.entry import JsonEntry, Unclear, whole_number
from gridproof.formats.fpuzzles.names import DIAGONALS, UNREAD_KEY, default_region
from gridproof.formats.imports.cages import is_line, read_cage
from gridproof.formats.imports.draft import Draft
from gridproof.formats.imports.fog import add_fog, read_light, read_triggers
from gridproof.formats.imports.lz_string import inflate
from gridproof.formats.imports.plan import Plan, stored_symbols
from gridproof.formats.imports.settings import Settings, read_settings, setting_in, settings_in
from gridproof.limits import MAX_COLOURS_IN_CELL
from gridproof.puzzle import Puzzle
from gridproof.puzzle.look import Look
from gridproof.puzzle.unread import STATED_HEADING, Unread

_OWN_SETTINGS = ("title", "author", "rules", "ruleset", "solution")
_FOG = {"fogofwar": "FOW", "foglight": "FOGLIGHT"}
_SETTINGS = (
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
    "successMessage",
    "triggereffect",
    *("metadata", "metaData", "settings", "id", "source"),
)
_CELL_KEYS = ("value", "given", "givenPencilMarks", "region", "parity", "c", "cArray")
_PROGRESS = ("centerPencilMarks", "cornerPencilMarks", "candidates", "highlight", "highlightArray")
_SHOWN_MARKS = {"centerPencilMarks": "centre marks", "cornerPencilMarks": "corner marks"}
_SUDOKUPAD_CAGE_KEYS = ("unique", "hidden", "sum", "cageValue")
_WHITE, _BLACK = ("#FFF", "#FFFFFF"), ("#000", "#000000")


def read_fpuzzles_link(text: str) -> Puzzle:
    """The puzzle in a link that has `?load=`."""
    with place("f-puzzles"):
        match = re.search(r"(?:^|[?&])load=([^&#>]*)", text.strip())
        if not match:
            raise PuzzleError(
                "this link holds no puzzle; open it, and export the long link that has ?load="
            )
        return read_fpuzzles(read_json(inflate(match[1])))


def read_fpuzzles(
    data: dict[str, Any],
    format_name: str = "f-puzzles",
    options: Sequence[tuple[str, JsonNode]] = (),
) -> Puzzle:
    """`options` are the settings in a SudokuPad link's address."""
    plan, data = _plan(JsonEntry(JsonNode(data)), options).without_margin(data, "grid")
    top, board, draft = JsonEntry(JsonNode(data)), plan.board, Draft(format_name)
    squares = _squares(top, board)
    _read_own_unread(top, draft)
    read_settings([*_settings(top), *options], board, draft)
    digits = plan.lay_out(draft)
    _read_regions(plan.regions, board, len(digits), draft)
    depictions = Depictions(draft)
    for cell, square in squares.items():
        _read_square(cell, square, digits, draft)
        if format_name == "SudokuPad":
            _note_shown_marks(cell, square, draft)
        if square.has("givenPencilMarks") or square.has("parity"):
            depictions.areas.append((cell,))
    constraints = Constraints(top, board, digits, draft, depictions)
    constraints.read()
    _read_fog(top, board, draft, depictions)
    for cage in top.entries("cage"):
        if _setting(cage) or read_light(draft, board, cage.text(), cage.cells()):
            continue
        if cage.cells() and any(map(cage.has, _SUDOKUPAD_CAGE_KEYS)):
            read_cage(cage.node, tuple(dict.fromkeys(cage.cells())), board, draft)
        elif not constraints.read_digital_root(cage):
            depictions.check_symbol("cage", cage)
    depictions.check_lines(list(top.entries("line")))
    for shape in ("circle", "rectangle", "text"):
        for entry in top.entries(shape):
            depictions.check_symbol(shape, entry)
    depictions.check_colours(_shading(squares))
    known = (*_OWN_SETTINGS, *_FOG, *_SETTINGS, *constraints.keys, *DRAWING_KEYS, UNREAD_KEY)
    for key in top.other_keys("size", "grid", "cage", *known):
        draft.unread += _unknown_constraints(top, key)
    return draft.finish()


def _settings(top: JsonEntry) -> Settings:
    settings = [(key, top.at(key)) for key in _OWN_SETTINGS] + settings_in(top.node)
    return settings + [each for cage in top.entries("cage") for each in _setting(cage)]


def _setting(cage: JsonEntry) -> Settings:
    return setting_in(cage.text(), cage.node.path, any_name=not cage.has("cells"))


def _plan(top: JsonEntry, options: Sequence[tuple[str, JsonNode]]) -> Plan:
    frame = _frame(top)
    squares, settings = _squares(top, frame), [*_settings(top), *options]
    lines = [list(c.cells()) for c in top.entries("cage") if is_line(c.node, c.cells())]
    marked = {c for c, square in squares.items() if square.other_keys("region", "c", "cArray")}
    marked.update(*(cells for code, cells in _shading(squares).items() if code not in _BLACK))
    if any(map(top.has, DIAGONALS)):  # They run from corner to corner of the whole grid.
        marked |= {frame.cells[0], frame.cells[-1], frame.rows[0][-1], frame.rows[-1][0]}
    regions = _regions(squares, frame.width)
    return Plan(frame, regions, lines, marked, settings, stored_symbols(settings, frame))


def _frame(top: JsonEntry) -> Board:
    rows = [row.items() for row in top.at("grid").items()]
    with place("grid"):
        board = Board.rectangle(len(rows), len(rows))
    if top.has("size") and whole_number(top.keys["size"]) != len(rows):
        raise PuzzleError(
            f"size: it is {quoted(top.keys['size'])}, but the grid has {len(rows)} rows"
        )
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows):
            raise PuzzleError(f"grid: row {number} needs {len(rows)} cells, as the grid is square")
    return board


def _squares(top: JsonEntry, board: Board) -> dict[Cell, JsonEntry]:
    rows = [row.items() for row in top.at("grid").items()]
    return {cell: JsonEntry(rows[cell.row - 1][cell.column - 1]) for cell in board.cells}


def _regions(squares: dict[Cell, JsonEntry], size: int) -> list[list[Cell]]:
    labels = {}
    for cell, square in squares.items():
        written = square.keys.get("region", default_region(cell, size))
        label = -1 if written is None else whole_number(written)
        if label is None:
            raise square.node.at("region").expected("a number")
        if label >= 0:
            labels[cell] = label
    return list(map(list, regions_from_labels(labels)))


def _read_regions(regions: list[list[Cell]], board: Board, most: int, draft: Draft) -> None:
    labels: dict[Cell, int] = {}
    for number, cells in enumerate(regions):
        on_board = [cell for cell in cells if cell in board]
        if len(cells) <= most:
            labels |= dict.fromkeys(cells, number)
        elif on_board:
            draft.cannot_read("region with more cells than there are digits", on_board)
    draft.regions = labels


def _read_square(cell: Cell, square: JsonEntry, digits: range, draft: Draft) -> None:
    if square.flag("given") and square.text():
        given = whole_number(square.text())
        if given is not None and given in digits:
            draft.give(cell, given)
        else:
            what = f"given {quoted(square.text())}, not from {digits[0]} to {digits[-1]}"
            draft.cannot_read(what, [cell])
    try:
        if marks := square.numbers("givenPencilMarks"):
            draft.add("pencil-marks", cells=[cell], digits=sorted(set(marks)))
    except Unclear as doubt:
        draft.cannot_read(f"cell {doubt}", [cell])
    if (parity := square.text("parity").lower()) in ("odd", "even"):
        draft.add("parity", cells=[cell], parity=parity)
    elif parity:
        draft.cannot_read(f"parity {quoted(parity)}", [cell])
    for key in square.other_keys(*_CELL_KEYS, *_PROGRESS):
        draft.cannot_read(f"unknown cell key {quoted(key)}", [cell])


def _note_shown_marks(cell: Cell, square: JsonEntry, draft: Draft) -> None:
    """SudokuPad shows these to the player. They may be clues, or the setter's leftover notes."""
    limits = square.keys.get("givenPencilMarks")
    for key, name in _SHOWN_MARKS.items():
        if square.has(key) and square.keys[key] != limits and cell not in draft.givens:
            draft.cannot_read(name, [cell])


def _shading(squares: dict[Cell, JsonEntry]) -> dict[str, set[Cell]]:
    shaded = defaultdict(set)
    for cell, square in squares.items():
        layers = [layer.value for layer in square.at("cArray").items(MAX_COLOURS_IN_CELL)]
        for code in (square.text("c"), *layers):
            if code and str(code).upper() not in _WHITE:
                shaded[str(code).upper()].add(cell)
    return shaded


def _read_fog(top: JsonEntry, board: Board, draft: Draft, depictions: Depictions) -> None:
    for key, label in _FOG.items():
        if top.has(key):
            depictions.allow_lamps(top.cells(key))
            read_light(draft, board, label, top.cells(key))
    if top.has("triggereffect"):
        read_triggers(draft, board, top.at("triggereffect"))
    if "foglight" in top.items("negative"):
        add_fog(draft, board)


def _read_own_unread(top: JsonEntry, draft: Draft) -> None:
    for part in top.entries(UNREAD_KEY):
        what = part.text("what") or "unnamed part"
        draft.cannot_read(what if what.isprintable() else quoted(what), part.cells())
    # An editor that saves the puzzle again drops our key, but keeps the text.
    if UNREAD_KEY not in top.keys and STATED_HEADING in top.text("ruleset"):
        draft.cannot_read("rules that are stated only in the rules text")


def _unknown_constraints(top: JsonEntry, key: str) -> list[Unread]:
    """Each entry under an unknown key, with its cells if it is laid out like a known one."""
    what = f"unknown constraint {quoted(key)}"
    try:
        return [
            Unread(Look.parse(what), cells, entry.label())
            for entry in top.entries(key)
            for cells in entry.lines() or [entry.spot()]
        ]
    except PuzzleError:
        return [Unread(Look.parse(what))]
