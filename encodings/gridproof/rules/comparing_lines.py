"""Lines that compare their values."""

from itertools import combinations, pairwise
from typing import Annotated

from gridproof.board import Cell
from gridproof.logic import FALSE, TRUE, Bool, Int, all_different, all_of, any_of, at_most_one
from gridproof.logic.bools import clauses
from gridproof.puzzle import Grid, Solution
from gridproof.puzzle.keys import Length
from gridproof.puzzle.look import Look
from gridproof.puzzle.profile import ANY_COLOUR, Convention, FPuzzles, Iss, Profile, SudokuMaker
from gridproof.puzzle.shapes import Stroke
from gridproof.rules.dots import KROPKI_TITLE
from gridproof.rules.line_clue import PAIRWISE_LINES, LineClue, Neighbourly, OpenLine

_THERMO_WORDS = "thermo bulb end tip start smaller flat circle order away other maygap $line"
_BACKWARDS = (
    r"smaller(?! digit in bulb)|circle~tip|to (it )?(bulb|circle|round)|from "
    r"(it )?(tip|end(?! with))|start (in|from) (it )?tip"
)


def presence(values: list[Int]) -> dict[int, Bool]:
    """For each number that any of the values can be, whether one is."""
    numbers = sorted({number for value in values for number in value.values})
    return {number: any_of(value == number for value in values) for number in numbers}


class Thermo(Neighbourly, type="thermo"):
    """Values rise strictly from the first cell. On a `slow` one they may also stay level."""

    slow: bool = False

    look = Stroke((), start="bulb")
    profile = Profile(
        "Lines and arrows",
        "Along a {look}, {v}s [slow?rise or stay the same|rise strictly] from the bulb.",
        aliases="thermometer bulb",
        formats=(
            FPuzzles("thermometer"),
            FPuzzles("slowthermometer", {"slow": True}, tag="Slow Thermometer"),
            SudokuMaker(300, "thermometer"),
            Iss("Thermo"),
        ),
        titles=(r"thermo(?:s|meters?)?\b|termometr",),
        conventions=(
            Convention(
                forms=(Look("line", "with a bulb"),),
                usual=(Look("line", "with a bulb", colour=ANY_COLOUR),),
                name="thermo( line)?",
                says=("thermo|bulb", "increase"),
                words=f"increase differ {_THERMO_WORDS}",
                unless=f"{_BACKWARDS}|increase by|^bulb~(thermo~)?increase",
                remarks="maygap",
            ),
            Convention(
                keys="slow=true",
                forms=(Look("line", "with a bulb"),),
                name="slow thermo( line)?",
                says=("thermo|bulb", "notdecrease"),
                words=f"slow notdecrease mayrepeat {_THERMO_WORDS}",
                unless=_BACKWARDS,
            ),
        ),
    )

    def fit(self, a: Int, b: Int) -> Bool:
        return a <= b if self.slow else a < b

    def holds(self, grid: Grid, solution: Solution) -> bool:
        return all(b > a or (self.slow and b == a) for a, b in self.plain_steps(solution))


class Whisper(Neighbourly, type="whisper"):
    """Neighbours along the line differ by at least `difference`."""

    difference: int = 5

    example = 'cells = "r1c1 r1c2 r2c3", difference = 2'
    look = Stroke((), "green")
    profile = Profile(
        "Lines and arrows",
        "Neighbouring {v}s along a {look} differ by at least {difference}.",
        aliases="german dutch german-whisper dutch-whisper green-line",
        formats=(
            FPuzzles("whispers"),
            FPuzzles("germanwhispers"),
            FPuzzles("dutchwhispers"),
            SudokuMaker(401, "whisper"),
            Iss("Whisper", number="difference"),
        ),
        titles=(r"whispers?\b",),
        conventions=(
            Convention(
                forms=PAIRWISE_LINES,
                usual=(Look("line", colour="green"),),
                name="(german )?whisper( line)?",
                colours="green",
            ),
            Convention(
                keys="difference=4",
                forms=PAIRWISE_LINES,
                name="dutch whisper( line)?",
                colours="orange yellow",
            ),
            Convention(
                keys="difference={}",
                forms=PAIRWISE_LINES,
                # A small difference could also be meant of any two digits on the line.
                says=(
                    "line|whisper",
                    "difference|apart",
                    "atleast #",
                    "adjacent|joined|whisper|[5-9]",
                ),
                words="german dutch whisper difference atleast absolute apart set other $joined "
                "$line",
                colours="green",
            ),
            Convention(
                keys="difference={}",
                forms=(Look("dot"),),
                says=("dot", "difference|apart", "atleast #"),
                words="german dutch whisper difference atleast absolute apart $dot",
            ),
        ),
        levels_off=True,
    )

    def fit(self, a: Int, b: Int) -> Bool:
        return abs(a - b) >= self.difference

    def holds(self, grid: Grid, solution: Solution) -> bool:
        return all(max(step) - min(step) >= self.difference for step in self.plain_steps(solution))


