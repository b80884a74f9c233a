"""The familiar shapes, which need only houses: singles, pointing, subsets and fish.

Each is a few *needs* that as many *limits* use up. A need is a cell that needs a digit, or a house
that needs a place for one. A limit is a cell or a house that has room for no second.
"""

from collections.abc import Iterator, Sequence
from functools import partial, reduce
from itertools import chain, combinations
from operator import or_
from typing import Any, NamedTuple

from gridproof.board import Cell, House
from gridproof.explaining import deduction as scale
from gridproof.explaining.argument import Line
from gridproof.explaining.deduction import Deduction
from gridproof.explaining.knowledge import Atom, Claim, Knowledge, bits_of, digit_in
from gridproof.explaining.quantities import QUANTITY, Quantity
from gridproof.explaining.reasons import Source
from gridproof.explaining.sentences import conclusions
from gridproof.explaining.words import a, listed, sentence
from gridproof.puzzle.solution import DIGITS

_SUBSETS = {2: "pair", 3: "triple", 4: "quadruple"}
_FISH = {2: "X-wing", 3: "swordfish", 4: "jellyfish"}


class Need(NamedTuple):
    """One of its atoms is true."""

    atoms: int
    house: House | None
    subject: Cell | int
    """The cell, or the digit that the house needs."""


