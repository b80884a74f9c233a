"""The answer of `steps`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from gridproof.analysis.questions import Answer
from gridproof.board import Cell
from gridproof.explaining.argument import Line
from gridproof.explaining.knowledge import Claim
from gridproof.explaining.reasons import Source
from gridproof.puzzle import Puzzle
from gridproof.puzzle.display import SelfPaging
from gridproof.puzzle.layers import key_name
from gridproof.puzzle.marks import Marks
from gridproof.puzzle.solution import DIGITS

Ending = Literal["solved", "multiple", "none", "unknown", "hint"]


@dataclass(frozen=True)
class Step:
    """One step of a solve. `places` has the cells that it finishes, each with its digits."""

    places: Mapping[Cell, tuple[int, ...]]
    removes: Mapping[Cell, Sequence[int]]
    because: Sequence[Source]
    text: str
    kind: str
    difficulty: float
    claims: Sequence[Claim] = field(repr=False)
    """All that it concludes, of any layer."""
    cells: Sequence[Cell] = field(repr=False)
    """Where its reasons lie."""
    argument: Sequence[Line] = ()
    """Why it follows, line by line. A step that has one reason, or none, needs no argument."""

    def to_json(self, puzzle: Puzzle) -> dict[str, object]:
        """The step as `--json` prints it."""
        others: dict[str, Any] = {}
        for (name, key, value), is_true in self.claims:
            layer, place = puzzle.layers[name], key_name(key)
            if name == DIGITS:
                if is_true and key not in self.places:
                    others.setdefault("holds", {}).setdefault(place, []).append(value)
                continue
            heading = "marks" if isinstance(layer, Marks) else "layers"
            heading = heading if is_true or not layer.values else "excludes"
            entries = others.setdefault(heading, {}).setdefault(layer.name, {})
            place = "" if layer.is_single else place
            if heading == "excludes":
                entries.setdefault(place, []).append(value)
            else:
                entries[place] = value if layer.values else is_true
        return {
            "places": {
                str(cell): held[0] if len(held) == 1 else list(held) or None
                for cell, held in self.places.items()
            },
            "removes": {str(cell): list(digits) for cell, digits in self.removes.items()},
            **others,
            "because": [name.to_json() for name in self.because],
            "text": self.text,
            "kind": self.kind,
            "difficulty": self.difficulty,
        }


@dataclass(frozen=True)
class SolvePath(Answer, SelfPaging):
    """The steps in order. Unless the `status` is "solved", the rating is that of those so far."""

    status: Ending
    steps: list[Step]
    puzzle: Puzzle = field(repr=False)
    """With any cells that were already filled in as givens."""
    _json_keys = ("solved", "status", "rating", "hardest", "break_in")

    @property
    def solved(self) -> bool:
        """Whether the steps reach the solution."""
        return self.status == "solved"

    @property
    def rating(self) -> float:
        """The difficulty of the hardest step."""
        return max((step.difficulty for step in self.steps), default=0.0)

    @property
    def hardest(self) -> int | None:
        """The number of the hardest step, counting from 1."""
        return _hardest(self.steps)

    @property
    def break_in(self) -> int | None:
        """The hardest of the steps that it takes to place a first digit."""
        first = next((n for n, step in enumerate(self.steps, 1) if step.places), None)
        return _hardest(self.steps[:first])

    def to_json(self) -> dict[str, object]:
        return super().to_json() | {"steps": [step.to_json(self.puzzle) for step in self.steps]}


def _hardest(steps: Sequence[Step]) -> int | None:
    return max(range(1, len(steps) + 1), key=lambda n: steps[n - 1].difficulty, default=None)
