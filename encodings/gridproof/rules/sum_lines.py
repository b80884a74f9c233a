"""Lines whose parts have equal sums."""

from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise

from gridproof.board import Cell
from gridproof.logic import (
    FALSE,
    TRUE,
    Bool,
    Int,
    accepts,
    all_equal,
    all_of,
    any_of,
    first_of,
    shared,
    total,
)
from gridproof.puzzle import Grid, Solution
from gridproof.puzzle.look import Look
from gridproof.puzzle.plain import share_a_region
from gridproof.puzzle.profile import Convention, FPuzzles, Iss, Profile, SudokuMaker
from gridproof.puzzle.shapes import Stroke
from gridproof.rules.line_clue import LineClue, OpenLine
from gridproof.rules.sums import addition

_COMES_BACK = "^(?!.*(segment|separately)).*(reenter|repeat|if)"
"""A line that comes back to a box, where its visits may be added together."""


class Zipper(OpenLine, type="zipper"):
    """Values equally far from the middle have one sum: the middle cell's, if there is one."""

    look = Stroke((), "pink")
    other_empty_readings = ("skipped",)
    counts_both_digits = True
    profile = Profile(
        "Lines and arrows",
        "On a {look}, {v}s equally far from the middle add up to the same sum, which is the "
        "middle cell's {v} if there is one.",
        formats=(FPuzzles("zipperline", tag="Zipper Line"), Iss("Zipper")),
        title_word="zipper",
        conventions=(
            Convention(
                forms=(Look("line"), Look("line", "with a middle dot")),
                usual=(Look("line", "with a middle dot", colour="purple"),),
                name="zipper( line)?",
                says=(
                    "line|zipper",
                    "equidistant.* sum.* (centre|dot)|centre~(line~)?sumof.* equidistant",
                ),
                words="zipper equidistant centre sum sumof same pair opposite edge oddlength "
                "circle dot spot away $line",
                colours="purple blue",
            ),
        ),
    )

    def accepts(self, values: list[Int]) -> Bool:
        half, has_middle = divmod(len(values), 2)
        sums = [values[k] + values[-1 - k] for k in range(half)]
        return all_equal([values[half], *sums] if has_middle else sums)

    def holds(self, grid: Grid, solution: Solution) -> bool:
        values = self.read_plain(solution, self.cells)
        sums = set()
        while len(values) > 1:
            sums.add(values.pop(0) + values.pop())
        return len(sums.union(values)) <= 1


