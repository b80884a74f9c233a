"""The small dot, in a line's own colour, that shows where its middle is."""

from collections import defaultdict

from gridproof.formats.drawings.colours import colour_word
from gridproof.formats.drawings.parts import Cells, Figure, Ink, Seen
from gridproof.formats.drawings.places import Point, centre_of
from gridproof.puzzle.look import Look
from gridproof.puzzle.unread import Unread

_WIDEST = 0.45
_DOTTED = Look("line", "with a middle dot")


def with_middle_dots(seen: list[Seen], symbols: list[Figure]) -> tuple[list[Seen], list[Figure]]:
    """The clues and the symbols that are left, once such dots are part of their lines.

    Every line of the ink that has a middle cell must have a dot, and no like dot may be elsewhere.
    """
    dots: dict[str, dict[Point, Figure]] = defaultdict(dict)
    for symbol in filter(_is_dot, symbols):
        dots[colour_word(symbol.fill)][symbol.centre] = symbol
    lines: dict[Ink, list[Cells]] = defaultdict(list)
    for clue, ink in seen:
        if clue.look == Look("line") and clue.cells[0] != clue.cells[-1]:
            lines[ink].append(clue.cells)
    dotted, taken = set(), set[Figure]()
    for ink, paths in lines.items():
        own = dots.get(ink.word, {})
        needed = {_middle(path) for path in paths if len(path) % 2}
        if needed and needed <= own.keys() <= set(map(_middle, paths)):
            dotted |= {(Unread(Look("line"), path), ink) for path in paths}
            taken.update(own.values())
    return [
        Seen(clue._replace(look=_DOTTED) if (clue, ink) in dotted else clue, ink)
        for clue, ink in seen
    ], [symbol for symbol in symbols if symbol not in taken]


def _is_dot(symbol: Figure) -> bool:
    is_small = symbol.form == "circle" and symbol.width == symbol.height <= _WIDEST
    # Black and white dots are clues of their own.
    return is_small and not symbol.text and colour_word(symbol.fill) not in ("black", "white", "")


def _middle(path: Cells) -> Point:
    return centre_of([path[len(path) // 2], path[(len(path) - 1) // 2]])
