"""One clue or house at work: what it forces, and which facts that rests on."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gridproof.board import Cell
from gridproof.explaining.knowledge import Knowledge
from gridproof.explaining.reasons import Source

MOST_REMEMBERED = 300


class Facts(NamedTuple):
    """The atoms that are true and those that are false, as masks."""

    true: int = 0
    false: int = 0

    @property
    def decided(self) -> int:
        """The atoms of either kind."""
        return self.true | self.false

    def among(self, atoms: int) -> "Facts":
        """Only those of these atoms."""
        return Facts(self.true & atoms, self.false & atoms)

    def with_(self, more: "Facts") -> "Facts":
        """These facts and some more."""
        return Facts(self.true | more.true, self.false | more.false)

    @property
    def denied(self) -> "Facts":
        """The opposite of each."""
        return Facts(self.false, self.true)


class Reasoner:
    """A propagator, whose `scope` is the atoms that it reads and decides.

    This one finds nothing. It stands for several clues in a line that no one of them gives.
    """

    is_quick = False
    """Whether a glance is all that it has."""
    is_searched = False
    """Whether it takes a solver, whose time grows with the open cells."""

    def __init__(
        self, known: Knowledge, sources: Sequence[Source], cells: Sequence[Cell], scope: int
    ) -> None:
        self.known, self.sources, self.cells, self.scope = known, sources, cells, scope
        self._answers: dict[tuple[Facts, int], Facts | None] = {}

    def glance(self, facts: Facts) -> Facts | None:
        """What is new at first sight. None is a contradiction."""
        return Facts()

    def forced(self, facts: Facts, asked: int = -1) -> Facts | None:
        """All that it can find among the atoms that are asked for."""
        key = facts.among(self.scope), asked & self.scope
        if key not in self._answers:
            if len(self._answers) == MOST_REMEMBERED:
                self._answers.clear()
            self.known.effort.call()
            found = self._forced(*key)
            self._answers[key] = found and found.among(asked & ~facts.decided)
        return self._answers[key]

    def premises(self, facts: Facts, wanted: Facts, free: int) -> int:
        """Few atoms that, with the `free` ones, give what is wanted, or else a contradiction."""
        kept = facts.decided & self.scope
        for group in self._groups(kept & ~free):
            fewer = facts.among(kept & ~group)
            found = self._forced(fewer, wanted.decided)
            if found is None or (any(wanted) and found.among(wanted.decided) == wanted):
                kept &= ~group
        return kept & ~free

    def is_dear(self, facts: Facts, for_all: bool = True) -> bool:
        """Whether it takes long to find all that it forces, or else whether it can be met."""
        return False

    def open_cells(self, facts: Facts) -> int:
        """How many of its cells still have something undecided."""
        undecided, on_cell = self.scope & ~facts.decided, self.known.on_cell
        return sum(bool(on_cell[cell] & undecided) for cell in self.cells)

    def _groups(self, atoms: int) -> Iterator[int]:
        """The atoms by their key, quantities first."""
        while atoms:
            layer, key, _ = self.known.atoms[atoms.bit_length() - 1]
            yield atoms & self.known.at[layer, key]
            atoms &= ~self.known.at[layer, key]

    def _forced(self, facts: Facts, asked: int) -> Facts | None:
        """It may give more than was asked for, and what is known already."""
        return self.glance(facts)
