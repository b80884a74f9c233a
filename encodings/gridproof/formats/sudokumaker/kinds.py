"""SudokuMaker's constraint types by number: the name, the reader and the keys of each."""

from collections.abc import Callable, Mapping
from functools import partial
from types import MappingProxyType
from typing import Any, NamedTuple

from gridproof.formats.importing.json_node import Node
from gridproof.formats.sudokumaker import areas, drawings, edges, lines
from gridproof.formats.sudokumaker.outside import outside_clues
from gridproof.formats.sudokumaker.sheet import Relation, Sheet

Keys = Mapping[str, tuple[str, ...]]
"""A constraint's keys and, for one that lists clues, the keys of each clue."""


class Kind(NamedTuple):
    name: str
    read: Callable[[Sheet, Node], None]
    keys: Keys = MappingProxyType({})
    is_unread: bool = False


GIVENS, REGIONS = 0, 1
FOG = (4000, 4001)

_CELLS: Keys = {"cells": ()}
_LINES: Keys = {"lines": ()}
_GROUPS: Keys = {"groups": ()}
_CAGES: Keys = {"cages": ("cells", "value")}


def _cells(name: str, type: str, **keys: Any) -> Kind:
    return Kind(name, partial(areas.marked_cells, type=type, **keys), _CELLS)


def _lines(name: str, type: str, least: int) -> Kind:
    return Kind(name, partial(lines.plain_lines, type=type, least=least), _LINES)


def _edges(name: str, relation: Relation, *options: str) -> Kind:
    keys = {"clues": ("edge", "value"), **dict.fromkeys(("negative", *options), ())}
    return Kind(name, partial(edges.edge_clues, relation=relation), keys)


def _outside(type: str, key: str) -> Kind:
    keys = {"clues": ("outerCell", "value", "diagonal")}
    return Kind(f"{type} clue", partial(outside_clues, type=type, key=key), keys)


KINDS = {
    GIVENS: Kind("givens", lambda sheet, constraint: None),  # The cells hold them.
    REGIONS: Kind("regions", areas.regions, {"regions": ()}),
    10: Kind("falling diagonal", partial(areas.diagonal, slope="falling")),
    11: Kind("rising diagonal", partial(areas.diagonal, slope="rising")),
    12: Kind("anti-king", partial(areas.whole_board, type="anti-king")),
    13: Kind("anti-knight", partial(areas.whole_board, type="anti-knight")),
    14: Kind("disjoint groups", areas.disjoint_groups),
    15: Kind("non-consecutive", edges.non_consecutive),
    16: Kind("global entropy", areas.global_entropy, _GROUPS),
    100: _cells("even cells", "parity", parity="even"),
    101: _cells("odd cells", "parity", parity="odd"),
    102: _cells("maximum cells", "maximum"),
    103: _cells("minimum cells", "minimum"),
    200: _edges("difference dot", "difference", "overrideNegativeRatios"),
    201: _edges("ratio dot", "ratio", "overrideNegativeDifferences"),
    202: _edges("XV clue", "sum"),
    300: Kind("thermometer", lines.thermometers, {"thermometers": (), "slow": ()}),
    301: Kind("killer cage", areas.killer_cages, _CAGES),
    302: Kind("clones", areas.clones, _GROUPS),
    303: Kind("quadruple", areas.quadruples, {"clues": ("corner", "digits")}),
    304: Kind("look-and-say cage", areas.look_and_say_cages, _CAGES),
    305: _cells("different values", "killer"),
    306: _cells("counting circles", "counting-circles"),
    400: Kind("renban", lines.renbans, _LINES),
    401: Kind("whisper", lines.whispers, {**_LINES, "minDifference": ()}),
    402: _lines("palindrome", "palindrome", 2),
    403: _lines("between line", "between", 3),
    404: Kind("region sum line", lines.region_sums, {**_LINES, "singleRegionTotals": ()}),
    405: _lines("sequence line", "sequence", 3),
    406: Kind("entropic line", lines.entropic_lines, {**_LINES, **_GROUPS}),
    407: Kind("lockout line", lines.lockouts, _LINES),
    408: Kind("arrow", lines.arrows, {"bulbsWithArrows": ("bulbCells", "arrows")}),
    409: _lines("double arrow", "double-arrow", 3),
    500: _outside("little-killer", "sum"),
    501: _outside("sandwich", "sum"),
    502: _outside("x-sum", "sum"),
    503: _outside("skyscraper", "count"),
    504: _outside("numbered-room", "value"),
    600: _cells("row indexers", "indexer", of="row"),
    601: _cells("column indexers", "indexer", of="column"),
    1000: Kind("custom constraint", drawings.custom_code, is_unread=True),
    2000: Kind("cosmetic line", drawings.drawn_lines, is_unread=True),
    2001: Kind("cosmetic cage", drawings.drawn_cages, is_unread=True),
    2002: Kind("cosmetic symbol", drawings.drawn_symbols, is_unread=True),
    2003: Kind("rows and columns", areas.rows_and_columns),
}
