"""The stubs in a puzzle file: definitions with an empty `holds`, which are read as unread parts."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from gridproof.board import Board, Cell, Direction
from gridproof.catalogue.fields import read_text, read_value
from gridproof.catalogue.registry import as_word, known_types
from gridproof.errors import PuzzleError, place
from gridproof.formats.own.drawn import read_group
from gridproof.language.data import position
from gridproof.limits import MAX_NAMES, MAX_RULES
from gridproof.puzzle.keys import Name
from gridproof.puzzle.look import Look
from gridproof.puzzle.stub import Stub
from gridproof.puzzle.unread import UNCLEAR_SENTENCE, Unread

BETWEEN_SENTENCES = "\n\n"
_NO_LABELS = ("type", "at", "cell", "circle", "pill", "cells", "loop", "direction", "colour")


def unfilled(document: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    """The definitions whose formula is empty, by their headings."""
    defined = document.get("define")
    return {
        head: table
        for head, table in (defined.items() if isinstance(defined, dict) else ())
        if isinstance(table, dict)
        and isinstance(table.get("holds"), str)
        and not table["holds"].strip()
    }


def type_of(table: object) -> str:
    """The type that a rule's table names, if it names one."""
    return as_word(str(table.get("type", ""))) if isinstance(table, dict) else ""


def without_stubs(
    document: Mapping[str, Any], rule_lines: Sequence[int]
) -> tuple[dict[str, Any], Sequence[int]]:
    """The tables of all that is finished, and the lines on which those rules stand."""
    heads, rest = unfilled(document), dict(document)
    if heads:
        rest["define"] = {head: it for head, it in rest["define"].items() if head not in heads}
    if heads and isinstance(tables := rest.get("rules"), list):
        names = set(map(as_word, heads))
        kept = [k for k, table in enumerate(tables) if type_of(table) not in names]
        rest["rules"] = [tables[k] for k in kept]
        rule_lines = [rule_lines[k] for k in kept] if len(rule_lines) == len(tables) else ()
    empty = [heading for heading in ("define", "data") if rest.get(heading) == {}]
    return {key: value for key, value in rest.items() if key not in empty}, rule_lines


def read_stubs(document: Mapping[str, Any], board: Board) -> list[Stub]:
    """The stubs of a file whose other tables have been read."""
    heads, tables = unfilled(document), document.get("rules", [])
    if len(heads) > MAX_NAMES or (heads and len(tables) > MAX_RULES):
        raise PuzzleError(f"the limits are {MAX_NAMES:,} definitions and {MAX_RULES:,} rules")
    clues: dict[str, list[Any]] = {as_word(head): [] for head in heads}
    for table in tables if heads else ():
        clues.get(type_of(table), []).append(table)
    taken = {as_word(head) for head in document["define"].keys() - heads.keys()} if heads else set()
    stubs = []
    for head, definition in heads.items():
        with place(f"define: {head}"):
            name = read_value(Name, as_word(head))
            if name in taken or name in known_types("formula"):
                raise PuzzleError(f"there is already a rule of type {name!r}")
            taken.add(name)
            stubs.append(stub_of(name, definition, clues[name], board))
    return stubs


def stub_of(
    name: str, definition: Mapping[str, Any], clues: Sequence[Mapping[str, Any]], board: Board
) -> Stub:
    """The stub that these tables are."""
    with place("look"):
        look = Look.parse(read_text(definition.get("look", "")) or name)
    if look == UNCLEAR_SENTENCE:  # A stored solution can excuse a sentence, but never a stub.
        look = Look(name)
    with place("text"):
        paragraphs = re.split(r"\n\s*\n", read_text(definition.get("text", "")))
    sentences = [Unread(UNCLEAR_SENTENCE, label=it.strip()) for it in paragraphs if it.strip()]
    drawings: list[Unread] = []
    for number, clue in enumerate(clues, 1):
        with place(f"its clue {number}"):
            drawn = read_group(clue) if "drawn" in clue else [_drawing(clue, board)]
            drawings += [each._replace(look=look) for each in drawn]
    return Stub(name, definition, tuple(clues), (*drawings,) or (Unread(look),), (*sentences,))


def _drawing(clue: Mapping[str, Any], board: Board) -> Unread:
    """Every key that gives no place counts as its label, so that `--as` cannot lose it."""

    def cells_of(*keys: str) -> tuple[Cell, ...]:
        lists = (read_value(tuple[Cell, ...], clue[key], board) for key in keys if key in clue)
        return sum(lists, ())

    head = cells_of("circle", "pill")
    cells = head + cells_of("cell", "cells")
    if "at" in clue:
        cells = (position(read_text(clue["at"]), board),)
    return Unread(
        Look(""),
        cells + cells[:1] if clue.get("loop") is True else cells,
        " ".join(_label(value) for key, value in clue.items() if key not in _NO_LABELS),
        read_value(Direction, clue["direction"]) if "direction" in clue else None,
        len(head) or 1,
    )


def _label(value: object) -> str:
    if not isinstance(value, list):
        return str(value)
    are_letters = all(isinstance(item, str) and len(item) == 1 for item in value)
    return ("" if are_letters else " ").join(map(str, value))
