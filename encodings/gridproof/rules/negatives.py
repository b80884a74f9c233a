"""Rules on what neighbouring cells may not be."""

from collections.abc import Iterable

from gridproof.board import Cell
from gridproof.logic import Bool, Int, all_of, related
from gridproof.puzzle import Clue, Grid, Puzzle, Solution
from gridproof.puzzle.keys import Numbers, Pair, UnknownNumber
from gridproof.puzzle.profile import Convention, Iss, Profile
from gridproof.rules.dots import KROPKI_TITLE, Kropki
from gridproof.rules.sums import SumClue

_NON_CONSECUTIVE_TITLE = r"(?:non|not|anti|nicht) ?[ck]onse[ck]utiv|nc\b"

_BANS = (
    "[differences?differ by {differences:or}[ratios?, nor |[sums?, nor ]]][ratios?are in a ratio "
    "of 1 to {ratios:or}[sums?, nor ]][sums?add up to {sums:or}][exempt?, except for {exempt}]"
)


class Negative(Clue):
    """A negative constraint: differences, ratios and sums that neighbours may not have."""

    differences: Numbers = ()
    ratios: Numbers = ()
    sums: Numbers = ()
    exempt: tuple[Pair, ...] = ()

    other_empty_readings = ("exempt",)

    def dotted(self, puzzle: Puzzle) -> Iterable[tuple[Cell, ...]]:
        """The pairs that another clue exempts."""
        return ()

    def encode(self, grid: Grid) -> Bool:
        free = {frozenset(pair) for pair in (*self.exempt, *self.dotted(grid.puzzle))}
        return all_of(
            self.is_exempt(grid, edge) | related(a, b, self._allows, self._in_arithmetic)
            for edge in grid.board.edges
            if frozenset(edge) not in free
            for a, b in [self.read(grid, edge)]
        )

    def holds(self, grid: Grid, solution: Solution) -> bool:
        free = {*self.exempt, *self.dotted(grid.puzzle)}
        for edge in grid.board.edges:
            low, high = sorted(self.read_plain(solution, edge))
            is_ratio = any(low * ratio == high or high * ratio == low for ratio in self.ratios)
            is_barred = is_ratio or high - low in self.differences or low + high in self.sums
            is_free = edge in free or edge[::-1] in free or self.is_plainly_exempt(solution, edge)
            if is_barred and not is_free:
                return False
        return True

    def _allows(self, x: int, y: int) -> bool:
        if abs(x - y) in self.differences or x + y in self.sums:
            return False
        return not any(x == ratio * y or y == ratio * x for ratio in self.ratios)

    def _in_arithmetic(self, x: Int, y: Int) -> Bool:
        ratios = ((x != ratio * y) & (y != ratio * x) for ratio in self.ratios)
        return all_of([~abs(x - y).among(self.differences), ~(x + y).among(self.sums), *ratios])


class NonConsecutive(Negative, type="non-consecutive"):
    """No two cells that share an edge have values that differ by 1.

    The keys can forbid other differences, ratios and sums, and exempt some pairs.
    """

    differences: Numbers = (1,)

    example_board = "size = 6"
    profile = Profile(
        "The whole board",
        "In cells that share an edge, {v}s never " + _BANS + ".",
        formats=(Iss("AntiConsecutive"),),
        read_back_as=("negative-kropki",),
        titles=(_NON_CONSECUTIVE_TITLE, KROPKI_TITLE),
        conventions=(
            Convention(
                name="notconsecutive",
                says=("notconsecutive", "orthogonal|adjacent"),
                words="notconsecutive $joined",
            ),
            Convention(
                keys="differences=[] ratios=[2]",
                says=("notratio2", "orthogonal|adjacent"),
                words="notratio2 ratio $joined",
            ),
            Convention(
                keys="differences=[] sums=[5, 10]",
                says=("notsum to 5or10", "orthogonal|adjacent"),
                words="notsum 5or10 $joined",
            ),
            Convention(
                keys="differences=[] sums=[{}]",
                says=("notsum to #", "orthogonal|adjacent"),
                words="notsum $joined",
            ),
        ),
    )


class NegativeKropki(Negative, type="negative-kropki"):
    """All Kropki dots are given: neighbours without one neither differ by 1 nor are 1 to 2."""

    differences: Numbers = (1,)
    ratios: Numbers = (2,)

    example_board = "size = 9"
    profile = Profile(
        "The whole board",
        "All dots are given: neighbouring {v}s without one never " + _BANS + ".",
        formats=(Iss("StrictKropki"),),
        read_back_as=("negative-kropki", "non-consecutive"),
        titles=(_NON_CONSECUTIVE_TITLE, KROPKI_TITLE),
    )

    def dotted(self, puzzle: Puzzle) -> Iterable[tuple[Cell, ...]]:
        return [dot.cells for dot in puzzle.rules_of(Kropki)]


def _is_unsettled(clue: SumClue) -> bool:
    return isinstance(clue.sum, UnknownNumber)


class NegativeXV(Negative, type="negative-xv"):
    """All Xs and Vs are given: neighbours without such a `sum` clue add up to neither 5 nor 10."""

    sums: Numbers = (5, 10)

    example_board = "size = 6"
    profile = Profile(
        "The whole board",
        "All Xs and Vs are given: neighbouring {v}s without one never " + _BANS + ".",
        formats=(Iss("StrictXV"),),
        titles=(r"xv\b",),
    )

    def dotted(self, puzzle: Puzzle) -> Iterable[tuple[Cell, ...]]:
        # A sum that is not settled may be an X or a V. Any other keeps its pair off 5 and 10.
        sums = (clue for clue in puzzle.rules_of(SumClue) if not clue.weights)
        return [clue.cells for clue in sums if clue.sum in (5, 10) or _is_unsettled(clue)]

    def validate(self, puzzle: Puzzle) -> None:
        forbids_more = self.differences or self.ratios or set(self.sums) - {5, 10}
        for clue in puzzle.rules_of(SumClue):
            is_open_pair = _is_unsettled(clue) and len(clue.cells) == 2
            if is_open_pair and (forbids_more or clue.reads != self.reads):
                raise self.refuse(clue, f'what its pair may be depends on the "{clue.sum}"')
