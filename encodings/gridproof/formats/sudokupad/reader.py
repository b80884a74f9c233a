"""SudokuPad's own JSON. It describes a picture, in which a few parts are also rules."""

from collections.abc import Iterable, Sequence
from typing import Any

from gridproof.board import Board, Cell, boxes, regions_from_labels
from gridproof.errors import place, quoted
from gridproof.formats.drawings.colours import colour_word
from gridproof.formats.drawings.places import cells_at
from gridproof.formats.drawings.symbols import is_number
from gridproof.formats.foreign_json import JsonNode
from gridproof.formats.imports.cages import is_line, labels_of, read_cage
from gridproof.formats.imports.draft import Draft
from gridproof.formats.imports.fog import read_light
from gridproof.formats.imports.plan import Plan, stored_symbols
from gridproof.formats.imports.settings import (
    Settings,
    positions,
    read_settings,
    setting_in,
    settings_in,
)
from gridproof.formats.sudokupad.drawings import note_drawings
from gridproof.formats.sudokupad.svg_paths import with_paths_as_points
from gridproof.formats.sudokupad.zipper import lengthen_keys
from gridproof.puzzle import Puzzle

_DISJOINT = ("disjoint", "disjointgroups")
_NEGATIVES = ("nonconsecutive", "antiratio", "antixv")
_BLACK_DOT = ("circle", "black")
_PARTS = (
    *("cells", "regions", "cages", "lines", "arrows", "underlays", "overlays"),
    *("metadata", "metaData", "settings", "global"),
)


def read_sudokupad(data: dict[str, Any], options: Sequence[tuple[str, JsonNode]] = ()) -> Puzzle:
    """The puzzle in SudokuPad's JSON. `options` are the settings in the link's address."""
    data = with_paths_as_points(lengthen_keys(data))
    plan, data = _plan(JsonNode(data), options).without_margin(data, "cells")
    root, board, draft = JsonNode(data), plan.board, Draft("SudokuPad")
    settings = [*_settings(root), *options]
    read_settings([each for each in settings if each[0] not in _DISJOINT], board, draft)
    digits = plan.lay_out(draft)
    cages = _read_cages(root.at("cages"), board, draft)
    _read_cells(root.at("cells"), plan.frame, digits, draft)
    _read_regions(plan.regions, board, digits, draft)
    if any(name in _DISJOINT and value.flag() for name, value in settings):
        _read_disjoint(root.at("cages"), board, cages, draft)
    note_drawings(root, board, cages, draft)
    _read_negatives({name.text() for name in root.at("global").items()}, board, draft)
    return draft.finish()


def _settings(root: JsonNode) -> Settings:
    settings = [(key, root.at(key)) for key in root.unknown_keys(_PARTS)] + settings_in(root)
    flags = (name.text() for name in root.at("global").items())
    settings += [(name, JsonNode(True)) for name in flags if name not in _NEGATIVES]
    return settings + [each for cage in root.at("cages").items() for each in _setting(cage)]


def _setting(cage: JsonNode) -> Settings:
    return setting_in(cage.at("value").text(), cage.path, any_name=not cage.at("cells").value)


def _plan(root: JsonNode, options: Sequence[tuple[str, JsonNode]]) -> Plan:
    grid = root.at("cells")
    widths = [len(row.items()) for row in grid.items()]
    if len(set(widths)) != 1:
        raise grid.expected("rows of one length")
    with place(grid.path):
        frame = Board.rectangle(len(widths), widths[0])
    regions = [positions(each) for each in root.at("regions").items() if each.value != {}]
    cages = [(cage, positions(cage.at("cells"))) for cage in root.at("cages").items()]
    lines = [cells for cage, cells in cages if is_line(cage, cells)]
    marked = {cell for cell, entry in _entries(grid, frame) if entry.unknown_keys(["given"])}
    settings = [*_settings(root), *options]
    return Plan(frame, regions, lines, marked, settings, stored_symbols(settings, frame))


