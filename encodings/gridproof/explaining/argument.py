"""An argument: lines that each rest on one clue or house, and that a person can check."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from gridproof.board import Cell
from gridproof.explaining.knowledge import Claim
from gridproof.explaining.reasons import Source

LineKind = Literal["recalled", "follows", "supposed", "contradiction", "refuted", "trial"]


@dataclass(frozen=True)
class Line:
    """Its claims follow from its reason, from the lines above that are still in force, and from
    what was known before the step. A supposition is in force until it is `refuted`.
    """

    kind: LineKind
    text: str
    because: Sequence[Source] = ()
    """One clue or house. Pointing has two houses, and a total may have a few. So may a
    contradiction that rests on what several rules share, such as the regions that are found."""
    claims: Sequence[Claim] = field(default=(), repr=False)
    cells: Sequence[Cell] = field(default=(), repr=False)
    """Where its reason lies."""
    depth: int = 0
    """How many suppositions are in force."""
    step: int | None = None
    """The step that found what a `recalled` line says."""
