"""From a `Puzzle` to a playable f-puzzles or SudokuPad link."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import quote

from gridproof.board import Cell
from gridproof.catalogue.loose_numbers import standings
from gridproof.errors import PuzzleError
from gridproof.formats.fpuzzles.cosmetics import Item, cell_names, cosmetics, inert
from gridproof.formats.fpuzzles.equivalents import Equivalents
from gridproof.formats.fpuzzles.names import STATED_HEADING, UNREAD_KEY, default_region
from gridproof.formats.importing.lz_string import deflate
from gridproof.formats.own.toml_writer import rule_table, toml_value
from gridproof.formats.reference import entry_of
from gridproof.puzzle import RULE_TYPES, Puzzle, Rule
from gridproof.puzzle.shapes import Badge, Cage, Shape, Stroke
from gridproof.puzzle.unread import Unread
from gridproof.rules.general import Combination

_SHOWN_BY_CONSTRAINT = (
    *("cells", "at", "circle", "pill", "sum", "count", "contains", "direction", "digits"),
    *("dot", "by", "parity", "slope", "loop", "exempt", "reads"),
)


def fpuzzles_link(puzzle: Puzzle) -> str:
    return f"https://www.f-puzzles.com/?load={_payload(puzzle)}"


def sudokupad_link(puzzle: Puzzle) -> str:
    return f"https://sudokupad.app/fpuz{quote(_payload(puzzle), safe='')}"


def _payload(puzzle: Puzzle) -> str:
    return deflate(json.dumps(to_fpuzzles(puzzle), ensure_ascii=False, separators=(",", ":")))


def to_fpuzzles(puzzle: Puzzle) -> dict[str, Any]:
    _require_fit(puzzle)
    equivalents = Equivalents(puzzle)
    items: list[Item] = []
    checked: list[Rule] = []
    stated: list[Rule] = []
    for rule in puzzle.rules:
        is_usual = rule.type in RULE_TYPES and not standings(vars(rule).values())
        constraints = equivalents.of(rule) if is_usual else []
        (checked if constraints else stated).append(rule)
        items += constraints or _drawn(rule.draw(puzzle))
    squares, odd_givens = _squares(puzzle)
    items += _drawn([*odd_givens, *map(_sketch, filter(lambda p: p.cells, puzzle.unread))])
    loose = [*map(Unread, _board_rules(puzzle, odd_givens)), *puzzle.unread]
    data: dict[str, Any] = {
        "size": puzzle.board.width,
        **{key: inert(text) for key in ("title", "author") if (text := getattr(puzzle, key))},
        "ruleset": inert(_rules_text(puzzle, checked, stated, loose)),
        "grid": [[squares[cell] for cell in row] for row in puzzle.board.rows],
    }
    for key, item in items:
        if key == "givenPencilMarks":
            squares[item][key] = sorted(equivalents.candidates[item])
        elif item is True:
            data[key] = True
        elif key != "negative" or item not in data.get(key, ()):
            data.setdefault(key, []).append(item)
    if STATED_HEADING in data["ruleset"]:
        parts = [*(Unread(f"{rule.name}, stated in the rules text") for rule in stated), *loose]
        data[UNREAD_KEY] = [{"what": inert(p.what), "cells": cell_names(p.cells)} for p in parts]
    if all(cell in puzzle.stored_solution for cell in puzzle.board.cells):
        data["solution"] = [puzzle.stored_solution[cell] for cell in puzzle.board.cells]
    return data


def _require_fit(puzzle: Puzzle) -> None:
    board = puzzle.board
    misfits = {
        f"a {board}": board.is_hex or board.height != board.width,
        "rows and columns in which digits repeat (latin = false)": not puzzle.latin,
        "cells off the grid (extra_cells)": board.extra > 0,
        "a board with holes or with several grids": not board.is_plain,
        'a number written "?"': any(rule.open_keys for rule in puzzle.rules),
    }
    for cause, applies in misfits.items():
        if applies:
            raise PuzzleError(f"the f-puzzles format, which both links use, cannot hold {cause}")


def _drawn(shapes: Iterable[Shape]) -> list[Item]:
    return [item for shape in shapes for item in cosmetics(shape)]


def _sketch(part: Unread) -> Shape:
    return Stroke(part.cells) if "line" in part.what else Cage(part.cells, "?")


def _squares(puzzle: Puzzle) -> tuple[dict[Cell, dict[str, Any]], list[Badge]]:
    """The grid's cells, and the givens that have to be drawn since no cell can hold them."""
    size = puzzle.board.width
    labels = {cell: n for n, region in enumerate(puzzle.regions) for cell in region}
    squares: dict[Cell, dict[str, Any]] = {
        cell: {} if labels.get(cell) == default_region(cell, size) else {"region": labels.get(cell)}
        for cell in puzzle.board.cells
    }
    odd_givens = []
    for cell, digits in puzzle.givens.items():
        if len(digits) == 1 and 1 <= digits[0] <= size:
            squares[cell] |= {"value": digits[0], "given": True}
        else:
            odd_givens.append(Badge(cell, "/".join(map(str, digits))))
    return squares, odd_givens


