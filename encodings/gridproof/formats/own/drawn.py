"""Drawings in a puzzle file: the `drawn` key of a rule, and the comments marked unread."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from gridproof.board import Cell, Direction
from gridproof.board.cell_lists import cell_words
from gridproof.catalogue.fields import known_keys, read_text, read_value
from gridproof.errors import PuzzleError, place, quoted
from gridproof.limits import MAX_CELLS_IN_RULE, MAX_RULES
from gridproof.puzzle.keys import Within
from gridproof.puzzle.look import Look
from gridproof.puzzle.unread import UNCLEAR_SENTENCE, Unread


def comment_tables(look: Look, parts: Sequence[Unread]) -> list[dict[str, Any]]:
    """The tables of the comments for one look. Each sentence is a formula to fill in."""
    if look == UNCLEAR_SENTENCE and all(part.label for part in parts):
        return [{"type": "formula", "holds": "", "text": part.label} for part in parts]
    return [_group_table(look, parts)]


def read_comment(table: Mapping[str, Any]) -> list[Unread]:
    """The parts in one of `comment_tables`."""
    if table.get("type") != "formula" or "text" not in table:
        return read_group(table)
    if table.get("holds"):
        raise PuzzleError('it has a formula now, so take off its "# unread:"')
    return [Unread(UNCLEAR_SENTENCE, label=read_text(table["text"]))]


def _group_table(look: Look, parts: Sequence[Unread]) -> dict[str, Any]:
    """A table that is a rule, or several, once a type stands in place of the look."""
    drawn = list(map(_written, parts))
    if drawn == [""]:
        return {"type": str(look)}
    return {"type": str(look), "drawn": drawn}


def _written(part: Unread) -> str | dict[str, Any]:
    cells = " ".join(str(cell) for cell in part.cells if min(cell) >= 0)
    details = {
        "label": part.label,
        "direction": str(part.direction or ""),
        "head": part.head if part.head > 1 else None,
    }
    stated = {key: value for key, value in details.items() if value}
    return {"cells": cells, **stated} if stated else cells


def read_group(table: Mapping[str, Any]) -> list[Unread]:
    """The drawings in a table that names a look, or that has a `drawn` key."""
    look = Look.parse(str(table.get("type", "")))
    drawn = table.get("drawn", [table.get("cells", "")])
    with place("drawn"):
        if not isinstance(drawn, list) or not 0 < len(drawn) <= MAX_RULES:
            raise PuzzleError(f'expected a list like ["r1c1 r1c2"], not {quoted(drawn)}')
        return [_read(look, item if isinstance(item, dict) else {"cells": item}) for item in drawn]


def _read(look: Look, item: Mapping[str, Any]) -> Unread:
    keys = known_keys(item, ("cells", "label", "direction", "head"))
    words = cell_words(read_text(keys.get("cells", "")))
    if len(words) > MAX_CELLS_IN_RULE:
        raise PuzzleError(f"there are more cells than the limit of {MAX_CELLS_IN_RULE:,}")
    return Unread(
        look,
        tuple(map(Cell.parse, words)),
        str(keys.get("label", "")),
        read_value(Direction, keys["direction"]) if "direction" in keys else None,
        read_value(Annotated[int, Within(1, MAX_CELLS_IN_RULE)], keys.get("head", 1)),
    )
