"""How a rule that is written in the file is drawn."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from gridproof.board import Board, Cell
from gridproof.puzzle.shapes import Badge, Cage, Colour, Dot, Label, Shape, Stroke, in_colour

Drawing = Literal["cage", "line", "loop", "thermo", "arrow", "dot", "circle", "square", "label"]
_STROKES = {
    "line": Stroke(()),
    "loop": Stroke((), loop=True),
    "thermo": Stroke((), start="bulb"),
    "arrow": Stroke((), start="circle", end="arrow"),
}


class DrawingKeys(NamedTuple):
    """What `draw`, `colour` and `label` say."""

    drawing: Drawing | None
    colour: Colour | None
    label: str | None
    """`{key}` in it is that key's value. None is all the rule's numbers."""

    def shapes(self, board: Board, keys: Mapping[str, Any]) -> Iterator[Shape]:
        """The drawing of a clue that has these keys."""
        return (in_colour(shape, self.colour) for shape in self._uncoloured(board, keys))

    def _uncoloured(self, board: Board, keys: Mapping[str, Any]) -> Iterator[Shape]:
        """The cells of all the keys are one group, but a list of lists is a group for each."""
        words = {key: _written(value) for key, value in keys.items()}
        numbers = [
            words[key]
            for key, value in keys.items()
            if type(value) is not bool and isinstance(value, int | Fraction)
        ]
        text = (
            ",".join(numbers)
            if self.label is None
            else re.sub(r"\{(\w+)\}", lambda m: words.get(m[1], m[0]), self.label)
        )
        nested = [group for value in keys.values() if not _cells(value) for group in _groups(value)]
        for cells in filter(None, [sum(map(_cells, keys.values()), ()), *nested]):
            inside = tuple(cell for cell in cells if not board.is_outside(cell))
            if self.drawing in _STROKES:
                stroke = _STROKES[self.drawing]
                yield stroke._replace(cells=cells, loop=stroke.loop or keys.get("loop") is True)
                yield from (Badge(cell, text) for cell in inside[:1] if text)
            elif self.drawing == "cage" and inside:
                yield Cage(inside, text)
            elif self.drawing == "dot" and inside:
                yield Dot(inside, text)
            elif self.drawing in ("circle", "square"):
                yield from (
                    Badge(c, sign)
                    for c in inside
                    for sign in ("○" if self.drawing == "circle" else "■", text)
                    if sign
                )
            elif self.drawing == "label":
                outside = [cell for cell in cells if cell not in inside]
                yield from (Label(at, text or "•") for at in outside)
                yield from (Badge(cell, text or "•") for cell in inside if not outside)


def _cells(value: Any) -> tuple[Cell, ...]:
    if isinstance(value, Cell):
        return (value,)
    is_cells = isinstance(value, tuple) and all(isinstance(item, Cell) for item in value)
    return tuple(value) if is_cells else ()


def _groups(value: Any) -> Iterator[tuple[Cell, ...]]:
    if cells := _cells(value):
        yield cells
    elif isinstance(value, tuple):
        yield from (group for item in value for group in _groups(item))


def _written(value: Any) -> str:
    if isinstance(value, tuple) and not isinstance(value, Cell):
        return " ".join(map(_written, value))
    return f"{float(value):.12g}" if isinstance(value, Fraction) else str(value)