def _board_rules(puzzle: Puzzle, odd_givens: list[Badge]) -> Iterator[str]:
    if puzzle.digits != range(1, puzzle.board.width + 1):
        yield f"the digits are {puzzle.digits[0]} to {puzzle.digits[-1]}"
    if puzzle.region_size:
        yield f"the regions, to be found, are connected and have {puzzle.region_size} cells each"
    for house in puzzle.extra_houses:
        yield f"no digit repeats in {' '.join(map(str, house))}"
    for heading, entries in puzzle.glossary.tables.items():
        for name, entry in entries.items():
            if not (heading == "define" and isinstance(entry, dict) and "text" in entry):
                verb = "is some number of" if heading == "unknowns" else "is"
                yield f"{name} {verb} {toml_value(entry)}"
    for given in odd_givens:
        yield f"{given.cell} is given as {given.text}"


def _rules_text(
    puzzle: Puzzle, checked: list[Rule], stated: list[Rule], loose: list[Unread]
) -> str:
    has_regions = puzzle.regions or puzzle.region_size
    parts = [
        f"No digit repeats in a {'row, column or region' if has_regions else 'row or column'}.",
        *_statements(checked, in_full=False),
    ]
    if stated or loose:
        parts += [STATED_HEADING, *_statements(stated, in_full=True)]
        parts += [f"Also: {part}." for part in loose]
    # Notes that came from an earlier export say some of this already.
    return "\n\n".join(filter(None, [puzzle.notes, *(p for p in parts if p not in puzzle.notes)]))


def _statements(rules: list[Rule], in_full: bool) -> Iterator[str]:
    """For each type its help and each rule's keys, less those that a constraint shows by itself."""
    by_type: dict[str, list[Rule]] = defaultdict(list)
    for rule in rules:
        by_type[rule.type].append(rule)
    kinds = {**RULE_TYPES, **{inner.type: type(inner) for rule in rules for inner in _within(rule)}}
    for name, alike in by_type.items():
        hidden = ("type",) if in_full else ("type", *_SHOWN_BY_CONSTRAINT)
        settings = (
            ", ".join(f"{k} = {toml_value(v)}" for k, v in _keys(rule).items() if k not in hidden)
            for rule in alike
        )
        lines = [f"- {line}" for line in dict.fromkeys(settings) if line]
        yield "\n".join([f"{name}: {_help(kinds[name])}", *lines])
    for name in dict.fromkeys(name for rule in rules for name in _types_named(rule)):
        if name not in by_type:
            yield f"{name}, only where it is named above: {_help(kinds[name])}"


def _within(rule: Rule) -> Iterator[Rule]:
    yield rule
    yield from (inner for part in _parts(rule) for inner in _within(part))


def _parts(rule: Rule) -> tuple[Rule, ...]:
    return rule.rules if isinstance(rule, Combination) else ()


def _keys(rule: Rule) -> dict[str, Any]:
    """A rule's table, with the defaults that its help names without giving their values."""
    named = _code_words(rule)
    defaults = {k: v for k, v in vars(rule).items() if k in named and type(v) in (int, bool, str)}
    return defaults | rule_table(rule)


def _types_named(rule: Rule) -> Iterator[str]:
    """The other types that a player must know: those in its help, and those of its parts."""
    yield from (name for name in _code_words(rule) if name in RULE_TYPES and name not in vars(rule))
    for inner in _parts(rule):
        yield inner.type
        yield from _types_named(inner)


def _code_words(rule: Rule) -> list[str]:
    return re.findall(r"`([\w-]+)[^`]*`", _help(type(rule)))


def _help(kind: type[Rule]) -> str:
    return " ".join(entry_of(kind).help.split())
