"""SudokuPad's cages, which f-puzzles data may hold too."""

import re
from collections.abc import Sequence

from gridproof.board import Board, Cell
from gridproof.errors import quoted
from gridproof.formats.drawings.colours import opacity
from gridproof.formats.drawings.parts import Area, Ink
from gridproof.formats.drawings.symbols import is_number
from gridproof.formats.foreign_json import JsonNode
from gridproof.formats.imports.draft import Draft

_LABEL_KEYS = ("value", "cageValue", "sum")
_CAGE_KEYS = (
    *(*_LABEL_KEYS, "cells", "unique", "hidden", "type", "style", "fromConstraint"),
    *("fontC", "outlineC", "textColor", "borderColor"),
)
_HOUSES = ("rowcol", "region", "disjoint", "extraregion")


def labels_of(clue: JsonNode, keys: Sequence[str] = _LABEL_KEYS) -> list[str]:
    """The different labels under these keys. A `cageValue` starts with its place, as in r1c1=3."""
    found = []
    for key in keys:
        value = clue.at(key).value
        parts = value if isinstance(value, list) else [value]
        text = " ".join(JsonNode(part).text() for part in parts if type(part) in (str, int, float))
        if key == "cageValue":
            text = re.sub(r"(?i)\A\s*r[0-9]+c[0-9]+\s*(?:[:=]|\Z)", "", text)
        found.append(text.strip())
    return list(dict.fromkeys(filter(None, found)))


def is_line(cage: JsonNode, cells: Sequence[Cell]) -> bool:
    """Whether it is an unseen cage that stands for a row or a column."""
    is_unseen = cage.at("hidden").flag() or cage.at("type").text() == "rowcol"
    is_straight = any(len(set(numbers)) == 1 for numbers in zip(*cells))
    return is_unseen and is_straight and cage.at("unique").flag()


def read_cage(
    cage: JsonNode, cells: Sequence[Cell], board: Board, draft: Draft, may_repeat: bool = False
) -> bool:
    """Add the cage as a rule or else as a drawing, and say whether it became a rule.

    With `may_repeat`, a visible cage's `unique` is not believed.
    """
    # A house is saved with the sum of 1 to n, which the player never sees.
    is_house = any(cage.at(key).text() in _HOUSES for key in ("style", "type"))
    labels = labels_of(cage, _LABEL_KEYS[:-1] if is_house else _LABEL_KEYS)
    unique, hidden = cage.at("unique").flag(), cage.at("hidden").flag()
    others = cage.unknown_keys(_CAGE_KEYS)
    ink = Ink(cage.at("outlineC").text() or cage.at("borderColor").text())
    if (hidden or not opacity(ink.colour)) and not (labels or unique or others):
        return False
    is_clear = len(labels) < 2 and all(map(is_number, labels)) and not others
    if unique:
        is_stated = hidden or is_house or not may_repeat
    else:
        is_stated = cage.at("unique").value is not None and bool(labels and cage.at("sum").text())
    if is_clear and is_stated and all(cell in board for cell in cells):
        draft.add("killer" if unique else "sum", cells=cells, sum=next(map(int, labels), None))
        return True
    seen = tuple(cell for cell in cells if cell in board or board.is_outside(cell))
    draft.picture.areas += [Area("cage", seen, ink, label) for label in labels or [""]]
    for key in others:
        draft.cannot_read(f"cage key {quoted(key)}", seen, "".join(labels_of(cage, [key])))
    return False
