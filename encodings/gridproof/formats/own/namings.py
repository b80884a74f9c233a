"""The RULE of `--as "LOOK=RULE"`: a rule's table in a few words, which drawings complete."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from gridproof.catalogue.registry import rule_class
from gridproof.errors import PuzzleError
from gridproof.formats.drawings.clue_keys import Table, tables_for
from gridproof.formats.drawings.forks import pieces_by_region, whole_shapes
from gridproof.formats.own.document import with_rules
from gridproof.formats.own.toml import parse_toml
from gridproof.puzzle import Puzzle
from gridproof.puzzle.profile import profile_of
from gridproof.puzzle.unread import Unread

_QUOTED_OR_KEY = re.compile(r""""[^"]*"|'[^']*'|(?<=[\s,;:(])([\w-]+)\s*=(?!=)""")


def with_drawings_as(puzzle: Puzzle, drawings: Sequence[Unread], rule: str) -> Puzzle:
    """The puzzle with the rules that these drawings are, if they are this `rule`."""
    written, board, glossary = rule_in_words(rule), puzzle.board, puzzle.glossary
    on_forks = profile_of(rule_class(str(written.get("type", "")), glossary)).on_forks
    is_forked = any(each.look.noun == "forked line" for each in drawings)
    shapes = whole_shapes(drawings) if is_forked and on_forks != "each branch" else None
    if shapes and on_forks == "each region's piece" and puzzle.regions:
        cut = (pieces_by_region(shape, drawings, puzzle.regions) for shape in shapes)
        equal = written | {"type": "equal-sums"}
        return with_rules(puzzle, [t for p in cut for t in tables_for(equal, p, board, glossary)])
    read = shapes if shapes and on_forks == "the whole shape" else drawings
    return with_rules(puzzle, tables_for(written, read, board, glossary))


def rule_in_words(text: str) -> Table:
    """A rule's table from `whisper difference=4`, or from a table as a puzzle file has it."""
    text = text.strip()
    if text.startswith("{"):
        return dict(parse_toml(f"rule = {text}")["rule"])
    if re.fullmatch(r"[\w -]+\(.*\)", text, re.DOTALL):
        text = text[:-1]
    keys = [match for match in _QUOTED_OR_KEY.finditer(text) if match[1]]
    starts = [*(match.start() for match in keys), len(text)]
    values = {match[1]: _value(text[match.end() : end]) for match, end in zip(keys, starts[1:])}
    return {"type": text[: starts[0]].strip(" ,;:("), **values}


def _value(written: str) -> Any:
    written = written.strip(" ,;")
    if written.startswith(("[", "{", '"', "'")):
        return parse_toml(f"value = {written}")["value"]
    with suppress(PuzzleError):
        return parse_toml(f"value = {written.lower()}")["value"]
    return written
