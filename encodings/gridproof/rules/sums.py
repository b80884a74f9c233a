"""Clues that add values up."""

from collections.abc import Iterable, Sequence

from gridproof.board import Cell
from gridproof.errors import PuzzleError
from gridproof.logic import TRUE, Bool, Int, total
from gridproof.puzzle import Clue, Grid, Puzzle, Solution
from gridproof.puzzle.keys import Amount, Cells, Numbers
from gridproof.puzzle.look import COLOURS, Look
from gridproof.puzzle.plain import digits_differ
from gridproof.puzzle.profile import Convention, Iss, Profile, SudokuMaker
from gridproof.puzzle.shapes import Cage, Dot, Shape, written

KILLER_TITLE = "killer|sum ?doku|samunamupure|asesino"
_SUM_IS_A_DIGIT = r"sum to (each |all |it |given )?digit$|digit (\w+ ){0,4}be sumof"


def addition(numbers: Sequence[Int]) -> str:
    """Known numbers and their total, as a setter would write them."""
    return f"{' + '.join(map(str, numbers)) or '0'} = {total(numbers)}"


class Additive(Clue):
    """A clue that only adds its cells up, so that an empty cell simply adds nothing."""

    def cells_in_doubt(self, cells: Iterable[Cell]) -> Iterable[Cell]:
        return ()


class Killer(Additive, type="killer"):
    """The cage's digits differ, and its values add up to `sum`, which may be left out."""

    cells: Cells
    sum: Amount | None = None

    example = 'cells = "r1c1 r1c2 r2c2", sum = 7'
    counts_both_digits = True
    profile = Profile(
        "Cages and groups",
        "No digit repeats in a {look}, and its {v}s add up to its number, if it has one.",
        aliases="cage sum-cage",
        chosen_keys=("sum",),
        formats=(SudokuMaker(305, "different values", is_written=False),),
        is_set=True,
        titles=(KILLER_TITLE,),
        title_word="cage|sum",
        on_forks="the whole shape",
        conventions=(
            Convention(
                forms=(Look("cage", "with a number"), Look("cage", "with a label"), Look("cage")),
                usual=(Look("cage", "with a number"), Look("cage")),
                name="killer( cage)?|cage",
                says=("cage", "differ|killer"),
                words="$cage alldigit extra window appear house around line",
                unless=f"each digit (appear|be)|differ in grid|{_SUM_IS_A_DIGIT}",
                remarks="sum|sumof",
            ),
            Convention(
                forms=(Look("shading"),),
                name="extra region",
                says=(
                    "region|area|digit in \\w+ digit",
                    "alldigit|differ",
                    "extra|shaded|coloured|" + "|".join(COLOURS),
                ),
                words="extra shaded region alldigit differ 4 $colours",
            ),
            Convention(forms=(Look("line"),), says=("line", "differ"), words="differ $line"),
        ),
    )

    def encode(self, grid: Grid) -> Bool:
        adds_up = TRUE if self.sum is None else total(self.read(grid, self.cells)) == self.sum
        return grid.differ(self.cells) & adds_up

    def holds(self, grid: Grid, solution: Solution) -> bool:
        adds_up = self.sum in (None, sum(self.read_plain(solution, self.cells)))
        return adds_up and digits_differ(solution, self.cells)

    def draw(self, puzzle: Puzzle) -> Iterable[Shape]:
        yield Cage(self.cells, "" if self.sum is None else written(self.sum))

    def explain(self, grid: Grid, solution: Solution) -> Iterable[str]:
        yield addition(self.read(grid, self.cells))


class SumClue(Additive, type="sum"):
    """The values add up to `sum`. Digits may repeat. An X or a V is this.

    With `weights`, each value is first multiplied by the number at its place.
    """

    cells: Cells
    sum: Amount
    weights: Numbers = ()

    example = 'cells = "r1c1 r1c2", sum = 5'
    counts_both_digits = True
    profile = Profile(
        "Cages and groups",
        "The {v}s [edge?on either side of|in] a {look}[weights?, those in {cells} multiplied by "
        "{weights} in turn,] add up to {sum|its number}.[edge?| Digits may repeat there if other "
        "rules allow.]",
        aliases_with={"sum = 10": "x xv", "sum = 5": "v xv"},
        formats=(Iss("X", {"sum": 10}, on_edges=True), Iss("V", {"sum": 5}, on_edges=True)),
        titles=(KILLER_TITLE, r"xv\b"),
        title_word="cage|sum",
        conventions=(
            Convention(
                keys="sum=10",
                forms=(Look("letter X", place="on an edge"),),
                usual=(Look("letter X", place="on an edge"),),
                name="(sum )?xv( pair| sum)?|x",
                says=("x", "sum|sumof", "10"),
                words="xv x sum sumof 10 $joined",
            ),
            Convention(
                keys="sum=5",
                forms=(Look("letter V", place="on an edge"),),
                usual=(Look("letter V", place="on an edge"),),
                name="(sum )?xv( pair| sum)?|v",
                says=("v", "sum|sumof", "5"),
                words="xv v sum sumof 5 $joined",
            ),
            Convention(
                keys="sum={}",
                forms=(Look("cage"),),
                says=("cage~sum to #",),
                words="$cage mayrepeat",
            ),
            Convention(
                keys="sum={}",
                forms=(Look("line"),),
                says=("^digit in~line~sum to #",),
                words="sum mayrepeat $line",
            ),
            Convention(
                keys="sum={}",
                forms=(Look("dot"),),
                says=("dot", "(sum to|sumof) #"),
                words="sum sumof $dot",
            ),
            Convention(
                forms=(Look("number", place="in a cage"), Look("cage", "with a number")),
                usual=(Look("number", place="in a cage"),),
                name="killer( cage)?|cage",
                says=("cage", "sum|sumof|mayrepeat"),
                words="$cage mayrepeat appear",
                unless=_SUM_IS_A_DIGIT,
            ),
        ),
    )

    def _terms(self, grid: Grid) -> list[Int]:
        values = self.read(grid, self.cells)
        return [k * value for k, value in zip(self.weights, values)] or values

    def encode(self, grid: Grid) -> Bool:
        return total(self._terms(grid)) == self.sum

    def holds(self, grid: Grid, solution: Solution) -> bool:
        values = self.read_plain(solution, self.cells)
        weights = self.weights or [1] * len(values)
        return sum(weight * value for weight, value in zip(weights, values)) == self.sum

    def validate(self, puzzle: Puzzle) -> None:
        if self.weights and len(self.weights) != len(self.cells):
            raise PuzzleError(f"weights: expected one for each of the {len(self.cells)} cells")

    def draw(self, puzzle: Puzzle) -> Iterable[Shape]:
        numeral = {5: "V", 10: "X"}.get(self.sum)
        if numeral and not self.weights and tuple(sorted(self.cells)) in puzzle.board.edges:
            yield Dot(self.cells, numeral, "none")
        else:
            yield Cage(self.cells, f"Σ{written(self.sum)}")

    def explain(self, grid: Grid, solution: Solution) -> Iterable[str]:
        yield addition(self._terms(grid))
