"""Fog, as the editors write it."""

from collections.abc import Iterable

from gridproof.board import Board, Cell
from gridproof.formats.importing.draft import Draft
from gridproof.puzzle.fog import Fog, Trigger

LIGHTS = ("foglight", "fow")
"""The labels of cages that light their cells, and the cells round those too."""


def add_fog(
    draft: Draft, board: Board, lit: Iterable[Cell] = (), triggers: Iterable[Trigger] = ()
) -> None:
    fog = draft.fog or Fog()
    cells = {*fog.lit, *(cell for cell in lit if cell in board)}
    draft.fog = Fog(tuple(sorted(cells)), (*fog.triggers, *triggers))


def read_light(draft: Draft, board: Board, label: str, cells: Iterable[Cell]) -> bool:
    """Whether a cage with this label is a light in the fog."""
    if label.lower() not in LIGHTS:
        return False
    cells = [cell for cell in cells if cell in board]
    around = [near for cell in cells for near in board.around(cell) if label.lower() == "fow"]
    add_fog(draft, board, cells + around)
    return True
