"""ISS's regular expressions, which are ours but for the reading of an optional part."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from gridproof.errors import PuzzleError
from gridproof.formats.iss.packed import unpack
from gridproof.rules import patterns


class _Part(NamedTuple):
    text: str
    tail: str = ""
    """The loop with which it ends, if any."""


def read_pattern(packed: str) -> str:
    """Skipping an optional part, ISS still enters a loop at its end: `(12*)?` also matches `2`."""
    packed = re.sub(r"(?:%3[Dd]){1,2}\Z", "", packed)
    written = unquote(packed) if "%" in packed else unpack(packed).decode("latin-1")
    written = "".join(written.split())
    if re.search(rf"(?:[*+?]|\{{[0-9,]*\}}){{{patterns.MAX_DEPTH}}}", written):
        raise PuzzleError(f"quantifiers are stacked past the limit of {patterns.MAX_DEPTH}")
    patterns.parse(written)
    groups: list[list[_Part]] = [[]]
    for token in re.findall(r"\[.*?\]|\{.*?\}|<.*?>|.", written):
        if token == "(":
            groups.append([])
        elif token == ")":
            inner = groups.pop()
            tail = inner[-1].tail if inner and _Part("|") not in inner else ""
            groups[-1].append(_Part(f"({''.join(part.text for part in inner)})", tail))
        elif token[0] in "*+?{":
            groups[-1].append(_repeated(groups[-1].pop(), token))
        else:
            groups[-1].append(_Part(token))
    return "".join(part.text for part in groups[0])


def _repeated(part: _Part, times: str) -> _Part:
    text, tail = part
    if len(text) + len(tail) > patterns.MAX_LENGTH:
        raise PuzzleError(f"the pattern is longer than the limit of {patterns.MAX_LENGTH:,}")
    may_skip = re.match(r"[*?]|\{0+[,}]", times)
    either = f"({text}|{tail})" if tail else text
    if re.search(r"[*+]|,\}", times):
        return _Part(text + times, f"{text if may_skip else either}*")
    if re.search(r"[{,]0+\}", times):
        return _Part(text + times)
    return _Part((either if may_skip else text) + times, tail)
