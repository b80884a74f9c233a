"""Clues on single cells."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Literal

from gridproof.logic import Bool, all_of
from gridproof.puzzle import Clue, Grid, Puzzle, Rule, Solution
from gridproof.puzzle.keys import Amount, Cells, Numbers
from gridproof.puzzle.look import COLOURS, Look
from gridproof.puzzle.profile import ANY_COLOUR, Convention, FPuzzles, Profile, SudokuMaker
from gridproof.puzzle.shapes import Badge, Shape, written
from gridproof.puzzle.solution import mark_id
from gridproof.rules.sums import Additive

_EXTREME_WORDS = (
    "than orthogonal adjacent around arrow point square shaded unshaded respect "
    "direction 4 edge grey white"
)


def _parity_conventions(parity: str, usual: str) -> Iterator[Convention]:
    """Any shape may show it, where the text says so."""
    words = f"{parity} parity shaded large $colours"
    for shape in ("circle", "square"):
        forms = (Look(shape), Look(f"outlined {shape}"))
        said = Convention(f"parity={parity}", forms, says=(parity, shape), words=f"{shape} {words}")
        if shape == usual:
            grey, name = (Look(shape, colour="grey"),), f"{parity}( {shape})?|parity"
            said = said._replace(usual=grey, name=name, colours="grey")
        yield said
    says = (f"^(digit in )?(each |all )?(shaded|{'|'.join(COLOURS)}) digit~{parity}",)
    yield Convention(f"parity={parity}", (Look("shading"),), says=says, words=words)


class Value(Additive, type="value"):
    """Each of these cells ends with this value."""

    cells: Cells
    value: Amount

    example = 'cells = "r1c1", value = 2'
    encode_is_definition = True
    profile = Profile("Cells and dots", "The {v} in a {look} is {value|that number}.")

    def encode(self, grid: Grid) -> Bool:
        return all_of(value == self.value for value in self.read(grid, self.cells))

    def draw(self, puzzle: Puzzle) -> Iterable[Shape]:
        return [Badge(cell, f"={written(self.value)}") for cell in self.cells]


class PencilMarks(Rule, type="pencil-marks"):
    """Each of these cells holds only digits from this list."""

    cells: Cells
    digits: Numbers

    example = 'cells = "r1c1", digits = [2, 3]'
    profile = Profile(
        "Cells and dots",
        "[digits?A {look} holds one of those digits|No digit fits in {cells}].",
        aliases="candidate",
        levels_off=True,
    )

    def encode(self, grid: Grid) -> Bool:
        others = [digit for digit in grid.puzzle.digits if digit not in self.digits]
        return all_of(~grid.has(cell, digit) for cell in self.cells for digit in others)

    def holds(self, grid: Grid, solution: Solution) -> bool:
        return all(digit in self.digits for cell in self.cells for digit in solution.digits[cell])

    def draw(self, puzzle: Puzzle) -> Iterable[Shape]:
        joint = "" if puzzle.digits[-1] <= 9 else ","
        return [Badge(cell, joint.join(map(str, self.digits))) for cell in self.cells]


class Parity(Clue, type="parity"):
    """The values of these cells are all odd, or all even."""

    cells: Cells
    parity: Literal["odd", "even"]

    example = 'cells = "r1c1 r1c2", parity = "odd"'
    counts_both_digits = True
    other_empty_readings = ("exempt",)
    profile = Profile(
        "Cells and dots",
        "The {v} in a {look} is {parity}.",
        aliases="odd even odd-even",
        formats=(
            FPuzzles("odd", {"parity": "odd"}),
            FPuzzles("even", {"parity": "even"}),
            SudokuMaker(100, "even cells", {"parity": "even"}),
            SudokuMaker(101, "odd cells", {"parity": "odd"}),
        ),
        titles=("odd (?:and |or )?even|even (?:and |or )?odd",),
        title_word="odd|even|parity",
        conventions=(*_parity_conventions("odd", "circle"), *_parity_conventions("even", "square")),
    )

    def encode(self, grid: Grid) -> Bool:
        return all_of(
            self.is_exempt(grid, [cell]) | (number % 2 == int(self.parity == "odd"))
            for cell in self.cells
            for number in self.read_apart(grid, cell)
        )

    def holds(self, grid: Grid, solution: Solution) -> bool:
        remainders = {n % 2 for cell in self.cells for n in self.plain_shown(solution, cell)}
        return remainders <= ({1} if self.parity == "odd" else {0})

    def draw(self, puzzle: Puzzle) -> Iterable[Shape]:
        return [Badge(cell, "●" if self.parity == "odd" else "■") for cell in self.cells]


class Maximum(Clue, type="maximum"):
    """Each of these cells is greater than every other cell with which it shares an edge.

    Two of them that touch are not compared.
    """

    cells: Cells

    example = 'cells = "r2c2"'
    sign: ClassVar[int] = 1
    other_empty_readings = ("exempt",)
    profile = Profile(
        "Cells and dots",
        "The {v} in a {look} is greater than each one beside it that has no such mark.",
        aliases="max fortress",
        formats=(
            FPuzzles("maximum", look="grey cell with outward arrows"),
            SudokuMaker(102, "maximum cells", look="cell with outward arrows"),
        ),
        title_word="fortress",
        conventions=(
            Convention(
                forms=(Look("cell", "with outward arrows"), Look("shading")),
                usual=(Look("cell", "with outward arrows", colour=ANY_COLOUR),),
                name="fortress( digit)?|(minimum )?maximum( digit)?|maximum minimum",
                says=("^(?!white).*(maximum|fortress|outward|grey|shaded).* larger( than| digit)",),
                words=f"maximum fortress larger outward out {_EXTREME_WORDS}",
                colours="grey",
            ),
        ),
    )

    def encode(self, grid: Grid) -> Bool:
        own = set(self.cells)
        pairs = ((a, b) for a in self.cells for b in grid.board.neighbours(a) if b not in own)
        return all_of(
            self.is_exempt(grid, pair) | (a > b)
            for pair in pairs
            for a, b in [self.read(grid, pair[:: self.sign])]
        )

    def holds(self, grid: Grid, solution: Solution) -> bool:
        for cell in self.cells:
            others = [other for other in grid.board.neighbours(cell) if other not in self.cells]
            others = [o for o in others if not self.is_plainly_exempt(solution, (cell, o))]
            own, *beside = self.read_plain(solution, [cell, *others])
            if any(self.sign * (own - value) <= 0 for value in beside):
                return False
        return True

    def draw(self, puzzle: Puzzle) -> Iterable[Shape]:
        return [Badge(cell, self.type[:3]) for cell in self.cells]


class Minimum(Maximum, type="minimum"):
    """Each of these cells is less than every other cell with which it shares an edge.

    Two of them that touch are not compared.
    """

    sign = -1
    profile = Profile(
        "Cells and dots",
        "The {v} in a {look} is less than each one beside it that has no such mark.",
        aliases="min",
        formats=(
            FPuzzles("minimum", look="grey cell with inward arrows"),
            SudokuMaker(103, "minimum cells", look="cell with inward arrows"),
        ),
        title_word="fortress",
        conventions=(
            Convention(
                forms=(Look("cell", "with inward arrows"), Look("shading")),
                usual=(Look("cell", "with inward arrows", colour=ANY_COLOUR),),
                name="minimum( maximum)?( digit)?|maximum minimum",
                says=("^(?!white).*(minimum|inward|grey|shaded).* smaller( than| digit)",),
                words=f"minimum smaller inward {_EXTREME_WORDS}",
                colours="grey",
            ),
        ),
    )


class Marked(Rule, type="marked"):
    """These cells carry this mark. Another rule must place the mark."""

    cells: Cells
    mark: str

    example = 'cells = "r1c1", mark = "doubler"'
    example_beside = ('type = "doublers"',)
    encode_is_definition = True
    profile = Profile("Cells and dots", "A {look} is a {mark} cell.")

    def encode(self, grid: Grid) -> Bool:
        return all_of(grid.marked(self.mark, cell) for cell in self.cells)

    def validate(self, puzzle: Puzzle) -> None:
        require_mark(puzzle, self.mark)

    def draw(self, puzzle: Puzzle) -> Iterable[Shape]:
        return [Badge(cell, self.mark[0].upper()) for cell in self.cells]


class Unmarked(Marked, type="unmarked"):
    """These cells do not carry this mark. Another rule must place the mark."""

    encode_is_definition = True
    profile = Profile("Cells and dots", "A {look} is not a {mark} cell.")

    def encode(self, grid: Grid) -> Bool:
        return all_of(~grid.marked(self.mark, cell) for cell in self.cells)

    def draw(self, puzzle: Puzzle) -> Iterable[Shape]:
        return [Badge(cell, f"¬{self.mark[0].upper()}") for cell in self.cells]


def require_mark(puzzle: Puzzle, mark: str) -> None:
    """Raise `PuzzleError` unless some rule places this mark."""
    if mark not in puzzle.marks:
        raise puzzle.undeclared(mark_id(mark))
