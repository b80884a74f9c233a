"""Supposing a digit, and following singles to a contradiction by as few links as can be found."""

from collections.abc import Iterator
from functools import partial
from heapq import heappop, heappush
from typing import NamedTuple

from gridproof.board import Cell, House
from gridproof.clock import Clock
from gridproof.explaining.argument import Line, LineKind
from gridproof.explaining.deduction import Deduction, of_a_chain
from gridproof.explaining.knowledge import bits_of
from gridproof.explaining.patterns import Need, Patterns
from gridproof.explaining.reasons import Source
from gridproof.explaining.words import a, listed, sentence
from gridproof.puzzle.solution import DIGITS

MOST_LINKS = 40
MOST_BESIDE_CLUES = 7
"""A longer chain of singles is seldom the shortest, where clues can take part."""
_CLASH = -1


class _Forced(NamedTuple):
    links: int
    """The needs that it rests on, as bits."""
    need: int


class Chains:
    """Finds forcing chains of singles, in a puzzle whose cells each hold one digit."""

    def __init__(self, patterns: Patterns, clock: Clock) -> None:
        self._patterns, self._known, self._clock = patterns, patterns.known, clock
        self._needs = patterns.open_needs()
        self._options = [list(bits_of(need.atoms)) for need in self._needs]
        self._needs_of: dict[int, list[int]] = {}
        for number, options in enumerate(self._options):
            for atom in options:
                self._needs_of.setdefault(atom, []).append(number)
        self._rivals = {atom: self._rivals_of(atom) for atom in self._needs_of}

    def shortest(self, ruled_in: int, below: float) -> Iterator[Deduction]:
        """All of the least length. Atoms that are `ruled_in` stand in some solution."""
        found: list[tuple[int, int, tuple[dict[int, _Forced], dict[int, int]]]] = []
        most, limit = 3, 2 * MOST_LINKS if self._known.puzzle.rules == () else MOST_BESIDE_CLUES
        while not found and most < limit and of_a_chain(most // 2 + 1) < below:
            for atom in self._needs_of:
                self._clock.check()
                if not ruled_in >> atom & 1 and (chain := self._refute(atom, most)):
                    most = chain[0][_CLASH].links.bit_count()
                    found.append((most, atom, chain))
            most = most if found else 2 * most
        return (self._told(atom, *chain) for links, atom, chain in found if links == most)

    def _rivals_of(self, number: int) -> dict[int, House | None]:
        """What an atom rules out, each with the house through which it does."""
        known = self._known
        _, cell, digit = known.atoms[number]
        rivals: dict[int, House | None] = {}
        for house in known.houses_of[cell]:
            rivals |= dict.fromkeys(
                bits_of(self._patterns.places[house, digit] & known.open), house
            )
        rivals |= dict.fromkeys(bits_of(known.at[DIGITS, cell] & known.open))
        del rivals[number]
        return rivals

    def _refute(self, start: int, most: int) -> tuple[dict[int, _Forced], dict[int, int]] | None:
        """What is forced, and for each atom that is ruled out, the forced one that does so."""
        forced: dict[int, _Forced] = {}
        struck: dict[int, int] = {}
        left = list(map(len, self._options))
        waiting = [(0, start, _Forced(0, -1))]
        while waiting:
            _, atom, why = heappop(waiting)
            if atom in forced or atom in struck:
                continue
            forced[atom] = why
            if atom == _CLASH:
                return forced, struck
            for rival in self._rivals[atom].keys() - struck.keys():
                struck[rival] = atom
                for need in self._needs_of[rival]:
                    left[need] -= 1
                    if left[need] < 2:
                        links, last = 1 << need, _CLASH
                        for option in self._options[need]:
                            if option in struck:
                                links |= forced[struck[option]].links
                            else:
                                last = option
                        if (length := links.bit_count()) <= most:
                            heappush(waiting, (length, last, _Forced(links, need)))
        return None

    def _told(self, start: int, forced: dict[int, _Forced], struck: dict[int, int]) -> Deduction:
        used = forced[_CLASH].links
        links = [
            (atom, why.need) for atom, why in forced.items() if why.links and used >> why.need & 1
        ]
        houses = [self._needs[need].house for _, need in links]
        for atom, need in links:
            others = (option for option in self._options[need] if option != atom)
            houses += [self._rivals[struck[option]][option] for option in others]
        _, cell, digit = self._known.atoms[start]
        effects = listed(self._effect(atom, self._needs[need]) for atom, need in links)
        text = f"if {cell} were {digit}, then {effects}. So {cell} is not {digit}"
        return Deduction(
            of_a_chain(len(links)),
            "chain",
            self._known.claims(0, 1 << start),
            list(dict.fromkeys(Source(house.name) for house in houses if house)),
            partial(sentence, text),
            partial(self._argument, start, links),
        )

    def _argument(self, start: int, links: list[tuple[int, int]]) -> list[Line]:
        known = self._known
        _, cell, digit = known.atoms[start]
        supposed = sentence(f"suppose that {cell} is {digit}")
        lines = [Line("supposed", supposed, (), known.claims(1 << start), [cell], 1)]
        for atom, number in links:
            need = self._needs[number]
            because = [Source(need.house.name)] if need.house else []
            cells = need.house or [cell for cell in [need.subject] if isinstance(cell, Cell)]
            text = sentence(f"then {self._effect(atom, need)}")
            kind: LineKind = "contradiction" if atom == _CLASH else "follows"
            claims = [] if atom == _CLASH else known.claims(1 << atom)
            lines.append(Line(kind, text, because, claims, cells, 1))
        refuted = sentence(f"so {cell} is not {digit}")
        return [*lines, Line("refuted", refuted, (), known.claims(0, 1 << start), [cell])]

    def _effect(self, atom: int, need: Need) -> str:
        if atom == _CLASH:
            if need.house:
                return f"{need.house.name} would have no place for {a(need.subject)}"
            return f"no digit would be left for {need.subject}"
        _, cell, digit = self._known.atoms[atom]
        if need.house:
            return f"{need.house.name} would have its {digit} in {cell}"
        return f"{cell} would be {digit}"
