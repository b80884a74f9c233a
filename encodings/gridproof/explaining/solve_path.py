"""The answer of `steps`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from gridproof.analysis.questions import Answer
from gridproof.board import Cell
from gridproof.explaining.argument import Line
from gridproof.explaining.claims_json import claims_json, line_json
from gridproof.explaining.knowledge import Claim
from gridproof.explaining.reasons import Source
from gridproof.puzzle import Puzzle
from gridproof.puzzle.display import SelfPaging

Ending = Literal["solved", "multiple", "none", "unknown", "hint", "stopped", "shown"]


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
    number: int = field(default=0, kw_only=True)
    """Its place in the whole solve, counting from 1."""

    def to_json(self, puzzle: Puzzle) -> dict[str, object]:
        """The step as `--json` prints it."""
        return {
            "number": self.number,
            **claims_json(puzzle, self.claims, self.places, self.removes),
            "because": [name.to_json() for name in self.because],
            "text": self.text,
            "kind": self.kind,
            "difficulty": self.difficulty,
            "argument": [line_json(puzzle, line) for line in self.argument],
        }


@dataclass(frozen=True)
class SolvePath(Answer, SelfPaging):
    """The steps in order. Unless the `status` is "solved", the rating is that of those so far."""

    status: Ending
    steps: list[Step]
    puzzle: Puzzle = field(repr=False)
    """With any cells that were already filled in as givens."""
    _json_keys = ("solved", "status", "rating", "hardest", "break_in", "trials")

    @property
    def solved(self) -> bool:
        """Whether the steps reach the solution."""
        return self.status == "solved"

    @property
    def trials(self) -> int:
        """How many steps have no argument, and rest only on a search."""
        return sum(step.kind == "trial" for step in self.steps)

    def step(self, number: int) -> Step:
        """The step with this number. Under `why`, that is not its place in `steps`."""
        return {step.number: step for step in self.steps}[number]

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
    return max(steps, key=lambda step: step.difficulty).number if steps else None
