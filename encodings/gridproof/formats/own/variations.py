"""Readings of a puzzle, from text like `reflectors.then=forbid,stop`."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from copy import deepcopy
from itertools import product
from typing import Any

from gridproof.catalogue.fields import rule_keys
from gridproof.catalogue.registry import rule_class
from gridproof.errors import PuzzleError, place, quoted, unknown_name
from gridproof.formats.own.document import reread
from gridproof.formats.own.toml_writer import to_document
from gridproof.puzzle import Puzzle

MAX_READINGS = 64


def vary(puzzle: Puzzle, *variations: str) -> list[tuple[dict[str, Any], Puzzle]]:
    """The puzzle under each combination of `TYPE.KEY=A,B`, set on every rule of that type."""
    choices = dict(_parse(variation, puzzle) for variation in variations)
    readings: list[tuple[dict[str, Any], Puzzle]] = []
    for values in product(*choices.values()):
        if len(readings) == MAX_READINGS:
            raise PuzzleError(f"there are more readings than the limit of {MAX_READINGS}")
        document = deepcopy(to_document(puzzle))
        for (kind, key), value in zip(choices, values):
            if kind == "data":
                document[kind][key] = value
            for table in _tables(document["rules"]):
                if table["type"] == kind:
                    table[key] = value
        options = {".".join(name): value for name, value in zip(choices, values)}
        readings.append((options, reread(puzzle, document)))
    return readings


def _tables(rules: Iterable[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for table in rules:
        yield table
        yield from _tables(table.get("rules", ()))


def _parse(variation: str, puzzle: Puzzle) -> tuple[tuple[str, str], list[Any]]:
    with place(f"--vary {quoted(variation)}"):
        match = re.fullmatch(r"([^.=]+)\.([^=]+)=(.+)", variation.strip())
        if not match:
            raise PuzzleError("write it like reflectors.then=forbid,stop")
        values = [_value(v) for v in re.findall(r"\[[^\[\]]*\]|[^,]+", match[3])]
        if match[1] == "data" and (data := puzzle.glossary.tables.get("data")):
            if match[2] not in data:
                raise unknown_name("name", match[2], data)
            return ("data", match[2]), values
        rule, key = rule_class(match[1], puzzle.glossary), match[2].strip().lower()
        if all(table["type"] != rule.type for table in _tables(to_document(puzzle)["rules"])):
            raise PuzzleError(f"the puzzle has no {rule.type} rule")
        if key not in rule_keys(rule):
            raise unknown_name("key", key, rule_keys(rule))
        return (rule.type, key), values


def _value(written: str) -> Any:
    """A number, a truth value or a flat list as in TOML; anything else is a word."""
    if re.fullmatch(r"\s*(-?[0-9.]{1,20}|true|false|\[[^\[{]*\])\s*", written):
        try:
            return tomllib.loads(f"value = {written}")["value"]
        except ValueError:
            raise PuzzleError(f"{quoted(written)} is not a value") from None
    return written.strip().strip("\"'")
