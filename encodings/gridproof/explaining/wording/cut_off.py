"""Whether what is known to belong to one piece can still be joined up."""

from collections.abc import Iterable, Mapping
from typing import Any

from gridproof.logic.plain_graphs import pieces_of


def parted(
    is_in: Mapping[Any, bool | None], links: Iterable[tuple[Any, Any]]
) -> tuple[Any, Any] | None:
    """Two places that are in, and that no way joins. The first lies in the smallest piece."""
    possible = [place for place, flag in is_in.items() if flag is not False]
    usable = [pair for pair in links if all(is_in[place] is not False for place in pair)]
    pieces = sorted(pieces_of(possible, usable), key=len)
    firsts = [own[0] for piece in pieces if (own := [place for place in piece if is_in[place]])]
    return (firsts[0], firsts[-1]) if firsts[1:] else None
