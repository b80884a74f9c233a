"""Telling the formats apart by content. Each reader is imported only when it is needed."""

import re
from typing import Any

from gridproof.errors import PuzzleError, place
from gridproof.formats.limits import MAX_TEXT
from gridproof.formats.plain_grid import read_plain_grid
from gridproof.puzzle import Puzzle

_ANY_KEY = re.compile(r"""^[ \t]*(?:["']?\w[\w."' -]*=|\[\[?[a-z."']+\]?\]?)""", re.MULTILINE)
_RULE_KEY = re.compile(
    r"""^[ \t]*["']?(?:format|size|shape|rows|digits|regions|givens|rules|type)["']?[ \t]*="""
    r"""|\btype["']?[ \t]*=""",
    re.MULTILINE | re.IGNORECASE,
)


def read_puzzle(text: str) -> Puzzle:
    if len(text) > MAX_TEXT:
        raise PuzzleError(f"the text is longer than the limit of {MAX_TEXT:,} characters")
    text = "\n".join(re.split(r"\r\n|\r", text.removeprefix("\ufeff")))
    text = re.sub(r"\A\s*?```\w*$|^```\s*\Z", "", text, flags=re.MULTILINE)
    if not text.strip():
        raise PuzzleError("the puzzle is empty")
    if re.match(r'\s*\{\s*"', text):
        from gridproof.formats.json_text import read_json

        return _read_record(read_json(text))
    if not _RULE_KEY.search(text):
        try:
            return read_plain_grid(text)
        except PuzzleError:
            if not _ANY_KEY.search(text):
                raise
    from gridproof.formats.toml import read_toml

    return read_toml(text)


def _read_record(record: dict[str, Any]) -> Puzzle:
    """A line of a collection, which wraps a puzzle's text."""
    if not isinstance(record.get("input"), str):
        raise PuzzleError('this JSON is in no format that we read: it has no "input" text')
    with place("input"):
        return read_puzzle(record["input"])
