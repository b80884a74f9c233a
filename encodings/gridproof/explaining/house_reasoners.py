"""What houses force where each cell holds one digit. None of it needs a solver."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from itertools import combinations
from operator import or_
from typing import NamedTuple

from gridproof.board import Cell, House
from gridproof.explaining.knowledge import Knowledge, bits_of, digit_in
from gridproof.explaining.quantities import LONGEST_SUM, QUANTITY, Quantity
from gridproof.explaining.reasoner import Facts, Reasoner
from gridproof.explaining.reasons import Source
from gridproof.puzzle.solution import DIGITS

MOST_DIGITS = 12
"""With more, a few cells have too many sets of digits to go through."""
MOST_LINES, MOST_LEFT_OVER = 4, 5


def _digits_of(known: Knowledge, cells: Iterable[Cell]) -> int:
    return reduce(or_, (known.at[DIGITS, cell] for cell in cells), 0)


class Singles(Reasoner):
    """A full house has a place for each digit."""

    is_quick = True

    def __init__(self, known: Knowledge, house: House) -> None:
        super().__init__(known, [Source(house.name)], house, _digits_of(known, house))
        self.house = house
        self.places = {
            digit: known.mask(digit_in(cell, digit) for cell in house)
            for digit in known.puzzle.digits
        }

    def glance(self, facts: Facts) -> Facts | None:
        possible, true = ~facts.false, 0
        for places in self.places.values():
            if not (left := places & possible):
                return None
            if not left & left - 1:
                true |= left
        return Facts(true & ~facts.true)

    def premises(self, facts: Facts, wanted: Facts, free: int) -> int:
        every = self.places.values()
        used = [p for p in every if p & wanted.true] or [p for p in every if not p & ~facts.false][
            :1
        ]
        return sum(used) & facts.false & ~free


class Pointing(Reasoner):
    """A digit that one house needs where it crosses another is not elsewhere in the other."""

    def __init__(self, one: Singles, other: Singles) -> None:
        sources, cells = [*one.sources, *other.sources], sorted({*one.cells, *other.cells})
        super().__init__(one.known, sources, cells, one.scope | other.scope)
        self.houses = one.house, other.house
        self._rests = [
            (own & ~others, others & ~own)
            for own, others in zip(one.places.values(), other.places.values())
        ]

    def forced(self, facts: Facts, asked: int = -1) -> Facts | None:
        possible = ~facts.false
        gone = sum(others for own, others in self._rests if not own & possible)
        return None if gone & facts.true else Facts(0, gone & possible & asked)

    def premises(self, facts: Facts, wanted: Facts, free: int) -> int:
        hit = wanted.false or facts.true
        used = (own | others & facts.true for own, others in self._rests if others & hit)
        return sum(atoms for atoms in used if not atoms & ~facts.decided) & ~free


class Fillings(Reasoner):
    """A few cells of one house hold a set of different digits, which the rest of it then lacks."""

    def __init__(self, known: Knowledge, house: House, cells: tuple[Cell, ...]) -> None:
        digits = known.puzzle.digits
        self.house = house
        self._first = [known.index[digit_in(cell, digits[0])] for cell in cells]
        self._sum = known.at.get((QUANTITY, Quantity("sum", cells)), 0)
        self._first_sum = max((self._sum & -self._sum).bit_length() - 1, 0)
        self._own = sum(1 << first for first in self._first)
        self._flags = [known.at.get((QUANTITY, Quantity("digit", cells, d)), 0) for d in digits]
        rest = [cell for cell in house if cell not in cells]
        self._rest = [known.mask(digit_in(cell, digit) for cell in rest) for digit in digits]
        scope = _digits_of(known, house) | self._sum | sum(self._flags)
        super().__init__(known, [Source(house.name)], cells, scope)
        self._is_full = len(house) == len(digits)

    def sets(self, facts: Facts) -> Sequence[int]:
        """The sets of digits that may fit, with a bit for each digit."""
        return self._fitting(facts).sets

    def _fitting(self, facts: Facts) -> "_Fitting":
        possible, banned, needed = ~facts.false, 0, 0
        every = (1 << len(self._flags)) - 1
        for k, (flag, rest) in enumerate(zip(self._flags, self._rest)):
            if flag & facts.false:
                banned |= 1 << k
            elif flag & facts.true or (self._is_full and not rest & possible):
                needed |= 1 << k
        options = tuple(possible >> first & every & ~banned for first in self._first)
        # Bit n of the sums says whether the digits may add up to n more than the least they could.
        sums = (possible & self._sum) >> self._first_sum if self._sum else -1
        return _fitting(options, needed, sums)

    def _forced(self, facts: Facts, asked: int) -> Facts | None:
        sets, ever, always, sums = self._fitting(facts)
        if not sets:
            return None
        true, false = 0, self._sum & ~(sums << self._first_sum)
        for k in bits_of(always):
            true, false = true | self._flags[k], false | self._rest[k]
        for k in bits_of((1 << len(self._flags)) - 1 & ~ever):
            false |= self._flags[k] | self._own << k
        return None if false & facts.true or true & facts.false else Facts(true, false)


class _Fitting(NamedTuple):
    sets: Sequence[int]
    ever: int
    always: int
    sums: int


@lru_cache(20_000)
def _fitting(options: tuple[int, ...], needed: int, sums: int) -> _Fitting:
    sets, ever, always, reached = [], 0, -1, 0
    for chosen, total in _shared_out(tuple(sorted(options))).items():
        if chosen & needed == needed and sums >> total & 1:
            sets.append(chosen)
            ever, always, reached = ever | chosen, always & chosen, reached | 1 << total
    return _Fitting(sorted(sets), ever, always, reached)


@lru_cache(5000)
def _shared_out(options: tuple[int, ...]) -> dict[int, int]:
    """Each set of different digits that gives every cell one of its options, and its sum."""
    if not options:
        return {0: 0}
    own = [(1 << k, k) for k in bits_of(options[-1])]
    earlier = _shared_out(options[:-1]).items()
    return {rest | bit: total + k for rest, total in earlier for bit, k in own if not rest & bit}


class Totals(Reasoner):
    """Some full houses add up to a known total, so what their clues leave over is known too."""

    def __init__(
        self, known: Knowledge, houses: Sequence[House], parts: Sequence[tuple[Cell, ...]]
    ) -> None:
        self.parts, self.total = parts, len(houses) * sum(known.puzzle.digits)
        masks = [
            known.at[(QUANTITY, Quantity("sum", part)) if part[1:] else (DIGITS, part[0])]
            for part in parts
        ]
        self._terms = [[(known.atoms[n].value, 1 << n) for n in bits_of(mask)] for mask in masks]
        cells = [cell for part in parts for cell in part]
        super().__init__(known, [Source(house.name) for house in houses], cells, sum(masks))

    def _forced(self, facts: Facts, asked: int) -> Facts | None:
        """Sets of sums are bits of an integer, so that adding a term is a shift."""
        left = [[(v, atom) for v, atom in term if not atom & facts.false] for term in self._terms]
        reached = [1]
        for term in left:
            reached.append(reduce(or_, (reached[-1] << value for value, _ in term), 0))
        wanted, false = 1 << self.total, 0
        if not reached.pop() & wanted:
            return None
        for term, before in zip(reversed(left), reversed(reached)):
            false |= sum(atom for value, atom in term if not before << value & wanted)
            wanted = reduce(or_, (wanted >> value for value, _ in term))
        return Facts(0, false)

    def open_cells(self, facts: Facts) -> int:
        """A sum that is known counts as one cell."""
        return len(self.parts)


def coverings(
    known: Knowledge, summed: Sequence[tuple[Cell, ...]]
) -> Iterator[tuple[Sequence[House], list[tuple[Cell, ...]]]]:
    """Runs of houses that are nearly covered by summed cells, and the parts that cover them."""
    puzzle = known.puzzle
    if puzzle.digits[0] < 0 or not summed:
        return
    full = [house for house in puzzle.houses if len(house) == len(puzzle.digits)]
    for houses in _runs(full):
        left, parts = {cell for house in houses for cell in house}, []
        if len(left) < sum(map(len, houses)):
            continue  # Where grids overlap, a cell would count twice in the total.
        for part in summed:
            if left.issuperset(part):
                parts.append(part)
                left.difference_update(part)
        open_ = tuple(sorted(cell for cell in left if cell not in puzzle.givens))
        if parts and len(open_) <= MOST_LEFT_OVER:
            is_in_a_house = any(set(house).issuperset(open_) for house in puzzle.houses)
            together = [open_] if open_[1:] and is_in_a_house else []
            alone = sorted(left.difference(*together))
            yield houses, [*parts, *together, *((cell,) for cell in alone)]


def _runs(full: Sequence[House]) -> Iterator[Sequence[House]]:
    """One house, a few lines side by side, or two or three regions that touch."""
    yield from ([house] for house in full)
    for kind in ("row", "column"):
        lines = [house for house in full if house.kind == kind]
        for size in range(2, MOST_LINES + 1):
            yield from (lines[k : k + size] for k in range(len(lines) - size + 1))
    regions = [house for house in full if house.kind == "region"]
    pairs = {(a, b) for a, b in combinations(regions, 2) if _touch(a, b)}
    yield from (pair for pair in combinations(regions, 2) if pair in pairs)
    for three in combinations(regions, 3):
        if len(pairs.intersection(combinations(three, 2))) > 1:
            yield three


def _touch(one: House, other: House) -> bool:
    return any(abs(a.row - b.row) + abs(a.column - b.column) == 1 for a in one for b in other)


def of_houses(
    known: Knowledge, covered: Iterable[tuple[Sequence[House], list[tuple[Cell, ...]]]]
) -> Iterator[Reasoner]:
    """All of these for a puzzle, once its quantities are known."""
    puzzle = known.puzzle
    full = [Singles(known, house) for house in puzzle.houses if len(house) == len(puzzle.digits)]
    yield from full
    crossing = (
        pair for pair in combinations(full, 2) if len({*pair[0].cells} & {*pair[1].cells}) > 1
    )
    yield from (Pointing(*each) for a, b in crossing for each in ((a, b), (b, a)))
    quantities = [key for layer, key in known.at if layer == QUANTITY and isinstance(key, Quantity)]
    parts = dict.fromkeys(each.cells for each in quantities if each.kind in ("sum", "digit"))
    for part in parts if len(puzzle.digits) <= MOST_DIGITS else ():
        homes = [house for house in known.houses_of[part[0]] if set(house).issuperset(part)]
        yield from (Fillings(known, house, part) for house in homes if len(part) <= LONGEST_SUM)
    yield from (Totals(known, *each) for each in covered)
