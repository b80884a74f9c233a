"""Lines that are given as an SVG path. Those made of straight strokes become lists of points."""

import re
from typing import Any

from gridproof.formats.foreign_json import JsonNode
from gridproof.limits import MAX_CELLS_IN_RULE

PIXELS_IN_CELL = 64
PATH_KEYS = ("d", "d2", "duration")
"""The last is what `d` becomes when the link's keys are lengthened."""
PEN_KEYS = (
    *("color", "thickness", "fill", "opacity", "target", "headLength"),
    *("stroke-linecap", "stroke-linejoin", "stroke-dasharray", "stroke-dashoffset"),
)
_NUMBER = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)"
_FARTHEST = 1000 * PIXELS_IN_CELL

_Points = list[list[float]]


def with_paths_as_points(data: dict[str, Any]) -> dict[str, Any]:
    """The link's data, with a line for each piece of each path that has no curve."""
    if not isinstance(data.get("lines"), list):
        return data
    return {**data, "lines": [piece for line in data["lines"] for piece in _pieces(line)]}


def _pieces(line: Any) -> list[Any]:
    keys = JsonNode(line).unknown_keys(PEN_KEYS) if isinstance(line, dict) else []
    if len(keys) != 1 or keys[0] not in PATH_KEYS or not isinstance(line[keys[0]], str):
        return [line]
    pen = {key: value for key, value in line.items() if key in PEN_KEYS}
    return [{**pen, "wayPoints": points} for points in _polylines(line[keys[0]])] or [line]


def _polylines(path: str) -> list[_Points]:
    """Each piece as rows and columns. There are none if any part of the path is not understood."""
    if not re.fullmatch(r"\s*[Mm][-+MLHVZmlhvz0-9.,\s]*", path):
        return []
    pieces: list[_Points] = []
    at = [0.0, 0.0]
    for letter, written in re.findall(r"([A-Za-z])([^A-Za-z]*)", path):
        numbers, command = [float(n) for n in re.findall(_NUMBER, written)], letter.upper()
        axes = {"H": [1], "V": [0]}.get(command, [1, 0])
        if len(numbers) % len(axes) or bool(numbers) == (command == "Z"):
            return []
        if command == "M":
            pieces.append([])
        elif command == "Z":
            pieces[-1].append(at := pieces[-1][0])
        for start in range(0, len(numbers), len(axes)):
            at = list(at)
            for axis, number in zip(axes, numbers[start : start + len(axes)]):
                at[axis] = number + (at[axis] if letter.islower() else 0)
            if not all(abs(x) < _FARTHEST for x in at) or len(pieces[-1]) >= MAX_CELLS_IN_RULE - 1:
                return []
            pieces[-1].append(at)
    return [[[x / PIXELS_IN_CELL for x in at] for at in piece] for piece in pieces if piece[1:]]
