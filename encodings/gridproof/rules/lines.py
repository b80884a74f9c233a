"""Lines that compare their values."""

from gridproof.logic import TRUE, Bool, Int, all_different, all_of, any_of, at_most_one
from gridproof.puzzle.shapes import Stroke
from gridproof.rules.line import LineClue


def presence(values: list[Int]) -> dict[int, Bool]:
    """For each number that any of the values can be, whether one is."""
    numbers = sorted({number for value in values for number in value.values})
    return {number: any_of(value == number for value in values) for number in numbers}


class Thermo(LineClue, type="thermo"):
    """Values rise strictly from the first cell."""

    look = Stroke((), start="bulb")

    def accepts(self, values: list[Int]) -> Bool:
        return all_of(a < b for a, b in self.steps(values))


class Whisper(LineClue, type="whisper"):
    """Neighbours along the line differ by at least `difference`."""

    difference: int = 5

    example = 'cells = "r1c1 r1c2 r2c3", difference = 2'
    look = Stroke((), "green")

    def accepts(self, values: list[Int]) -> Bool:
        return all_of(abs(a - b) >= self.difference for a, b in self.steps(values))


class Renban(LineClue, type="renban"):
    """The values are a run of consecutive numbers, in any order."""

    look = Stroke((), "purple")

    def accepts(self, values: list[Int]) -> Bool:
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
        return any_of(runs.values()) & no_strays & all_different(values)


class Nabner(LineClue, type="nabner"):
    """Any two values on the line differ by at least 2."""

    example = 'cells = "r1c1 r1c2"'
    look = Stroke((), "yellow")

    def accepts(self, values: list[Int]) -> Bool:
        numbers = list(presence(values))
        windows = ([n for n in numbers if start <= n < start + 2] for start in numbers)
        return all_of(at_most_one(v == n for v in values for n in window) for window in windows)


class Palindrome(LineClue, type="palindrome"):
    """The values read the same both ways."""

    example = 'cells = "r1c2 r2c2 r2c3"'
    needs_ends = True

    def accepts(self, values: list[Int]) -> Bool:
        return all_of(values[k] == values[-1 - k] for k in range(len(values) // 2))


class Between(LineClue, type="between"):
    """The inner values lie strictly between the two ends' values."""

    look = Stroke((), start="circle", end="circle")
    needs_ends = True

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