class Renban(LineClue, type="renban"):
    """The values are a run of consecutive numbers, in any order."""

    look = Stroke((), "purple")
    counts_both_digits = True
    other_empty_readings = ("skipped",)
    profile = Profile(
        "Lines and arrows",
        "The {v}s on a {look} are a run of consecutive numbers, in any order.",
        aliases="purple-line pink-line",
        formats=(FPuzzles("renban", tag="Renban"), SudokuMaker(400, "renban"), Iss("Renban")),
        is_set=True,
        titles=(KROPKI_TITLE, "renban"),
        on_forks="the whole shape",
        conventions=(
            Convention(
                forms=(Look("line"), Look("forked line")),
                usual=(Look("line", colour="purple"), Look("line", colour="pink")),
                name="renban( line)?",
                says=(
                    "line|renban",
                    "consecutive|renban.* set.* anyorder",
                    "renban|set|anyorder|differ",
                ),
                words="renban set consecutive anyorder differ unbroken position $line",
                remarks="anyorder|differ",
                colours="purple pink",
            ),
        ),
    )

    def encode(self, grid: Grid) -> Bool:
        if not self.reads_two_digits(grid):
            return super().encode(grid)
        present = [any_of(grid.has(cell, d) for cell in self.cells) for d in grid.puzzle.digits]
        starts = (here & ~before for before, here in pairwise([FALSE, *present]))
        return grid.differ(self.cells) & at_most_one(starts)

    def accepts(self, values: list[Int]) -> Bool:
        """A choice among the runs that fit, over a flag for each number that is present.

        Two cells of 1 to 3 give `(has1 and has2) or (has2 and has3)`.
        """
        if not values:
            return TRUE
        present, length = presence(values), len(values)
        runs = {
            start: all_of(present[start + step] for step in range(length))
            for start in present
            if all(start + step in present for step in range(length))
        }
        # One full run says it all. The rest follows from it, and tells the solver sooner.
        no_strays = all_of(
            is_present.implies(
                any_of(runs[number - k] for k in range(length) if number - k in runs)
            )
            for number, is_present in present.items()
        )
        close = clauses(
            (~present[a], ~present[b]) for a, b in combinations(present, 2) if abs(a - b) >= length
        )
        return all_of((any_of(runs.values()), no_strays, close, all_different(values)))

    def holds(self, grid: Grid, solution: Solution) -> bool:
        numbers = sorted(n for cell in self.cells for n in self.plain_shown(solution, cell))
        return all(b - a == 1 for a, b in pairwise(numbers))


class Nabner(LineClue, type="nabner"):
    """Any two values on the line differ by at least 2."""

    example = 'cells = "r1c1 r1c2"'
    look = Stroke((), "yellow")
    counts_both_digits = True
    other_empty_readings = ("skipped",)
    profile = Profile(
        "Lines and arrows",
        "Any two {v}s on a {look} differ by at least 2.",
        formats=(FPuzzles("nabner", tag="Nabner"),),
        is_set=True,
        titles=("nabner",),
        on_forks="the whole shape",
        conventions=(
            Convention(
                forms=(Look("line"), Look("forked line")),
                name="nabner( line)?",
                says=("line|nabner", "notconsecutive", "differ|nabner"),
                words="nabner notconsecutive differ pair anywhere position other appear $line",
                remarks="notconsecutive|differ",
                colours="yellow orange",
            ),
        ),
    )

    def encode(self, grid: Grid) -> Bool:
        """An at-most-one constraint for each two consecutive numbers.

        Two cells give `at_most_one(a == 1, a == 2, b == 1, b == 2)`, and so on for 2 and 3.
        """
        numbers = list(presence([n for cell in self.cells for n in self.read_apart(grid, cell)]))
        windows = ([n for n in numbers if start <= n < start + 2] for start in numbers)
        return all_of(
            at_most_one(self.shows(grid, cell, n) for cell in self.cells for n in window)
            for window in windows
        )

    def holds(self, grid: Grid, solution: Solution) -> bool:
        numbers = sorted(n for cell in self.cells for n in self.plain_shown(solution, cell))
        return all(b - a >= 2 for a, b in pairwise(numbers))


