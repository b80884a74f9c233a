"""The tables that a type of rule has for some drawings: each key from what is drawn."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, get_args, get_origin

from gridproof.board import Board, Cell
from gridproof.catalogue.fields import REQUIRED, Key, rule_keys
from gridproof.catalogue.registry import rule_class
from gridproof.errors import PuzzleError, place, quoted
from gridproof.formats.drawings.places import main_diagonals
from gridproof.puzzle import Glossary, Rule
from gridproof.puzzle.profile import profile_of
from gridproof.puzzle.unread import Unread

Table = dict[str, Any]
_NOT_FOR_LABELS = ("reads", "loop", "colour", "draw", "text", "empty")


def tables_for(
    written: Mapping[str, Any], drawings: Sequence[Unread], board: Board, glossary: Glossary
) -> list[Table]:
    """The tables, as a puzzle file has them, that read these drawings as one type of rule.

    `written` has the type and the keys that are not drawn. Those are never overridden.
    """
    table = {key.lower(): value for key, value in written.items()}
    if not isinstance(table.get("type"), str):
        raise PuzzleError('it needs a key like type = "killer"')
    rule = rule_class(table["type"], glossary)
    keys = rule_keys(rule)
    if str(table.get("label")).lower() == "ignore":
        del table["label"]
        drawings = [drawing._replace(label="") for drawing in drawings]
    _require_one_label_to_a_cage(drawings)
    labels = list(dict.fromkeys(drawing.label for drawing in drawings if drawing.label))
    if "together" not in keys and table.pop("together", False):
        if labels[1:]:
            raise _label_left_over("one rule cannot take both", *labels[:2])
        cells = dict.fromkeys(cell for drawing in drawings for cell in drawing.cells)
        drawings = [drawings[0]._replace(cells=tuple(cells), label="".join(labels))]
    if "cells" not in keys and "groups" in keys and keys["groups"].default is REQUIRED:
        if labels:
            raise _label_left_over("this type has no key left for the label", labels[0])
        return [{"groups": [_names(drawing.cells) for drawing in drawings], **table}]
    tables = {}
    for drawing in drawings:
        with place(f"{rule.type} {drawing.place}".strip()):
            filled = _places(rule, drawing, board, rule.type in glossary.types) | table
            if drawing.label:
                key = _key_for_label(keys, filled, drawing.label)
                filled[key] = _label(drawing.label, keys[key].kind, board)
        tables[repr(filled)] = filled
    return list(tables.values())


def _label_left_over(cause: str, *labels: str) -> PuzzleError:
    named = " and ".join(map(quoted, labels))
    return PuzzleError(f"{cause} {named}; if the labels mean nothing, add label=ignore")


def _require_one_label_to_a_cage(drawings: Sequence[Unread]) -> None:
    """A link may show one number on a cage, and store another."""
    first: dict[frozenset[Cell], str] = {}
    for cage in (each for each in drawings if each.label and each.look.noun == "cage"):
        if (label := first.setdefault(frozenset(cage.cells), cage.label)) != cage.label:
            raise _label_left_over(f"the cage on {_names(cage.cells)} has both", label, cage.label)


def _names(cells: Sequence[Cell]) -> str:
    return " ".join(map(str, cells))


def _places(rule: type[Rule], drawing: Unread, board: Board, is_defined: bool) -> Table:
    keys, cells, table = rule_keys(rule), drawing.cells, dict[str, Any]()
    if not cells:
        return table
    if len(cells) > 3 and cells[0] == cells[-1]:
        if is_defined and "loop" not in keys:
            raise PuzzleError(
                "the line is closed; give the type a key loop, to say what that means"
            )
        cells = cells[:-1]
        table |= {"loop": True} if "loop" in keys else {}
    for key in {"at", "cell"} & keys.keys() if len(cells) == 1 else ():
        table[key] = str(cells[0])
    if len(cells) == 1 and board.is_outside(cells[0]):
        direction = drawing.direction or board.inward(cells[0])
        table |= {"direction": str(direction)} if "direction" in keys else {}
        if drawing.direction and not keys.keys() & {"direction", "cells"}:
            raise PuzzleError("it points along a diagonal, and this type has no direction")
        cells = board.sightline(cells[0], direction)
    elif drawing.direction and "direction" in keys:
        table["direction"] = str(drawing.direction)
    if rule.type == "diagonal" and not is_defined:
        inside = {cell for cell in cells if not board.is_outside(cell)}
        on = [slope for slope, diagonal in main_diagonals(board).items() if diagonal == inside]
        if not on:
            raise PuzzleError("it is no main diagonal; to forbid repeats on it, say killer")
        table["slope"] = on[0]
    for key in {"circle", "pill"} & keys.keys():
        table[key], cells = _names(cells[: drawing.head]), cells[drawing.head :]
    if "cells" in keys:
        table["cells"] = _names(list(dict.fromkeys(cells)) if profile_of(rule).is_set else cells)
    return table


def _key_for_label(keys: Mapping[str, Key], table: Table, label: str) -> str:
    """The key written as `label`, or else the first that is still to fill."""
    asked = [key for key, value in table.items() if value == "label" and key in keys]
    free = [
        name
        for name, key in keys.items()
        if name not in (*table, *_NOT_FOR_LABELS)
        and (key.default in (REQUIRED, None) or type(key.default) is int)
    ]
    if not asked + free:
        raise _label_left_over("this type has no key left for the label", label)
    return (asked + free)[0]


def _label(label: str, kind: Any, board: Board) -> object:
    while get_origin(kind) is Annotated:
        kind = get_args(kind)[0]
    if kind is str or not re.fullmatch(r"-?[0-9]{1,12}(?:[ ,]+-?[0-9]{1,12})*", label):
        return label
    words = re.split("[ ,]+", label)
    if get_origin(kind) is tuple:  # A quadruple's digits are often run together.
        is_run = board.side < 10 and "-" not in label
        return [int(word) for word in (re.findall("[0-9]", label) if is_run else words)]
    return int(label) if len(words) == 1 else list(map(int, words))
