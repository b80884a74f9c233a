"""The links of tools whose formats we know of and do not read."""

import re
from typing import NamedTuple

from gridproof.errors import PuzzleError

_BY_PENPA_CONVERTER = (
    "paste the link into https://marktekfan.github.io/sudokupad-penpa-import/, choose"
    ' "Create URL", and give the SudokuPad link that it makes'
)
_BY_HAND = (
    "we know of no converter, so paste its givens as a grid, write a puzzle file, or set it again"
    " in f-puzzles or SudokuMaker and give that link"
)


class _Tool(NamedTuple):
    address: str
    """A pattern that its links match."""
    way_out: str = _BY_HAND


_TOOLS = {
    "SudokuStudio": _Tool(r"sudoku-?studio\S{0,100}[?&#]b="),
    "Penpa+": _Tool(r"penpa-edit|[?#&]m=(?:edit|solve)&p=", _BY_PENPA_CONVERTER),
    "puzz.link": _Tool(
        r"(?:puzz\.link|pzv\.jp|pzplus\.tck\.mn|pzprxs\.vercel\.app)/",
        f"with puzz.link as its host, {_BY_PENPA_CONVERTER}",
    ),
    "Kudamono": _Tool(r"pedros\.works/"),
    "Puzzle TV": _Tool(r"puzzletv\b"),
    "Sudoku Coach": _Tool(r"sudoku\.coach/\w+/s/|SCv[0-9]+_"),
}
_SHORTENER = re.compile(r"\s*+<?(?:https?://)?(tinyurl\.com|bit\.ly|t\.co|git\.io|is\.gd)/", re.I)


def unread_format(tool: str) -> PuzzleError:
    """The refusal of a puzzle from that tool, which says how to convert it."""
    return PuzzleError(
        f"this is a {tool} puzzle, and we do not read that format; {_TOOLS[tool].way_out}"
    )


def refuse_other_tools(link: str) -> None:
    """Raises if the link is one of theirs, or only leads to another."""
    if match := _SHORTENER.match(link):
        raise PuzzleError(
            f"a {match[1]} link holds no puzzle; open it, and give the long link that it leads to"
        )
    for tool, (address, _) in _TOOLS.items():
        if re.search(address, link[:300], re.IGNORECASE):
            raise unread_format(tool)
