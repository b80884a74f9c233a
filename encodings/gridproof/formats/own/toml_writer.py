"""From a `Puzzle` back to the tables, and the text, of a puzzle file."""

import json
import re
from collections.abc import Mapping
from fractions import Fraction
from string import ascii_letters
from typing import Any

from gridproof.board import Board, Cell, Direction, Regions, boxes, rectangle
from gridproof.catalogue.data_keys import keys_naming_data
from gridproof.catalogue.fields import rule_keys
from gridproof.formats.own.document import FORMAT, OWN_NAMES
from gridproof.formats.own.drawn import comment_tables
from gridproof.language.data import FrozenData
from gridproof.puzzle import Glossary, Puzzle, Rule
from gridproof.puzzle.keys import UnknownNumber
from gridproof.puzzle.stub import Stub
from gridproof.puzzle.unread import by_look

_STUB_ADVICE = """\
# Each [define] below with holds = "" stops `solve`. Write there a formula of its keys that says all
# that its text says, or "True" if it is only decoration. `gridproof check` tries what you write.
"""
_UNREAD_ADVICE = """\
# Each line below that is marked unread could not be read as a rule, and may stop `solve`.
# Take off its "# unread:" and fill in its formula, or put a rule's name as its type.
# Delete the line if it states no rule, or none that the file lacks.
"""
_LISTS_ADVICE = "# For a rule about all the clues of a type together, take off the #.\n"


def to_document(puzzle: Puzzle) -> dict[str, Any]:
    """The tables of the puzzle's file, without the keys that have their default."""
    board, digits = puzzle.board, puzzle.digits
    texts = {
        "title": puzzle.title,
        "author": puzzle.author,
        "source": puzzle.source,
        "notes": puzzle.notes,
    }
    document: dict[str, Any] = {"format": FORMAT, **{k: text for k, text in texts.items() if text}}
    if board.is_hex:
        document |= {"shape": "hex", "rows": list(board.row_lengths)}
    else:
        square = board.height == board.width
        document["size"] = board.width if square else f"{board.height}x{board.width}"
    if board.grids:
        document["grids"] = [f"{first}-{last}" for first, last in board.grids]
    covered = {cell for ends in board.grids for cell in rectangle(*ends)}
    if holes := sorted(board.holes & covered if board.grids else board.holes):
        document["holes"] = written_value(holes)
    if digits != range(1, board.side + 1):
        document["digits"] = f"{digits[0]}-{digits[-1]}"
    if puzzle.region_size:
        document |= {"regions": "find", "region_size": puzzle.region_size}
    elif not puzzle.regions:
        document["regions"] = "none"
    elif puzzle.regions != boxes(board):
        document["regions"] = region_picture(board, puzzle.regions)
    if puzzle.extra_houses:
        document["houses"] = written_value(puzzle.extra_houses)
    if not puzzle.latin:
        document["latin"] = False
    if board.extra:
        document["extra_cells"] = board.extra
    if puzzle.givens:
        document["givens"] = givens_picture(puzzle)
    if stored := {cell: str(d) for cell, d in puzzle.stored_solution.items() if d in digits}:
        document["solution"] = _picture(board, stored)
    if fog := puzzle.fog:
        triggers = [dict(zip(each._fields, map(written_value, each))) for each in fog.triggers]
        parts = {"lit": written_value(fog.lit), "triggers": triggers}
        document["fog"] = {key: value for key, value in parts.items() if value}
    document["rules"] = [rule_table(rule, puzzle.glossary) for rule in puzzle.rules]
    return document | dict(puzzle.glossary.tables)


def rule_table(rule: Rule, glossary: Glossary | None = None) -> dict[str, Any]:
    """The rule as a puzzle file has it: its type, and each key that is not the default.

    A key that named the `glossary`'s data names it again.
    """
    table, naming_data = {"type": rule.type}, keys_naming_data(rule, glossary)
    for name, key in rule_keys(type(rule)).items():
        value = getattr(rule, key.field)
        if name in naming_data:
            table[name] = naming_data[name]
        elif value != key.default or isinstance(value, UnknownNumber):
            table[name] = written_value(value, glossary)
    return table


def written_value(value: Any, glossary: Glossary | None = None) -> Any:
    """A key's value as a puzzle file writes it, such as `"r1c1 r1c2"` for two cells."""
    if isinstance(value, Cell | Direction | UnknownNumber):
        return str(value)
    if isinstance(value, FrozenData):
        return value.written
    if isinstance(value, Fraction):
        return float(value)
    if isinstance(value, Rule):
        return rule_table(value, glossary)
    if isinstance(value, tuple | list):
        items = [written_value(item, glossary) for item in value]
        return " ".join(items) if value and isinstance(value[0], Cell) else items
    return value


