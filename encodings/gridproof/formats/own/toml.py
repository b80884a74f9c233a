"""Puzzle files in TOML."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import replace

from gridproof.board import Cell
from gridproof.errors import PuzzleError
from gridproof.formats.own.document import read_document
from gridproof.limits import MAX_NESTING
from gridproof.puzzle import Puzzle
from gridproof.puzzle.puzzle import Unread

_STRING_OR_COMMENT = re.compile(
    r'''"""(?:[^\\]|\\.)*?(?:"""|\Z)|'{3}.*?(?:'{3}|\Z)|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*'?|\#[^\n]*''',
    re.DOTALL,
)


def read_toml(text: str) -> Puzzle:
    skeleton = _STRING_OR_COMMENT.sub(lambda match: "\n" * match[0].count("\n") or "_", text)
    _check_nesting(skeleton)
    try:
        document = tomllib.loads(text)
    except ValueError as error:
        raise PuzzleError(f"this is not valid TOML: {str(error)[:200]}") from None
    rule_lines = [
        number
        for number, line in enumerate(skeleton.split("\n"), 1)
        for _ in re.finditer(r"\btype\s*=", line)
    ]
    return replace(read_document(document, rule_lines, text), unread=tuple(_unread(text)))


def _unread(text: str) -> Iterator[Unread]:
    """The parts that `convert` could not read, and that nobody has yet mended or deleted."""
    for match in _STRING_OR_COMMENT.finditer(text):
        if part := re.match(r'# unread: \{ type = "(.*?)"(?:, cells = "([^"]*)")? \},', match[0]):
            yield Unread(
                part[1], tuple(map(Cell.parse, re.findall(r"r\d+c\d+|x\d+", part[2] or "")))
            )


def _check_nesting(skeleton: str) -> None:
    """The parser recurses on brackets, and takes quadratic time on a long dotted key."""
    depth = 0
    for number, line in enumerate(skeleton.split("\n"), 1):
        dots = 0
        for symbol in re.findall(r"[\[\]{}.=,]", line):
            depth += (symbol in "[{") - (symbol in "]}")
            dots = dots + 1 if symbol == "." else 0
            if max(depth, dots) > MAX_NESTING:
                raise PuzzleError(f"line {number}: nested deeper than the limit of {MAX_NESTING}")
