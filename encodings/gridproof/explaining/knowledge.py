"""What is known so far: which of a puzzle's elementary statements are true, and which false."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from gridproof.board import Cell, House
from gridproof.explaining.effort import Effort
from gridproof.explaining.quantities import QUANTITY, Quantity
from gridproof.puzzle import Puzzle
from gridproof.puzzle.solution import DIGITS, SECOND_DIGITS


class Atom(NamedTuple):
    """That a cell has a digit, or that a layer has a value at a key. A flag's value is 1."""

    layer: str
    key: Any
    value: int


class Claim(NamedTuple):
    """That an atom is true, or that it is false."""

    atom: Atom
    is_true: bool


def digit_in(cell: Cell, digit: int) -> Atom:
    """The atom that says the cell holds this digit."""
    return Atom(DIGITS, cell, digit)


def bits_of(mask: int) -> Iterator[int]:
    """The positions of the bits that are set, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


class Knowledge:
    """The atoms that are `true` and `false` so far. What is decided never changes.

    A set of atoms is a *mask*: an integer with a bit for each.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.one_digit_each = puzzle.one_digit_each
        """Whether each cell holds exactly one digit."""
        self.cells = puzzle.board.cells + puzzle.board.extra_cells
        layers = [each for each in puzzle.layers.values() if each.id != SECOND_DIGITS]
        self.atoms = [
            Atom(layer.id, key, value)
            for layer in layers
            for key in layer.keys
            for value in layer.values or (1,)
        ]
        self.index = {atom: number for number, atom in enumerate(self.atoms)}
        self.at: dict[tuple[str, Hashable], int] = {}
        """The atoms of each key of each layer."""
        for number, (layer, key, _) in enumerate(self.atoms):
            self.at[layer, key] = self.at.get((layer, key), 0) | 1 << number
        numbered = {each.id for each in layers if each.values} - {DIGITS}
        numbered |= {DIGITS} if self.one_digit_each else set()
        self.exclusive = self.mask(atom for atom in self.atoms if atom.layer in numbered)
        """Those of which one is true at each key, so that ruling out says all."""
        asked = {layer.id for layer in layers if layer.counts_under("marks")}
        self.answer = self.mask(atom for atom in self.atoms if atom.layer in asked)
        self.houses_of: dict[Cell, list[House]] = {cell: [] for cell in self.cells}
        for house in puzzle.houses:
            for cell in house:
                self.houses_of[cell].append(house)
        self.on_cell = dict.fromkeys(self.cells, 0)
        """The atoms of any layer that speak of each cell."""
        for (name, key), atoms in self.at.items():
            for cell in self.on_cell.keys() & set(puzzle.layers[name].cells_of(key)):
                self.on_cell[cell] |= atoms
        self.of_digits = sum(self.at[DIGITS, cell] for cell in self.cells)
        self.effort = Effort()
        self.quantities = 0
        """The atoms that are about quantities, and not in any layer."""
        self.true = self.false = 0
        self._peers: dict[int, list[tuple[House, int]]] = {}

    def add_quantity(self, quantity: Quantity, values: Sequence[int]) -> None:
        """Give it an atom for each of its values."""
        atoms = [Atom(QUANTITY, quantity, value) for value in values]
        self.index |= {atom: number for number, atom in enumerate(atoms, len(self.atoms))}
        self.atoms += atoms
        own = self.at[QUANTITY, quantity] = self.mask(atoms)
        self.quantities |= own
        self.exclusive |= 0 if quantity.is_flag else own

    def peers(self, number: int) -> list[tuple[House, int]]:
        """For the atom of a digit, the same digit elsewhere in each of its cell's houses."""
        if number not in self._peers:
            _, cell, digit = self.atoms[number]
            self._peers[number] = [
                (house, self.mask(digit_in(other, digit) for other in house if other != cell))
                for house in self.houses_of[cell]
            ]
        return self._peers[number]

    def mask(self, atoms: Iterable[Atom]) -> int:
        """The mask of these atoms."""
        return sum(1 << self.index[atom] for atom in atoms)

    @property
    def open(self) -> int:
        """The mask of the atoms that are undecided."""
        return (1 << len(self.atoms)) - 1 & ~(self.true | self.false)

    def claims(self, true: int, false: int = 0) -> list[Claim]:
        """The claims that the atoms of one mask are true, and those of another false."""
        sides = (true, True), (false, False)
        return [Claim(self.atoms[n], side) for mask, side in sides for n in bits_of(mask)]

    def give(self, givens: Mapping[Cell, tuple[int, ...]]) -> None:
        """Learn that these cells hold exactly these digits."""
        digits = self.puzzle.digits
        self.learn([Claim(digit_in(c, d), d in held) for c, held in givens.items() for d in digits])

    def learn(self, claims: list[Claim]) -> None:
        """Take in claims, and what goes without saying: a placed digit leaves its houses."""
        for atom, is_true in claims:
            self._decide(1 << self.index[atom], is_true)
        for (layer, key, value), is_true in claims:
            if is_true and self.at[layer, key] & self.exclusive:
                self._decide(self.at[layer, key], False)
            if is_true and layer == DIGITS:
                for _, peers in self.peers(self.index[Atom(layer, key, value)]):
                    self._decide(peers, False)

    def _decide(self, atoms: int, are_true: bool) -> None:
        if are_true:
            self.true |= atoms & ~self.false
        else:
            self.false |= atoms & ~self.true

    def with_last_values(self, claims: list[Claim]) -> list[Claim]:
        """Where they leave a key one value, that value in place of what they rule out there."""
        left = ~(self.false | self.mask(atom for atom, is_true in claims if not is_true))
        result = []
        for claim in claims:
            rest = self.at[claim.atom.layer, claim.atom.key] & left
            is_last = rest & self.exclusive and rest.bit_count() == 1
            result += self.claims(rest) if is_last else [claim]
        return list(dict.fromkeys(result))

    def digits(self, cell: Cell, among: int) -> list[int]:
        """The cell's digits whose atoms are in the mask."""
        return [self.atoms[n].value for n in bits_of(self.at[DIGITS, cell] & among)]

    def is_settled(self, cell: Cell) -> bool:
        """Whether it is known which digits the cell holds."""
        return not self.at[DIGITS, cell] & ~(self.true | self.false)

    def cells_of(self, atoms: int) -> list[Cell]:
        """The cells of which the atoms speak."""
        return [cell for cell, own in self.on_cell.items() if own & atoms]