def write_toml(puzzle: Puzzle) -> str:
    """The text of a puzzle file that reads as this puzzle."""
    document = to_document(puzzle)
    stubs, others = puzzle.open_stubs, by_look(puzzle.unread_beside_stubs)
    tables = [*document.pop("rules"), *(clue for stub in stubs for clue in stub.clues)]
    rules = "".join(f"  {toml_value(table)},\n" for table in tables)
    for group in others.items():
        rules += "".join(f"  # unread: {toml_value(table)},\n" for table in comment_tables(*group))
    own = {key: _table(key, document.pop(key)) for key in OWN_NAMES if key in document}
    if lists := "".join(map(_list_of_clues, stubs)):
        own["data"] = own.get("data", "\n[data]\n") + _LISTS_ADVICE + lists
    below = "".join([*own.values(), *map(_stub, stubs)])
    advice = _STUB_ADVICE * bool(stubs) + _UNREAD_ADVICE * bool(others)
    lines = [
        f'{key} = """\n{value}"""'
        if key in ("givens", "regions", "solution") and "\n" in value
        else f"{key} = {toml_value(value)}"
        for key, value in document.items()
    ]
    return "\n".join([*lines, f"{advice}rules = [\n{rules}]\n{below}"])


def _table(heading: str, entries: Mapping[str, Any]) -> str:
    """A definition of a type gets a heading of its own."""
    apart = {k: v for k, v in entries.items() if heading == "define" and isinstance(v, dict)}
    lines = [_entry(key, value) for key, value in entries.items() if key not in apart]
    top = f"\n[{heading}]\n{''.join(lines)}" if lines or not apart else ""
    return top + "".join(_table(f"{heading}.{_key(k)}", table) for k, table in apart.items())


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else toml_value(key)


def _entry(key: str, value: Any) -> str:
    """A text of several lines is written on several."""
    if key == "text" and isinstance(value, str) and "\n" in value:
        lines = "\n".join(toml_value(line)[1:-1] for line in value.split("\n"))
        return f'{key} = """\n{lines}"""\n'
    return f"{_key(key)} = {toml_value(value)}\n"


def _stub(stub: Stub) -> str:
    """Its formula comes last, below all that helps to write it."""
    known = {key: value for key, value in stub.definition.items() if key != "holds"}
    remarks = "".join(f"# {remark}\n" for remark in stub.remarks)
    return f'{_table(f"define.{stub.name}", known)}{remarks}holds = ""\n'


def _list_of_clues(stub: Stub) -> str:
    """Data that is left as a comment, since most rules have no use for it."""
    places = [
        " ".join(str(clue[key]) for key in ("circle", "pill", "cell", "cells") if key in clue)
        for clue in stub.clues
    ]
    name = f"every_{stub.name.replace('-', '_')}"
    return f"# {name} = {toml_value(places)}\n" if places[1:] and all(places) else ""


def toml_value(value: Any) -> str:
    """A value as TOML on one line."""
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_key(key)} = {toml_value(v)}" for key, v in value.items()) + " }"
    if isinstance(value, list):
        return f"[{', '.join(map(toml_value, value))}]"
    # JSON's scalars are TOML's too, once the characters that TOML forbids are escaped or replaced.
    # A stub's keys are not checked until it is filled in, and may hold a date.
    text = re.sub("[\ud800-\udfff]", "\ufffd", json.dumps(value, ensure_ascii=False, default=str))
    return re.sub("[\x7f-\x9f]", lambda match: f"\\u{ord(match[0]):04x}", text)


def givens_picture(puzzle: Puzzle) -> str:
    """The picture of the givens, with a dot for each cell that has none."""
    written = {cell: "/".join(map(str, held)) for cell, held in puzzle.givens.items()}
    return _picture(puzzle.board, written)


def region_picture(board: Board, regions: Regions) -> str:
    """The picture of the regions, with a letter or a number for each."""
    names = ascii_letters.swapcase() if len(regions) <= 52 else range(len(regions))
    return _picture(board, {c: str(name) for name, cells in zip(names, regions) for c in cells})


def _picture(board: Board, written: Mapping[Cell, str]) -> str:
    width = max(map(len, written.values()), default=1)
    gap = " " if width > 1 or board.is_hex else ""
    return "".join(
        " " * ((board.width - len(row)) * (width + 1) // 2)
        + gap.join(written.get(cell, ".").rjust(width) for cell in row)
        + "\n"
        for row in board.frame
    )
