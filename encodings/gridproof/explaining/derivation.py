"""Following what the reasoners force, with a record from which an argument can be cut."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import Literal

from gridproof.board import House
from gridproof.explaining.knowledge import Knowledge, bits_of
from gridproof.explaining.parts import LARGEST_CLUE
from gridproof.explaining.reasoner import Facts, Reasoner
from gridproof.puzzle.solution import DIGITS

Kind = Literal["reasoner", "supposed", "refuted", "last value", "one value", "seen"]
"""That a key has "one value", and that a digit is "seen" in its houses, go without saying."""


@dataclass(eq=False)
class Inference:
    """Some facts that follow from those `before`. With no `found` facts, it is a contradiction."""

    kind: Kind
    before: Facts
    found: Facts
    premises: int | None = None
    """The atoms that it rests on, where they are known without asking its reasoner."""
    reasoner: Reasoner | None = None
    house: House | None = None
    case: Derivation | None = None
    """The supposition that failed."""
    clash: bool = False
    """Whether what it found is the opposite of what was found before."""
    _asked: dict[tuple[Facts, int], int] = field(default_factory=dict)


@dataclass
class Used:
    """An inference as an argument needs it."""

    inference: Inference
    found: Facts
    premises: int
    case: list[Used]


class Derivation:
    """Facts that grow from some first ones. A case goes on from its parent's facts."""

    def __init__(
        self,
        known: Knowledge,
        reasoners: Sequence[Reasoner],
        facts: Facts,
        houses: Collection[House],
    ) -> None:
        self.known, self.reasoners, self.facts, self.houses = known, reasoners, facts, houses
        self.free = facts.decided & ~known.quantities
        """The atoms that need no argument and no reminder."""
        self.inferences: list[Inference] = []
        self.has_failed = False
        self._seen = [-1, -1, -1]
        """The atoms that were decided at the last round of each of the `_ROUNDS`."""

    def supposing(self, supposed: Facts) -> Derivation:
        """The case in which this holds too."""
        case = Derivation(self.known, self.reasoners, self.facts, self.houses)
        case.free, case._seen = self.free, list(self._seen)
        case.add(Inference("supposed", self.facts, supposed, 0))
        return case

    def copy(self) -> Derivation:
        """One that can go on without changing this."""
        twin = copy(self)
        twin.inferences, twin._seen = list(self.inferences), list(self._seen)
        return twin

    def is_at_rest(self) -> None:
        """Ask only those reasoners from now on that something new concerns."""
        self._seen = [self.facts.decided] * 3

    def rule_out(self, case: Derivation) -> None:
        """Conclude the opposite of what a case that has failed supposed."""
        self.add(Inference("refuted", self.facts, case.inferences[0].found.denied, case=case))

    def add(self, inference: Inference) -> None:
        """Take in what it found, and what then goes without saying."""
        waiting = [inference]
        for each in waiting:  # The list grows meanwhile.
            found, facts = each.found, self.facts
            if clash := found.true & facts.false | found.false & facts.true:
                each.found, each.clash = found.among(clash & -clash), True
            elif any(found) and not found.decided & ~facts.decided:
                continue
            elif any(found):
                each.found = found = found.among(~facts.decided)
                self.facts = facts.with_(found)
                self.inferences.append(each)
                self.known.effort.spent += 1e-5
                waiting += self._unsaid(found)
                continue
            self.inferences.append(each)
            self.has_failed = True
            return

    def _unsaid(self, found: Facts) -> Iterable[Inference]:
        known, facts = self.known, self.facts
        for number in bits_of(found.true & (known.exclusive | known.of_digits)):
            layer, key, _ = known.atoms[number]
            atom = 1 << number
            if atom & known.exclusive and (others := known.at[layer, key] & ~atom & ~facts.false):
                yield Inference("one value", facts, Facts(0, others), atom)
            for house, peers in known.peers(number) if layer == DIGITS else ():
                if house in self.houses and (seen := peers & ~facts.false):
                    yield Inference("seen", facts, Facts(0, seen), atom, house=house)
        gone = found.false & known.exclusive
        while gone:
            layer, key, _ = known.atoms[gone.bit_length() - 1]
            own = known.at[layer, key]
            gone &= ~own
            if not (left := own & ~facts.false) & left - 1 and not own & facts.true:
                yield Inference("last value", facts, Facts(left), own & facts.false)

    def run(self, is_thorough: bool = True, is_done: Callable[[], bool] = bool) -> bool:
        """Go on, a round at a time, until nothing more follows. It says whether that has failed."""
        while not self.has_failed and not is_done():
            seen = self._seen if is_thorough else self._seen[:-1]
            due = [kind for kind, decided in enumerate(seen) if decided != self.facts.decided]
            if not due:
                break
            self._round(due[0], _ROUNDS[due[0]])
        return self.has_failed

    def _round(self, kind: int, ask: Callable[[Reasoner, Facts], Facts | None]) -> None:
        """All are asked about the same facts, so that what is found first has a short argument."""
        facts, news = (
            self.facts,
            self.facts.decided ^ self._seen[kind] if self._seen[kind] >= 0 else -1,
        )
        self._seen[kind] = facts.decided
        self.known.effort.call(10 * len(self.reasoners))
        answers = [(each, ask(each, facts)) for each in self.reasoners if each.scope & news]
        failing = [(each, found) for each, found in answers if found is None]
        for reasoner, found in failing[:1] or answers:
            if (found is None or any(found)) and not self.has_failed:
                self.add(Inference("reasoner", facts, found or Facts(), reasoner=reasoner))

    def cut(self, wanted: int = 0) -> tuple[list[Used], int]:
        """The inferences that lead to these atoms or else to its failure, and the atoms that
        they need from outside it."""
        used: list[Used] = []
        inferences = self.inferences[:-1] if self.has_failed else self.inferences
        if self.has_failed and not wanted:
            used.append(self._used(self.inferences[-1], self.inferences[-1].found))
            wanted = used[0].premises | used[0].found.decided
        for each in reversed(inferences):
            if any(found := each.found.among(wanted)) or each.kind == "supposed":
                used.append(self._used(each, found if any(found) else each.found))
                wanted = wanted & ~found.decided | used[-1].premises
        return used[::-1], wanted & ~self.free

    def _used(self, inference: Inference, found: Facts) -> Used:
        if inference.case:
            case, premises = inference.case.cut()
            return Used(inference, found, premises, case)
        if inference.reasoner is None or inference.premises is not None:
            return Used(inference, found, (inference.premises or 0) & ~self.free, [])
        if (key := (found, self.free)) not in inference._asked:
            inference._asked[key] = inference.reasoner.premises(inference.before, found, self.free)
        return Used(inference, found, inference._asked[key], [])


def _glance_if_small(reasoner: Reasoner, facts: Facts) -> Facts | None:
    return reasoner.glance(facts) if len(reasoner.cells) <= LARGEST_CLUE else Facts()


def _glance_if_large(reasoner: Reasoner, facts: Facts) -> Facts | None:
    return reasoner.glance(facts) if len(reasoner.cells) > LARGEST_CLUE else Facts()


def _thought(reasoner: Reasoner, facts: Facts) -> Facts | None:
    if reasoner.is_quick or reasoner.is_dear(facts, for_all=False):
        return Facts()
    return reasoner.forced(facts, 0 if reasoner.is_dear(facts) else -1)


_ROUNDS = (_glance_if_small, _glance_if_large, _thought)
"""Each is tried only when those before it have nothing new, since its lines are harder to check."""