class Palindrome(OpenLine, type="palindrome"):
    """The values read the same both ways."""

    example = 'cells = "r1c2 r2c2 r2c3"'
    encode_is_definition = True
    profile = Profile(
        "Lines and arrows",
        "The {v}s along a {look} read the same both ways.",
        formats=(FPuzzles("palindrome"), SudokuMaker(402, "palindrome"), Iss("Palindrome")),
        titles=("palindrom",),
        conventions=(
            Convention(
                forms=(Look("line"),),
                usual=(Look("line", colour="grey"),),
                name="palindrome( line)?",
                says=(
                    "line|palindrome",
                    "(be|form|shows)~(set~)?palindrome|same~((if|direction)~)?bothway"
                    "|bothway~same|read same|equidistant~centre~(line~)?same",
                ),
                words="palindrome if same bothway direction diagonal set form equidistant centre "
                "$line",
                colours="grey",
            ),
        ),
    )

    def accepts(self, values: list[Int]) -> Bool:
        return all_of(values[k] == values[-1 - k] for k in range(len(values) // 2))


class Between(OpenLine, type="between"):
    """The inner values lie strictly between the two ends' values."""

    look = Stroke((), start="circle", end="circle")
    profile = Profile(
        "Lines and arrows",
        "The {v}s along a {look} lie strictly between the two in its circles.",
        formats=(
            FPuzzles("betweenline"),
            SudokuMaker(403, "between line", fewest_cells=3),
            Iss("Between"),
        ),
        title_word="between",
        conventions=(
            Convention(
                forms=(Look("line", "between circles"),),
                usual=(Look("line", "between circles", colour=ANY_COLOUR),),
                name="between( line)?",
                says=(
                    "line",
                    "(be|value|digit|number) between (of )?(it|digit|number|value|circle digit)",
                ),
                words="between circle end joined thermo bulb $line",
            ),
        ),
    )

    def accepts(self, values: list[Int]) -> Bool:
        if len(values) < 3:
            return TRUE
        first, *inner, last = values
        rising = first < last
        return all_of(
            rising.implies((first < value) & (value < last))
            & (~rising).implies((last < value) & (value < first))
            for value in inner
        )

    def holds(self, grid: Grid, solution: Solution) -> bool:
        values = self.read_plain(solution, self.cells)
        low, high = sorted((values[0], values[-1]))
        return all(low < value < high for value in values[1:-1])


class Lockout(OpenLine, type="lockout"):
    """The ends differ by at least `difference`, and the inner values lie outside their range."""

    cells: Annotated[tuple[Cell, ...], Length(2)]
    difference: int = 4

    example = 'cells = "r1c1 r1c2 r1c3", difference = 2'
    look = Stroke((), "blue", start="diamond", end="diamond")
    profile = Profile(
        "Lines and arrows",
        "The {v}s in the diamonds of a {look} differ by at least {difference}, and those along "
        "it lie strictly outside their range.",
        formats=(
            FPuzzles("lockout", tag="Lockout"),
            SudokuMaker(407, "lockout line", is_written=False),
            Iss("Lockout", number="difference"),
        ),
        conventions=(
            Convention(
                forms=(Look("line", "between diamonds"),),
                usual=(Look("line", "between diamonds", colour=ANY_COLOUR),),
                name="lockout( line)?",
            ),
            Convention(
                keys="difference={}",
                forms=(Look("line", "between diamonds"),),
                says=(
                    "line.* (notbetween|outside range).* diamond",
                    "diamond[^,]*(, which)? difference~atleast #",
                ),
                words="lockout notbetween outside range diamond end difference atleast joined "
                "same terminate segment $line",
                remarks="terminate",
            ),
        ),
        levels_off=True,
    )

    def accepts(self, values: list[Int]) -> Bool:
        first, *inner, last = values
        outside = (((v < first) & (v < last)) | ((v > first) & (v > last)) for v in inner)
        return (abs(first - last) >= self.difference) & all_of(outside)

    def holds(self, grid: Grid, solution: Solution) -> bool:
        values = self.read_plain(solution, self.cells)
        low, high = sorted((values[0], values[-1]))
        return high - low >= self.difference and not any(low <= v <= high for v in values[1:-1])


class Progression(OpenLine, type="sequence"):
    """Each step along the line changes the value by the same amount, which may be 0."""

    other_empty_readings = ("skipped",)
    profile = Profile(
        "Lines and arrows",
        "Each step along a {look} changes the {v} by the same amount, which may be 0.",
        formats=(SudokuMaker(405, "sequence line", fewest_cells=3),),
        conventions=(
            Convention(
                forms=(Look("line"),),
                name="arithmetic set( line)?",
                says=("line", "arithmetic set|order with constant difference"),
                words="arithmetic set order constant difference $line",
                colours="grey",
            ),
        ),
    )

    def accepts(self, values: list[Int]) -> Bool:
        return all_of(a + c == 2 * b for a, b, c in zip(values, values[1:], values[2:]))

    def holds(self, grid: Grid, solution: Solution) -> bool:
        return len({b - a for a, b in pairwise(self.read_plain(solution, self.cells))}) <= 1
