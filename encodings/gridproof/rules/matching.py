"""Clues that say that groups of cells are alike."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from gridproof.errors import PuzzleError
from gridproof.logic import Bool, Int, all_equal, all_of, any_of, count, shared, total
from gridproof.puzzle import Clue, Grid, Puzzle, Solution
from gridproof.puzzle.keys import Cells, Length
from gridproof.puzzle.look import Look
from gridproof.puzzle.profile import Convention, Profile
from gridproof.puzzle.shapes import Cage, Shape
from gridproof.rules.sums import Additive


class Alike(Clue):
    """A clue that compares several groups of cells. A subclass gives `accepts` and a `label`."""

    groups: Annotated[tuple[Cells, ...], Length(1)]

    example = 'groups = ["r1c1 r1c2", "r2c3 r2c4"]'
    label: ClassVar[str]

    def accepts(self, groups: list[list[Int]]) -> Bool:
        """Whether the clue holds of the groups' values."""
        raise NotImplementedError

    def encode(self, grid: Grid) -> Bool:
        return self.accepts([self.read(grid, group) for group in self.groups])

    def draw(self, puzzle: Puzzle) -> Iterable[Shape]:
        return [Cage(group, self.label) for group in self.groups]

    def explain(self, grid: Grid, solution: Solution) -> Iterable[str]:
        yield ", ".join(" ".join(map(str, self.read(grid, group))) for group in self.groups)


class Clone(Alike, type="clone"):
    """The groups hold the same values in the same order."""

    label = "≡"
    encode_is_definition = True
    profile = Profile(
        "Cages and groups",
        "Each {look} holds the same {v}s, in matching cells.",
        joins="cell to cell",
        title_word="clone",
        conventions=(
            Convention(
                forms=(Look("shading"),),
                name="clone( region)?",
                says=(
                    "clone|(region|area)~same(?! digit| number| value)|same digit~same "
                    "(position|order)",
                    "region|area|clone",
                ),
                words="clone region area shaded same position order other $colours",
            ),
        ),
    )

    def accepts(self, groups: list[list[Int]]) -> Bool:
        return all_of(map(all_equal, zip(*groups)))

    def validate(self, puzzle: Puzzle) -> None:
        if len(set(map(len, self.groups))) > 1:
            raise PuzzleError("groups: they must all have the same number of cells")


class SameValues(Alike, type="same-values"):
    """The groups hold the same values in any order, repeats counting."""

    label = "≈"
    profile = Profile(
        "Cages and groups", "Each {look} holds the same {v}s, in any order.", joins="its shapes"
    )

    def accepts(self, groups: list[list[Int]]) -> Bool:
        facts = []
        for number in sorted({n for group in groups for value in group for n in value.values}):
            places = [[value == number for value in group] for group in groups]
            first, *others = map(any_of, places)
            facts += [first.iff(other) for other in others]
            facts.append(all_equal(shared(count(each)) for each in places))
        return all_of(facts)

    def holds(self, grid: Grid, solution: Solution) -> bool:
        return len({tuple(sorted(self.read_plain(solution, group))) for group in self.groups}) == 1


class EqualSums(Alike, Additive, type="equal-sums"):
    """The groups' values have the same sum."""

    label = "Σ="
    counts_both_digits = True
    profile = Profile(
        "Cages and groups",
        "The {v}s in each {look} have the same sum.",
        joins="its shapes",
        conventions=(
            Convention(
                forms=(Look("line"),),
                says=("(all|each)~line~(sum to|has) same",),
                words="sum same $line",
                unless="has same (?!sum)\\w+",
            ),
            Convention(
                forms=(Look("cage"),),
                says=("(all|each|^in)~cage~(sum to|has) same",),
                words="sum same cage",
                unless="has same (?!sum)\\w+",
            ),
        ),
    )

    def accepts(self, groups: list[list[Int]]) -> Bool:
        first, *others = sorted(groups, key=len)
        common = shared(total(first))
        return all_of(total(group) == common for group in others)

    def holds(self, grid: Grid, solution: Solution) -> bool:
        return len({sum(self.read_plain(solution, group)) for group in self.groups}) == 1
