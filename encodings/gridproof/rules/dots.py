"""Clues on an edge or a corner."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Any, Literal

from gridproof.logic import Bool, Int, all_of, at_least, related
from gridproof.puzzle import Clue, Grid, Puzzle, Solution
from gridproof.puzzle.keys import Cells, Length, Pair
from gridproof.puzzle.look import Look
from gridproof.puzzle.profile import Convention, Iss, Profile
from gridproof.puzzle.shapes import Dot, Shape

KROPKI_TITLE = "[ck]onse[ck]utiv|kropki"
_ON_A_DOT = "dot|^(white|black)|(joined by|between).* circle|circle (joined|between)"


class Kropki(Clue, type="kropki"):
    """On a white dot two values differ by 1. On a black dot one is twice the other.

    `by` gives another difference, or another ratio.
    """

    cells: Pair
    dot: Literal["white", "black"] = "white"
    by: int | None = None

    example = 'cells = "r1c1 r1c2", dot = "black"'
    other_empty_readings = ("exempt",)
    profile = Profile(
        "Cells and dots",
        "Of the two {v}s [edge?on either side of|in] a {look}, [dot=white?one is [by?{by|its "
        "number}|1] more than the other|one is [by?{by|its number} times|double] the other].",
        aliases="dot white-dot consecutive difference",
        aliases_with={'dot = "black"': "black-dot ratio"},
        chosen_keys=("dot",),
        formats=(
            Iss("WhiteDot", {"dot": "white"}, on_edges=True),
            Iss("BlackDot", {"dot": "black"}, on_edges=True),
        ),
        titles=(KROPKI_TITLE,),
        conventions=(
            Convention(
                keys="dot=white",
                forms=(Look("dot"),),
                usual=(Look("dot", colour="white"), Look("dot", "with a number", colour="white")),
                name="kropki( dot| pair)?",
                says=(_ON_A_DOT, "consecutive"),
                words="kropki consecutive $dot",
                colours="white",
            ),
            Convention(
                keys="dot=black",
                forms=(Look("dot"),),
                usual=(Look("dot", colour="black"), Look("dot", "with a number", colour="black")),
                name="kropki( dot| pair)?",
                says=(_ON_A_DOT, "ratio2"),
                words="kropki ratio ratio2 one other larger smaller $dot",
                colours="black",
            ),
            Convention(
                keys="dot=white by={}",
                forms=(Look("dot"),),
                says=(_ON_A_DOT, "difference~#"),
                words="kropki difference $dot",
                colours="white",
            ),
            Convention(
                keys="dot=black by={}",
                forms=(Look("dot"),),
                says=(_ON_A_DOT, "ratio #"),
                words="kropki ratio $dot",
                colours="black",
            ),
        ),
        levels_off=True,
    )

    def encode(self, grid: Grid) -> Bool:
        return self.is_exempt(grid, self.cells) | self._fit(*self.read(grid, self.cells))

    def _fit(self, a: Int, b: Int) -> Bool:
        if self.dot == "white":
            return abs(a - b) == (1 if self.by is None else self.by)
        ratio = 2 if self.by is None else self.by

        def are_in_ratio(x: Any, y: Any) -> Any:
            return (x == ratio * y) | (y == ratio * x)

        return related(a, b, are_in_ratio, in_arithmetic=are_in_ratio)

    def holds(self, grid: Grid, solution: Solution) -> bool:
        if self.is_plainly_exempt(solution, self.cells):
            return True
        a, b = self.read_plain(solution, self.cells)
        by = {"white": 1, "black": 2}[self.dot] if self.by is None else self.by
        return max(a, b) - min(a, b) == by if self.dot == "white" else a * by == b or b * by == a

    def draw(self, puzzle: Puzzle) -> Iterable[Shape]:
        yield Dot(self.cells, "" if self.by is None else str(self.by), self.dot)


class Inequality(Clue, type="inequality"):
    """The first cell's value is greater than the second's."""

    cells: Pair

    example = 'cells = "r1c1 r1c2"'
    encode_is_definition = True
    other_empty_readings = ("exempt",)
    profile = Profile(
        "Cells and dots",
        "[edge?A {look} points to the smaller {v}|The {v} in {first} is greater than that in "
        "{last}].",
        aliases="greater less greater-than less-than futoshiki comparison > <",
        formats=(Iss("GreaterThan", on_edges=True),),
        titles=("greater than|futoshiki|inequalit",),
        conventions=(
            Convention(
                forms=(Look("inequality sign"),),
                usual=(Look("inequality sign"),),
                name="sign( sign)?",
                says=("sign", "larger|smaller"),
                words="sign larger smaller than one point $joined",
                unless="point (to|in) larger|from smaller",
            ),
        ),
    )

    def encode(self, grid: Grid) -> Bool:
        greater, less = self.read(grid, self.cells)
        return self.is_exempt(grid, self.cells) | (greater > less)

    def draw(self, puzzle: Puzzle) -> Iterable[Shape]:
        greater, less = self.cells
        signs = "<>" if greater.row == less.row else "^v"
        yield Dot(self.cells, signs[greater < less], "none")


class Quadruple(Clue, type="quadruple"):
    """The numbers in `contains` are among the cells' values, repeats counting."""

    cells: Cells
    contains: Annotated[tuple[int, ...], Length(1)]

    example = 'cells = "r1c2 r1c3 r2c2 r2c3", contains = [1, 1]'
    counts_both_digits = True
    other_empty_readings = ("skipped",)
    profile = Profile(
        "Cells and dots",
        "The numbers in a {look} all appear in [edge?the cells round it|those cells].",
        aliases="quad circle",
        title_word="quad|quadruple",
        conventions=(
            Convention(
                forms=(Look("circle", "with digits", place="on a corner"),),
                usual=(Look("circle", "with digits", place="on a corner", colour="white"),),
                name="quad( circle)?",
                says=(
                    "circle|quad",
                    "4 digit|2x2 area|(around|touch|joined|adjacent)~(4 |2x2 )?(digit|area|circle"
                    "|it|quad)|around 2x2|digit~(around|touch)",
                ),
                words="quad circle white small large anyorder overlap again repeat somewhere one "
                "4 2x2 area around touch joined adjacent intersection between corner",
                remarks="again",
                unless="^(?!given again).*repeat|(?<!in )(?<!to )one|circle "
                "(be )?(adjacent|touch)~circle",
            ),
        ),
        levels_off=True,
    )

    def encode(self, grid: Grid) -> Bool:
        return all_of(
            at_least(times, (self.shows(grid, cell, wanted) for cell in self.cells))
            for wanted, times in Counter(self.contains).items()
        )

    def holds(self, grid: Grid, solution: Solution) -> bool:
        shown = [number for cell in self.cells for number in self.plain_shown(solution, cell)]
        return all(shown.count(wanted) >= self.contains.count(wanted) for wanted in self.contains)

    def draw(self, puzzle: Puzzle) -> Iterable[Shape]:
        joint = "" if all(len(str(number)) == 1 for number in self.contains) else ","
        yield Dot(self.cells, joint.join(map(str, self.contains)))
