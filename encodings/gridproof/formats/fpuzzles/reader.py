"""From an f-puzzles link, payload or JSON to a `Puzzle`."""

import re
from collections import Counter, defaultdict
from typing import Any

from gridproof.board import Board, Cell
from gridproof.errors import PuzzleError, place, quoted
from gridproof.formats.fpuzzles.constraints import CONSTRAINT_KEYS, Constraints
from gridproof.formats.fpuzzles.depictions import DRAWING_KEYS, Depictions
from gridproof.formats.fpuzzles.entry import Entry, Unclear, whole_number
from gridproof.formats.fpuzzles.names import UNREAD_KEY, default_region
from gridproof.formats.importing.draft import Draft
from gridproof.formats.importing.fog import add_fog, read_light, read_triggers
from gridproof.formats.importing.json_node import Node
from gridproof.formats.importing.json_text import read_json
from gridproof.formats.importing.lz_string import inflate
from gridproof.limits import MAX_COLOURS_IN_CELL
from gridproof.puzzle import Puzzle
from gridproof.puzzle.unread import STATED_HEADING

_TEXTS = ("title", "author")
_FOG = {"fogofwar": "FOW", "foglight": "FOGLIGHT"}
_SETTINGS = (
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
    "successMessage",
    "triggereffect",
)
_CELL_KEYS = ("value", "given", "givenPencilMarks", "region", "parity", "c", "cArray")
_PROGRESS = ("centerPencilMarks", "cornerPencilMarks", "candidates", "highlight", "highlightArray")
_SHOWN_MARKS = {"centerPencilMarks": "centre marks", "cornerPencilMarks": "corner marks"}
_METADATA = re.compile(r"([a-z]+):\s*(.+)", re.DOTALL)
_METADATA_FLAGS = {"antiknight": "anti-knight", "antiking": "anti-king"}
_DISPLAY_METADATA = re.compile("msg[a-z]+|customstyle|foglight")


def read_fpuzzles_link(text: str) -> Puzzle:
    with place("f-puzzles"):
        match = re.search(r"(?:^|[?&])load=([^&#>]*)", text.strip())
        if not match:
            raise PuzzleError(
                "this link holds no puzzle; open it, and export the long link that has ?load="
            )
        return read_fpuzzles(read_json(inflate(match[1])))


def read_fpuzzles(data: dict[str, Any], format_name: str = "f-puzzles") -> Puzzle:
    top = Entry(Node(data))
    board, squares = _grid(top)
    texts = {key: top.text(key) for key in _TEXTS}
    draft = Draft(format_name, {"size": board.width, **texts})
    _read_own_unread(top, draft)
    _read_regions(squares, board.width, draft)
    _read_solution(data.get("solution"), board, draft)
    depictions = Depictions(draft)
    for cell, square in squares.items():
        _read_square(cell, square, board.width, draft)
        if format_name == "SudokuPad":
            _note_shown_marks(cell, square, draft)
        if square.has("givenPencilMarks") or square.has("parity"):
            depictions.areas.append((cell,))
    constraints = Constraints(top, board, draft, depictions)
    constraints.read()
    _read_fog(top, board, draft, depictions)
    notes = [top.text("ruleset")]
    for cage in top.entries("cage"):
        if not (_read_metadata(cage, board, draft, notes) or constraints.read_digital_root(cage)):
            depictions.check_symbol("cage", cage)
    draft.keys["notes"] = "\n".join(filter(None, notes))
    depictions.check_lines(list(top.entries("line")))
    for shape in ("circle", "rectangle", "text"):
        for entry in top.entries(shape):
            depictions.check_symbol(shape, entry)
    depictions.check_colours(_shading(squares))
    known = (*_TEXTS, *_FOG, *_SETTINGS, *CONSTRAINT_KEYS, *DRAWING_KEYS, UNREAD_KEY)
    for key in top.other_keys("size", "grid", "ruleset", "solution", "cage", *known):
        for cells in _cells_of_unknown(top, key):
            draft.cannot_read(f"unknown constraint {quoted(key)}", cells)
    return draft.finish()


def _grid(top: Entry) -> tuple[Board, dict[Cell, Entry]]:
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
    return board, {c: Entry(rows[c.row - 1][c.column - 1]) for c in board.cells}