class Patterns:
    """Reads the familiar shapes from the candidates that are left, with no solver."""

    def __init__(self, known: Knowledge) -> None:
        self.known, puzzle = known, known.puzzle
        self.places = {
            (house, digit): known.mask(digit_in(cell, digit) for cell in house)
            for house in puzzle.houses
            for digit in puzzle.digits
        }
        pairing = puzzle.two_digit_modifier
        self._also = [Source(rule=puzzle.rules.index(pairing) + 1)] if pairing else []
        """With one s-cell in it, a house is full a cell sooner."""
        size = 0 if puzzle.no_digit_modifier else len(puzzle.digits) - len(self._also)
        self._full = [
            h for h in puzzle.houses if len(h) == size and not (pairing and h.kind == "house")
        ]
        self.needs = [Need(self.places[h, d], h, d) for h in self._full for d in puzzle.digits]
        if not puzzle.no_digit_modifier:
            self.needs += [Need(known.at[DIGITS, cell], None, cell) for cell in known.cells]

    def open_needs(self) -> list[Need]:
        """The needs that are not yet met, each with the atoms that could still meet it."""
        true, left = self.known.true, ~self.known.false
        return [Need(atoms & left, h, s) for atoms, h, s in self.needs if not atoms & true]

    def contradictions(self) -> Iterator[Deduction]:
        """A digit twice in a house, or a need that nothing can meet."""
        for (house, digit), places in self.places.items():
            if (twice := places & self.known.true).bit_count() > 1:
                text = f"{house.name} has {a(digit)} in both {listed(self._cells(twice)[:2])}"
                yield Deduction(
                    1, "contradiction", (), [Source(house.name)], partial(sentence, text)
                )
        for atoms, home, subject in self.open_needs():
            if not atoms:
                text = f"{home.name} has no place for {a(subject)}" if home else ""
                said = partial(sentence, text or f"no digit is left for {subject}")
                yield Deduction(1, "contradiction", (), self._behind(home), said)

    def singles(self) -> Iterator[Deduction]:
        """Needs that only one atom can meet: naked and hidden singles."""
        for atoms, house, _ in self.open_needs():
            if atoms.bit_count() == 1:
                _, cell, digit = self.known.atoms[atoms.bit_length() - 1]
                difficulty, kind = scale.NAKED_SINGLE, "naked single"
                text = f"only {digit} is left for {cell}"
                if house:
                    is_line = house.kind in ("row", "column")
                    difficulty = scale.SINGLE_IN_LINE if is_line else scale.SINGLE_IN_REGION
                    kind = "hidden single"
                    text = f"{house.name} needs {a(digit)}, and only {cell} can take it"
                elif self._lacking_only(cell):
                    difficulty, text = (
                        scale.LAST_DIGIT,
                        f"{cell} takes the last digit left, {digit}",
                    )
                if house and self.known.digits(cell, ~self.known.false) == [digit]:
                    # The house would be named for nothing, though it is where one looks.
                    house, text = None, f"only {digit} is left for {cell}"
                    kind = "naked single"
                claims = self.known.claims(atoms)
                yield Deduction(
                    difficulty, kind, claims, self._behind(house), partial(sentence, text)
                )

    def pointing(self) -> Iterator[Deduction]:
        """Locked candidates: a digit's places in one house all lie in another."""
        for atoms, house, digit in self.open_needs():
            if house is None or isinstance(digit, Cell) or not atoms:
                continue
            for other in self.known.houses_of[self.known.atoms[atoms.bit_length() - 1].key]:
                places = self.places[other, digit] & self.known.open
                if atoms & places == atoms != places:
                    is_line = house.kind in ("row", "column")
                    text = f"in {house.name}, the {digit} must lie in {other.name}"
                    difficulty = scale.CLAIMING if is_line else scale.POINTING
                    names = [*self._behind(house), Source(other.name)]
                    found = self._removing(difficulty, "pointing", places & ~atoms, names, text)
                    lines = partial(self._lines, digit, [house], [other], places & ~atoms)
                    yield found._replace(argument=lines)

    def naked(self, size: int) -> Iterator[Deduction]:
        """So many cells of a house that have only as many digits between them."""
        known = self.known
        for house in known.puzzle.houses:
            left = {cell: set(known.digits(cell, known.open)) for cell in house}
            for cells in combinations([c for c in house if 0 < len(left[c]) <= size], size):
                if len(digits := set().union(*map(left.__getitem__, cells))) == size:
                    gone = [
                        digit_in(c, d) for c in house if c not in cells for d in left[c] & digits
                    ]
                    if gone:
                        text = f"{listed(cells)} take the {listed(sorted(digits))} of {house.name}"
                        kind, names = f"naked {_SUBSETS[size]}", [Source(house.name)]
                        yield self._removing(scale.NAKED[size], kind, known.mask(gone), names, text)

    def hidden(self, size: int) -> Iterator[Deduction]:
        """So many digits of a house that have only as many cells between them."""
        for house in self._full:
            for digits, cells, atoms in self._confined([(house, d) for d in self._digits], size):
                every = sum(self.known.at[DIGITS, cell] for cell in cells)
                if gone := every & self.known.open & ~atoms:
                    names = listed(digit for _, digit in digits)
                    text = f"in {house.name}, {names} can only lie in {listed(cells)}"
                    kind = f"hidden {_SUBSETS[size]}"
                    yield self._removing(scale.HIDDEN[size], kind, gone, [Source(house.name)], text)

    def subsets(self) -> Iterator[Deduction]:
        """Naked and hidden subsets of every size."""
        for size in _SUBSETS if self.known.one_digit_each else ():
            yield from chain(self.naked(size), self.hidden(size))

    def fish(self, size: int) -> Iterator[Deduction]:
        """So many rows whose places for a digit lie in as many columns, or the reverse."""
        known = self.known
        for kind, across in ("row", "column"), ("column", "row"):
            crossing = {c: h for h in known.puzzle.houses if h.kind == across for c in h}
            for digit in self._digits if crossing else ():
                lines = [(house, digit) for house in self._full if house.kind == kind]
                for bases, covers, atoms in self._confined(lines, size, crossing):
                    every = reduce(or_, (self.places[cover, digit] for cover in covers))
                    if gone := every & known.open & ~atoms:
                        these, those = [h.name for h, _ in bases], [h.name for h in covers]
                        text = f"the {digit}s of {listed(these)} must lie in {listed(those)}"
                        names = list(map(Source, these + those))
                        found = self._removing(scale.FISH[size], _FISH[size], gone, names, text)
                        needing = [house for house, _ in bases]
                        argument = partial(self._lines, digit, needing, covers, gone)
                        yield found._replace(argument=argument)

    def _lines(
        self, digit: int, bases: Sequence[House], covers: Sequence[House], gone: int
    ) -> list[Line]:
        """Where each of some houses has the digit, and what each house that they use up loses."""
        known, lines = self.known, []
        for base in bases:
            cells = self._cells(self.places[base, digit] & known.open)
            text = f"{base.name} has its {digit} in {listed(cells, 'or')}"
            held = Claim(Atom(QUANTITY, Quantity("digit", tuple(cells), digit), 1), True)
            lines.append(Line("follows", sentence(text), self._behind(base), [held], base))
        for cover in covers:
            if claims := known.claims(0, gone & self.places[cover, digit]):
                text = f"that is also the {digit} of {cover.name}"
                if covers[1:]:
                    names = listed(each.name for each in covers)
                    text = f"those are the {digit}s of {names}"
                text += f", so {conclusions(known, claims)}"
                because = [Source(house.name) for house in covers]
                lines.append(Line("follows", sentence(text), because, claims, cover))
        return lines

    @property
    def _digits(self) -> range:
        return self.known.puzzle.digits

    def _confined(
        self, needs: Sequence[tuple[House, int]], size: int, limit_of: dict[Cell, Any] | None = None
    ) -> Iterator[tuple[Sequence[tuple[House, int]], list[Any], int]]:
        """Each choice of so many needs that lie within as many cells, or their `limit_of`."""
        options: dict[tuple[House, int], tuple[set[Any], int]] = {}
        for need in needs:
            if not self.places[need] & self.known.true:
                atoms = self.places[need] & self.known.open
                limits = {limit_of[c] if limit_of else c for c in self._cells(atoms)}
                options |= {need: (limits, atoms)} if len(limits) <= size else {}
        for chosen in combinations(options, size):
            if len(limits := set().union(*(options[need][0] for need in chosen))) == size:
                own = [options[need][1] for need in chosen]
                # Where grids overlap, one cell can meet the needs of two lines.
                if not any(one & other for one, other in combinations(own, 2)):
                    yield chosen, sorted(limits), sum(own)

    def _cells(self, atoms: int) -> list[Cell]:
        return [self.known.atoms[number].key for number in bits_of(atoms)]

    def _behind(self, house: House | None) -> list[Source]:
        return [Source(house.name), *self._also] if house else []

    def _lacking_only(self, cell: Cell) -> bool:
        is_settled = self.known.is_settled
        return any(all(is_settled(c) for c in h if c != cell) for h in self.known.houses_of[cell])

    def _removing(
        self, difficulty: float, kind: str, gone: int, names: list[Source], text: str
    ) -> Deduction:
        def said() -> str:
            return sentence(f"{kind}: {text}, so {conclusions(self.known, claims)}")

        claims = self.known.claims(0, gone)
        return Deduction(difficulty, kind, claims, names, said)
