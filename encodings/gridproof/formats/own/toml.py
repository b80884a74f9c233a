"""Puzzle files in TOML."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from gridproof.errors import PuzzleError, place, quoted
from gridproof.formats.own.document import read_document
from gridproof.formats.own.drawn import read_comment
from gridproof.formats.own.misplaced import require_no_lost_rules, written_twice
from gridproof.formats.own.outline import STRING_OR_COMMENT, skeleton
from gridproof.formats.own.stub_tables import read_stubs, without_stubs
from gridproof.limits import MAX_NESTING
from gridproof.puzzle import Puzzle
from gridproof.puzzle.unread import Unread


def read_toml(text: str) -> Puzzle:
    """The puzzle in the text of a puzzle file."""
    rule_lines = [
        number
        for number, line in enumerate(skeleton(text).split("\n"), 1)
        for _ in re.finditer(r"\btype\s*=", line)
    ]
    require_no_lost_rules(document := parse_toml(text), text)
    puzzle = read_document(*without_stubs(document, rule_lines), text)
    commented, stubs = tuple(_unread(text)), read_stubs(document, puzzle.board)
    drawings = [part for stub in stubs for part in stub.drawings]
    # A sentence that also has a line of its own outlasts the stub.
    listed = set(commented)
    stubs = [
        it._replace(sentences=(*(p for p in it.sentences if p not in listed),)) for it in stubs
    ]
    sentences = dict.fromkeys(part for stub in stubs for part in stub.sentences)
    return replace(puzzle, unread=(*drawings, *commented, *sentences), stubs=tuple(stubs))


def parse_toml(text: str) -> dict[str, Any]:
    """The tables of any TOML text. One that is nested too deeply is refused."""
    _check_nesting(skeleton(text))
    try:
        return tomllib.loads(text)
    except ValueError as error:
        line = re.search(r"\(at line ([0-9]+)", str(error))
        clash = written_twice(text, int(line[1]) if line else None)
        raise clash or PuzzleError(f"this is not valid TOML: {str(error)[:200]}") from None


def _unread(text: str) -> Iterator[Unread]:
    """The parts that `convert` could not read, and that nobody has yet mended or deleted."""
    for match in STRING_OR_COMMENT.finditer(text):
        if match[0].startswith('# unread: { type = "'):
            with place(f"the comment {quoted(match[0])}"):
                written = match[0].removeprefix("# unread:")
                for table in parse_toml(f"parts = [{written}\n]")["parts"]:
                    yield from read_comment(table if isinstance(table, dict) else {"type": table})


def _check_nesting(bare: str) -> None:
    """The parser recurses on brackets, and takes quadratic time on a long dotted key."""
    depth = 0
    for number, line in enumerate(bare.split("\n"), 1):
        dots = 0
        for symbol in re.findall(r"[\[\]{}.=,]", line):
            depth += (symbol in "[{") - (symbol in "]}")
            dots = dots + 1 if symbol == "." else 0
            if max(depth, dots) > MAX_NESTING:
                raise PuzzleError(f"line {number}: nested deeper than the limit of {MAX_NESTING}")