def _read_regions(squares: dict[Cell, Entry], size: int, draft: Draft) -> None:
    labels = {}
    for cell, square in squares.items():
        written = square.keys.get("region", default_region(cell, size))
        label = -1 if written is None else whole_number(written)
        if label is None:
            raise square.node.at("region").expected("a number")
        if label >= 0:
            labels[cell] = label
    oversized = [label for label, count in Counter(labels.values()).items() if count > size]
    for label in oversized:
        cells = [cell for cell in labels if labels[cell] == label]
        draft.cannot_read("region with more cells than there are digits", cells)
    draft.regions = {cell: label for cell, label in labels.items() if label not in oversized}


def _read_square(cell: Cell, square: Entry, size: int, draft: Draft) -> None:
    digits = range(1, size + 1)
    if square.flag("given") and square.text():
        given = whole_number(square.text())
        if given is not None and given in digits:
            draft.give(cell, given)
        else:
            draft.cannot_read(f"given {quoted(square.text())}, not from 1 to {size}", [cell])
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


def _note_shown_marks(cell: Cell, square: Entry, draft: Draft) -> None:
    """SudokuPad shows these to the player. They may be clues, or the setter's leftover notes."""
    limits = square.keys.get("givenPencilMarks")
    for key, name in _SHOWN_MARKS.items():
        if square.has(key) and square.keys[key] != limits and cell not in draft.givens:
            draft.cannot_read(name, [cell])


def _shading(squares: dict[Cell, Entry]) -> dict[str, set[Cell]]:
    shaded = defaultdict(set)
    for cell, square in squares.items():
        layers = [layer.value for layer in square.at("cArray").items(MAX_COLOURS_IN_CELL)]
        for code in (square.text("c"), *layers):
            if code and str(code).upper() not in ("#FFF", "#FFFFFF"):
                shaded[str(code).upper()].add(cell)
    return shaded


def _read_fog(top: Entry, board: Board, draft: Draft, depictions: Depictions) -> None:
    for key, label in _FOG.items():
        if top.has(key):
            depictions.allow_lamps(top.cells(key))
            read_light(draft, board, label, top.cells(key))
    if top.has("triggereffect"):
        read_triggers(draft, board, top.at("triggereffect"))
    if "foglight" in top.items("negative"):
        add_fog(draft, board)


def _read_solution(written: object, board: Board, draft: Draft) -> None:
    """A stored solution is no rule, so one that does not fit the board is passed over."""
    if isinstance(written, str):
        written = written.split(",") if "," in written else list(written)
    if isinstance(written, list) and len(written) == len(board.cells):
        digits = zip(board.cells, map(whole_number, written))
        draft.solution = {cell: digit for cell, digit in digits if digit}


def _read_metadata(cage: Entry, board: Board, draft: Draft, notes: list[str]) -> bool:
    """Whether the cage is one of those in which SudokuPad keeps settings, such as `title: X`."""
    match = _METADATA.fullmatch(cage.text())
    if not match:
        return cage.text() in _FOG.values() and read_light(draft, board, cage.text(), cage.cells())
    name, value = match.groups()
    if name == "rules":
        notes.append(value)
    elif name in ("title", "author"):
        draft.keys[name] = value
    elif name == "solution":
        _read_solution(value, board, draft)
    elif name in _METADATA_FLAGS and value == "true":
        draft.add(_METADATA_FLAGS[name])
    else:
        return bool(_DISPLAY_METADATA.fullmatch(name))
    return True


def _read_own_unread(top: Entry, draft: Draft) -> None:
    for part in top.entries(UNREAD_KEY):
        what = part.text("what") or "unnamed part"
        draft.cannot_read(what if what.isprintable() else quoted(what), part.cells())
    # An editor that saves the puzzle again drops our key, but keeps the text.
    if UNREAD_KEY not in top.keys and STATED_HEADING in top.text("ruleset"):
        draft.cannot_read("rules that are stated only in the rules text")


def _cells_of_unknown(top: Entry, key: str) -> list[tuple[Cell, ...]]:
    """The cells of each entry under an unknown key, if it is laid out like a known one."""
    try:
        return [cells for entry in top.entries(key) for cells in entry.lines() or [entry.spot()]]
    except PuzzleError:
        return [()]