def _entries(grid: JsonNode, frame: Board) -> Iterable[tuple[Cell, JsonNode]]:
    return zip(frame.cells, (entry for row in grid.items() for entry in row.items()))


def _read_cages(cages: JsonNode, board: Board, draft: Draft) -> set[frozenset[Cell]]:
    """Returns the cages that are rules."""
    clues = []
    for cage in cages.items():
        cells, label = positions(cage.at("cells")), cage.at("value").text().strip()
        # The player sees nothing of a cage without cells, not even its label.
        if cells and not _setting(cage) and not read_light(draft, board, label, cells):
            clues.append((cage, cells))
    may_repeat = any(_repeats(cage, cells, draft.solution) for cage, cells in clues)
    return {frozenset(c) for cage, c in clues if read_cage(cage, c, board, draft, may_repeat)}


def _repeats(cage: JsonNode, cells: list[Cell], stored: dict[Cell, int]) -> bool:
    """Whether the stored solution makes this cage's sum with a repeat, which SudokuPad allows."""
    digits = [stored[cell] for cell in cells if cell in stored]
    is_killer = cage.at("unique").flag() and not cage.at("hidden").flag()
    return is_killer and len(set(digits)) < len(digits) and labels_of(cage) == [str(sum(digits))]


def _read_disjoint(cages: JsonNode, board: Board, read: set[frozenset[Cell]], draft: Draft) -> None:
    """Cages mostly spell the setting out. Without them, it is clear only on boxes."""
    typed = (cage for cage in cages.items() if cage.at("type").text() == "disjoint")
    groups = {frozenset(positions(cage.at("cells"))) for cage in typed}
    if groups <= read and frozenset().union(*groups) == set(board.cells):
        return
    if regions_from_labels(draft.regions or {}) == boxes(board):
        draft.add("disjoint-groups")
    else:
        draft.cannot_read("setting 'disjoint'")


def _read_negatives(flags: set[str], board: Board, draft: Draft) -> None:
    """They mean what they do in f-puzzles. A drawn dot lifts them once it is named as one."""
    on_edges = [each for each in draft.picture.symbols if len(cells_at(board, each.centre)) == 2]
    differences, ratios = [1] if "nonconsecutive" in flags else [], []
    if "antiratio" in flags:
        black = (dot for dot in on_edges if (dot.form, colour_word(dot.fill)) == _BLACK_DOT)
        ratios = sorted({int(dot.text) if is_number(dot.text) else 2 for dot in black}) or [2]
    if ratios or (differences and on_edges):
        draft.add("negative-kropki", differences=differences, ratios=ratios)
    elif differences:
        draft.add("non-consecutive")
    if "antixv" in flags:
        draft.add("negative-xv")


def _read_cells(grid: JsonNode, frame: Board, digits: range, draft: Draft) -> None:
    for cell, entry in _entries(grid, frame):
        written = entry.at("value").text().strip()
        if is_number(written) and int(written) in digits:
            draft.give(cell, int(written))
        elif written:
            draft.cannot_read(f"given {quoted(written)}", [cell])
        agrees = entry.at("given").value or not written
        for key in entry.unknown_keys(["value", "given"] if agrees else ["value"]):
            is_marks = key in ("centremarks", "pencilMarks", "candidates")
            draft.cannot_read("pencil marks" if is_marks else f"cell key {quoted(key)}", [cell])


def _read_regions(regions: list[list[Cell]], board: Board, digits: range, draft: Draft) -> None:
    labels: dict[Cell, int] = {}
    for number, cells in enumerate(regions):
        on_board = [cell for cell in cells if cell in board]
        if cells != on_board or len(cells) > len(digits):
            draft.cannot_read(f"outline round {len(cells)} cells", on_board)
        elif labels.keys() & cells:
            draft.add("killer", cells=cells)
        else:
            labels |= dict.fromkeys(cells, number)
    draft.regions = labels
