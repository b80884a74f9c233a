"""One JSON object of an f-puzzles file. Every check on the shape of the data is here."""

import re
from collections.abc import Iterator
from typing import Any

from gridproof.board import Cell
from gridproof.errors import PuzzleError, quoted
from gridproof.limits import MAX_CELLS_IN_RULE, MAX_RULES

Line = tuple[Cell, ...]
_CELL = re.compile(r"R(-?[0-9]{1,4})C(-?[0-9]{1,4})", re.IGNORECASE)


class Unclear(Exception):
    """A well-formed entry whose meaning is not certain. The message ends the unread part's name."""


def is_blank(value: object) -> bool:
    return value is None or value is False or value in ("", [], {})


def whole_number(value: object) -> int | None:
    """The number that a value spells, if it spells one."""
    text = str(value).strip() if isinstance(value, str | int) else ""
    return int(text) if re.fullmatch(r"-?[0-9]{1,9}", text) else None


def as_list(value: object, name: str, limit: int = MAX_RULES) -> list[Any]:
    if is_blank(value):
        return []
    if not isinstance(value, list):
        raise PuzzleError(f"{name}: expected a list, not {quoted(value)}")
    if len(value) > limit:
        raise PuzzleError(f"{name}: there are more items than the limit of {limit:,}")
    return value


class Entry:
    def __init__(self, keys: object, name: str) -> None:
        if not isinstance(keys, dict):
            raise PuzzleError(f"{name}: expected an object, not {quoted(keys)}")
        self.keys: dict[str, Any] = keys
        self.name = name

    def place(self, key: str) -> str:
        return f"{self.name}: {key}" if self.name else key

    def has(self, key: str) -> bool:
        return not is_blank(self.keys.get(key))

    def other_keys(self, *known: str) -> list[str]:
        return [key for key in self.keys if key not in known and self.has(key)]

    def items(self, key: str) -> list[Any]:
        return as_list(self.keys.get(key), self.place(key))

    def entries(self, key: str) -> Iterator["Entry"]:
        for number, item in enumerate(self.items(key), 1):
            yield Entry(item, f"{self.place(key)} {number}")

    def flag(self, key: str) -> bool:
        if self.keys.get(key) not in (None, True, False):
            raise self._expected("true or false", key, self.keys[key])
        return bool(self.keys.get(key))

    def text(self, key: str = "value") -> str:
        if not self.has(key):
            return ""
        if not isinstance(self.keys[key], str | int | float):
            raise self._expected("text", key, self.keys[key])
        # Half a surrogate pair cannot be printed.
        return str(self.keys[key]).strip().encode(errors="replace").decode()

    def number(self, key: str = "value") -> int | None:
        """None where the setter wrote nothing."""
        number = whole_number(self.text(key))
        if number is None and self.text(key):
            raise Unclear(f"marked {quoted(self.text(key))}")
        return number

    def numbers(self, key: str) -> list[int]:
        numbers = [n for item in self.items(key) if (n := whole_number(item)) is not None]
        if len(numbers) < len(self.items(key)):
            raise Unclear(f"marked {quoted(self.items(key))}")
        return numbers

    def cell(self) -> Cell:
        return self._cell("cell", self.keys.get("cell"))

    def cells(self, key: str = "cells") -> Line:
        return self._cells(key, self.keys.get(key))

    def lines(self) -> list[Line]:
        return [line for names in self.items("lines") if (line := self._cells("lines", names))]

    def spot(self) -> Line:
        """Where a symbol stands: at `cell`, or amid `cells`."""
        return (self.cell(),) if self.has("cell") else self.cells()

    def every_cell(self) -> Line:
        on_lines = [cell for line in self.lines() for cell in line]
        return (*self.spot(), *self.cells("cloneCells"), *on_lines)

    def _cells(self, key: str, names: object) -> Line:
        listed = as_list(names, self.place(key), MAX_CELLS_IN_RULE)
        return tuple(self._cell(key, name) for name in listed)

    def _cell(self, key: str, name: object) -> Cell:
        match = _CELL.fullmatch(name) if isinstance(name, str) else None
        if not match:
            raise self._expected("a cell like R1C2", key, name)
        return Cell(int(match[1]), int(match[2]))

    def _expected(self, kind: str, key: str, value: object) -> PuzzleError:
        return PuzzleError(f"{self.place(key)}: expected {kind}, not {quoted(value)}")
