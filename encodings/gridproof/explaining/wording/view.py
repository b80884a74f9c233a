"""What the reader of a line has before them."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from gridproof.board import Cell
from gridproof.explaining.knowledge import Atom, Claim, Knowledge, bits_of
from gridproof.explaining.reasoner import Facts
from gridproof.puzzle.solution import DIGITS, mark_id


class View(NamedTuple):
    """Some facts, read by cell and by key."""

    known: Knowledge
    facts: Facts

    def with_(self, claims: Sequence[Claim]) -> "View":
        """The same, once these claims are made."""
        true, false = self.facts
        for atom, is_true in claims:
            bit = 1 << self.known.index[atom]
            if not is_true:
                false |= bit
                continue
            true |= bit
            false |= self.known.at[atom.layer, atom.key] & self.known.exclusive & ~bit
        return View(self.known, Facts(true, false))

    def left(self, layer: str, key: Hashable) -> list[int]:
        """The values that are not ruled out."""
        atoms = self.known.at.get((layer, key), 0) & ~self.facts.false
        return [self.known.atoms[number].value for number in bits_of(atoms)]

    def digits(self, cell: Cell) -> list[int]:
        """The cell's candidates."""
        return self.left(DIGITS, cell)

    def flag(self, layer: str, key: Hashable) -> bool | None:
        """Whether it is true, if that is known. What has no atom is false."""
        number = self.known.index.get(Atom(layer, key, 1))
        if number is None or self.facts.false >> number & 1:
            return False
        return True if self.facts.true >> number & 1 else None

    def marked(self, mark: str, cell: Cell) -> bool | None:
        """Whether the cell has the mark, if that is known."""
        return self.flag(mark_id(mark), cell)


class Why(NamedTuple):
    """The reason in a line, which "so" and the conclusion follow."""

    text: str
    is_complete: bool = True
    """If not, the line goes on to say what is known of the cells."""
    then: str = ""
    """What that leaves, on the way to the conclusion."""
    is_a_name: bool = False
    """Whether `text` only names a rule, and is no clause."""
    says_all: bool = False
    """Whether `text` has the conclusion in it."""
