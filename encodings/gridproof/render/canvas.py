"""A sheet of styled characters that grows in every direction."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text


class Point(NamedTuple):
    y: int
    x: int

    def moved(self, down: int, right: int) -> "Point":
        return Point(self.y + down, self.x + right)


def is_narrow(text: str) -> bool:
    """Whether each character takes exactly one column, as all on a canvas must."""
    return all(cell_len(character) == 1 for character in text)


def centred(middle: Point, text: str) -> Point:
    """Where `text` starts if it is centred on `middle`."""
    return middle.moved(0, -(len(text) // 2))


class Canvas:
    """Lines are painted and may be painted over. Text is written, which claims its place."""

    def __init__(self) -> None:
        self._ink: dict[Point, tuple[str, str]] = {}
        self._claimed: set[Point] = set()

    def __getitem__(self, at: Point) -> str:
        return self._ink.get(at, (" ", ""))[0]

    def is_free(self, start: Point, length: int = 1) -> bool:
        return all(start.moved(0, step) not in self._claimed for step in range(length))

    def has_room(self, start: Point, text: str) -> bool:
        """Whether `text` would neither cover other text nor run into it."""
        joins = [self[start.moved(0, -1)] + text[:1], text[-1:] + self[start.moved(0, len(text))]]
        return self.is_free(start, len(text)) and not any(join.isalnum() for join in joins)

    def paint(self, at: Point, character: str, style: str = "") -> None:
        if at not in self._claimed:
            self._ink[at] = (character, style)

    def write(self, start: Point, text: str, style: str = "") -> None:
        for step, character in enumerate(text):
            self._ink[start.moved(0, step)] = (character, style)
            self._claimed.add(start.moved(0, step))

    def paste(self, other: "Canvas", right: int) -> None:
        self._ink.update({at.moved(0, right): ink for at, ink in other._ink.items()})

    @property
    def columns(self) -> range:
        return _span(at.x for at in self._ink)

    @property
    def rows(self) -> range:
        return _span(at.y for at in self._ink)

    def lines(self, width: int) -> list[Text]:
        """The picture; in strips, one below another, if it is wider than `width`."""
        rows, columns = self.rows, self.columns
        lines = []
        for start in range(0, len(columns), width):
            lines += [Text(), *(self._line(y, columns[start : start + width]) for y in rows)]
        return lines[1:]

    def _line(self, y: int, columns: range) -> Text:
        inks = [self._ink.get(Point(y, x), (" ", "")) for x in columns]
        line = Text()
        for style, run in groupby(inks, key=lambda ink: ink[1]):
            line.append("".join(character for character, _ in run), style or None)
        line.rstrip()
        return line


def _span(numbers: Iterable[int]) -> range:
    distinct = set(numbers)
    return range(min(distinct), max(distinct) + 1)
