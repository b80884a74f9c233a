"""What earlier steps found out about quantities. A later step may use that for nothing."""

from collections.abc import Collection, Iterator, Sequence

from gridproof.explaining.knowledge import Knowledge, bits_of
from gridproof.explaining.reasoner import Facts
from gridproof.explaining.reasons import Source


class Memory:
    """For each atom of a quantity that is known: the step that found it, and what that rests on."""

    def __init__(self, known: Knowledge) -> None:
        self._known = known
        self._found: dict[int, tuple[int, Sequence[Source]]] = {}

    def note(self, facts: Facts, step: int, sources: Sequence[Source]) -> None:
        """Learn those of the facts that are about quantities."""
        known, before = self._known, self._known.open
        known.learn(known.claims(*facts.among(known.quantities & before)))
        self._found |= dict.fromkeys(bits_of(before & ~known.open), (step, sources))

    def sources_of(self, atoms: int) -> list[Source]:
        """The houses and rules from which these atoms were found."""
        return list(dict.fromkeys(each for n in bits_of(atoms) for each in self._found[n][1]))

    def by_step(self, atoms: int) -> Iterator[tuple[int, int]]:
        """The steps that found the atoms, in order, each with its own."""
        steps: dict[int, int] = {}
        for number in bits_of(atoms):
            step = self._found[number][0]
            steps[step] = steps.get(step, 0) | 1 << number
        return iter(sorted(steps.items()))

    def resting_on(self, sources: Collection[Source]) -> int:
        """The atoms that were found from no other houses and rules than these."""
        allowed = set(sources)
        return sum(1 << n for n, (_, own) in self._found.items() if allowed.issuperset(own))
