"""OpenSudoku's XML, which keeps each grid in the `data` of a `game` element."""

import re
from collections.abc import Iterable, Iterator
from xml.parsers import expat

from gridproof.errors import PuzzleError, quoted

XML = re.compile(r"\s*+<(?:\?xml|!--|!DOCTYPE|opensudoku)", re.IGNORECASE)


def read_games(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """The line and the grid of each game. Other XML may hold rules, and is refused."""
    parser = expat.ParserCreate()
    games: list[tuple[int, str]] = []
    has_root = False

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal has_root
        if not has_root and name != "opensudoku":
            raise PuzzleError(f"we read OpenSudoku's XML, and this is {quoted(name)}")
        has_root = True
        if name == "game":
            games.append((parser.CurrentLineNumber, attributes.get("data", "")))

    def refuse_entity(*_: object) -> None:
        raise PuzzleError("we do not read XML that declares entities")

    parser.StartElementHandler, parser.EntityDeclHandler = start, refuse_entity
    try:
        for line in lines:
            parser.Parse(line)
            yield from games
            games.clear()
        parser.Parse("", True)
    except (expat.ExpatError, UnicodeError) as error:
        yield from games
        raise PuzzleError(f"this is not valid XML: {error}") from None
    yield from games