class RegionSum(LineClue, type="region-sum"):
    """Region borders cut the line into pieces of equal sum."""

    look = Stroke((), "blue")
    counts_both_digits = True
    profile = Profile(
        "Lines and arrows",
        "Region borders cut a {look} into pieces of equal sum.",
        aliases="blue-line equal-sum-line",
        formats=(
            FPuzzles("regionsumline", tag="Region Sum Line"),
            SudokuMaker(404, "region sum line"),
            Iss("RegionSumLine"),
        ),
        title_word="cage|sum",
        on_forks="each region's piece",
        conventions=(
            Convention(
                forms=(Look("line"), Look("forked line")),
                usual=(Look("line", colour="blue"),),
                name="regionsum( line)?",
                says=(
                    "line|regionsum",
                    "same (sum|sumof)|sum (to |be |n be )?same|sumof[^,]* be same|sum to n"
                    "|constant sum",
                    "box|region|border",
                ),
                words="regionsum region box same sum sumof constant between set segment border "
                "divide joined n other times exit leave reenter repeat if separately count may "
                "mayvary vary mayrepeat small smaller $line",
                unless=f"(^|, )(all|each)~line~(sum to |has )?same (sum|number|value)( \\w+)?$"
                f"|(all|each) segment (of|in) all|may (?!has it own|be divide)\\w+|{_COMES_BACK}",
                remarks="may has it own sum|mayvary|mayrepeat|separately|(reenter|repeat).* "
                "segment",
                colours="blue",
            ),
        ),
    )

    def encode(self, grid: Grid) -> Bool:
        sums = [(is_piece, total(self.read(grid, cells))) for is_piece, cells in self._pieces(grid)]
        common = shared(first_of(sums, 0))
        return all_of(is_piece.implies(piece == common) for is_piece, piece in sums)

    def holds(self, grid: Grid, solution: Solution) -> bool:
        values = self.read_plain(solution, self.cells)
        sums = values[:1]
        for step, value in zip(pairwise(self.cells), values[1:]):
            sums.append(
                value + sums.pop() if share_a_region(grid.puzzle, solution, *step) else value
            )
        if self.loop and share_a_region(grid.puzzle, solution, self.cells[-1], self.cells[0]):
            sums = [sums[-1] + sums[0], *sums[1:-1]]
        return len(set(sums)) == 1

    def _pieces(self, grid: Grid) -> Iterator[tuple[Bool, tuple[Cell, ...]]]:
        """Each stretch that can be a piece, and whether it is one. Fixed regions leave no doubt."""
        length = len(self.cells)
        cells = self.cells * 2
        cut_before = [~grid.same_region(cells[k - 1], cells[k]) for k in range(length)]
        if not self.loop:
            cut_before[0] = TRUE
        for start, uncut in enumerate(cut_before):
            end = start
            while uncut is not FALSE and end < start + length:
                end += 1
                if (is_piece := uncut & cut_before[end % length]) is not FALSE:
                    yield is_piece, cells[start:end]
                uncut = uncut & ~cut_before[end % length]

    def explain(self, grid: Grid, solution: Solution) -> Iterable[str]:
        return [addition(self.read(grid, cells)) for _, cells in self._pieces(grid)]


class SumLine(LineClue, type="sum-line"):
    """The line can be cut into pieces whose values each add up to `sum`."""

    sum: int

    example = 'cells = "r1c1 r1c2 r1c3 r1c4", sum = 5'
    counts_both_digits = True
    profile = Profile(
        "Lines and arrows",
        "A {look} can be cut into pieces that each add up to {sum}.",
        aliases="ten-line 10-line",
        levels_off=True,
        conventions=(
            Convention(keys="sum=10", forms=(Look("line"),), name="tenline line", colours="grey"),
            Convention(
                keys="sum={}",
                forms=(Look("line"),),
                says=("line.* (segment|set)", "(segment|set).* sum to #"),
                words="tenline several segment set adjacent divide form sum may nocross "
                "mayrepeat $line",
                unless="may (?!be divide)\\w+",
                remarks="nocross|mayrepeat",
                colours="grey",
            ),
        ),
    )

    def accepts(self, values: list[Int]) -> Bool:
        """A regular constraint: a nondeterministic automaton whose state is a running total.

        For a sum of 5, reading 2 and then 3 goes from the start to 2, and then to 5 or the start.
        """
        can_fall = any(value.low < 0 for value in values)

        def step(piece: int | None, value: int) -> Iterator[int | None]:
            """The state is the sum of the open piece, or None right after a cut."""
            reached = (piece or 0) + value
            if can_fall or reached <= self.sum:
                yield reached
            if reached == self.sum:
                yield None

        turns = range(len(values) if self.loop else 1)
        return any_of(
            accepts(values[k:] + values[:k], [None], step, lambda piece: piece is None)
            for k in turns
        )

    def holds(self, grid: Grid, solution: Solution) -> bool:
        values = self.read_plain(solution, self.cells)
        for _ in range(len(values) if self.loop else 1):
            *earlier, whole = accumulate(values)
            # The running totals at which a piece can end.
            cuts = {0}
            for so_far in earlier:
                if so_far - self.sum in cuts:
                    cuts.add(so_far)
            if whole - self.sum in cuts:
                return True
            values.append(values.pop(0))
        return False
