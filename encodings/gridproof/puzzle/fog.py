"""Fog, which hides clues from the player. It is no rule, and no verdict rests on it."""

from typing import NamedTuple

from gridproof.board import Cell


class Trigger(NamedTuple):
    """Once the digits in `when` are all right, `reveals` clears."""

    when: tuple[Cell, ...]
    reveals: tuple[Cell, ...]


class Fog(NamedTuple):
    """Without triggers, a right digit clears the cells round it."""

    lit: tuple[Cell, ...] = ()
    """The cells that are clear from the start."""
    triggers: tuple[Trigger, ...] = ()
