"""A defined type whose formula has yet to be written."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from gridproof.puzzle.look import Look
from gridproof.puzzle.unread import Unread


class Stub(NamedTuple):
    """A `[define.NAME]` with an empty `holds`, and its clues, as the file has them.

    It is no rule. Its `drawings` and `sentences` are unread parts, and those stop a verdict.
    """

    name: str
    definition: Mapping[str, Any]
    clues: tuple[Mapping[str, Any], ...]
    drawings: tuple[Unread, ...]
    """At least one, even if it has no clue."""
    sentences: tuple[Unread, ...] = ()
    """Those of its `text` that are settled once it is filled in."""
    remarks: tuple[str, ...] = ()
    """Advice on the formula, which is written as comments."""

    @property
    def look(self) -> Look:
        """The look that `--as` names it by."""
        return self.drawings[0].look
