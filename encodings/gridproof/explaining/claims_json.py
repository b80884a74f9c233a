"""Claims as `--json` prints them, in the same keys for a step and for a line of its argument."""

from collections.abc import Mapping, Sequence
from typing import Any

from gridproof.board import Cell
from gridproof.explaining.argument import Line
from gridproof.explaining.knowledge import Claim
from gridproof.explaining.quantities import QUANTITY, Quantity
from gridproof.puzzle import Puzzle
from gridproof.puzzle.layers import key_name
from gridproof.puzzle.marks import Marks
from gridproof.puzzle.solution import DIGITS


def line_json(puzzle: Puzzle, line: Line) -> dict[str, object]:
    """One entry of a step's `argument`."""
    places: dict[Cell, tuple[int, ...]] = {}
    removes: dict[Cell, list[int]] = {}
    for (layer, cell, digit), is_true in line.claims:
        if layer == DIGITS and not is_true:
            removes.setdefault(cell, []).append(digit)
        elif layer == DIGITS and puzzle.one_digit_each:
            places[cell] = (digit,)
    return {
        **claims_json(puzzle, line.claims, places, removes),
        "because": [name.to_json() for name in line.because],
        "text": line.text,
        "kind": line.kind,
        "depth": line.depth,
        **({"step": line.step} if line.step else {}),
    }


def claims_json(
    puzzle: Puzzle,
    claims: Sequence[Claim],
    places: Mapping[Cell, tuple[int, ...]],
    removes: Mapping[Cell, Sequence[int]],
) -> dict[str, object]:
    """`places` and `removes`, and whichever other keys the claims need."""
    others: dict[str, Any] = {}
    quantities: dict[Quantity, dict[str, Any]] = {}
    for (name, key, value), is_true in claims:
        if name == QUANTITY:
            _note(quantities.setdefault(key, _named(key)), key, value, is_true)
        elif name != DIGITS:
            layer = puzzle.layers[name]
            heading = "marks" if isinstance(layer, Marks) else "layers"
            heading = heading if is_true or not layer.values else "excludes"
            entries = others.setdefault(heading, {}).setdefault(layer.name, {})
            place = "" if layer.is_single else key_name(key)
            if heading == "excludes":
                entries.setdefault(place, []).append(value)
            else:
                entries[place] = value if layer.values else is_true
        elif is_true and key not in places:
            others.setdefault("holds", {}).setdefault(str(key), []).append(value)
    return {
        "places": {
            str(cell): held[0] if len(held) == 1 else list(held) or None
            for cell, held in places.items()
        },
        "removes": {str(cell): list(digits) for cell, digits in removes.items()},
        **others,
        **({"quantities": list(quantities.values())} if quantities else {}),
    }


def _named(quantity: Quantity) -> dict[str, Any]:
    which: dict[str, Any] = (
        {"digit" if quantity.kind == "digit" else "mark": quantity.which}
        if quantity.is_flag
        else {}
    )
    return {"kind": quantity.kind, "cells": list(map(str, quantity.cells)), **which}


def _note(entry: dict[str, Any], quantity: Quantity, value: int, is_true: bool) -> None:
    number = value if isinstance(value, int) else float(value)  # A halved value is a fraction.
    if quantity.is_flag:
        entry["is"] = is_true
    elif is_true:
        entry["is"] = number
    else:
        entry.setdefault("is_not", []).append(number)
