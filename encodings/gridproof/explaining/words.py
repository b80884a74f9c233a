"""Lists in English."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from gridproof.board import Cell
from gridproof.puzzle.shapes import written

MOST_UNGATHERED = SHORTEST_RUN = 4
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def listed(items: Iterable[object], joint: str = "and") -> str:
    """The items as "a, b and c"."""
    *others, last = map(str, items)
    return f"{', '.join(others)} {joint} {last}" if others else last


def gathered(names: Sequence[str]) -> str:
    """A long list with like beside like: "rows 1 and 2; the thermos at r1c1 and r3c3"."""
    kinds: dict[tuple[str, str], list[str]] = {}
    for name in names:
        match = re.fullmatch(r"(row|column|region)( )(\d+)|(the [a-z -]+)( at )(r\d+c\d+)", name)
        noun, joint, which = filter(None, match.groups()) if match else (name, "", "")
        kinds.setdefault((noun, joint), []).append(which)
    if len(names) <= MOST_UNGATHERED or len(kinds) == len(names):
        return listed(names)
    *others, last = (
        f"{noun}{'s' if own[1:] else ''}{joint}{listed(sorted(own, key=_numbers))}"
        if joint
        else noun
        for (noun, joint), own in kinds.items()
    )
    return f"{'; '.join(others)}; and {last}" if others else last


def _numbers(text: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"\d+", text)]


def a(thing: object) -> str:
    """The thing with "a" or "an" before it."""
    is_vowel = str(thing) in ("8", "11", "18") or str(thing)[0] in "aeio"
    return f"{'an' if is_vowel else 'a'} {thing}"


def sentence(text: str) -> str:
    """The text with a full stop, and with a capital unless it starts with a cell's name."""
    is_cell = text[0] in "rx" and text[1:2].isdigit()
    return f"{text if is_cell else text[0].upper() + text[1:]}."


def counted(number: int) -> str:
    """A small number as a word."""
    return _NUMBERS[number] if 0 <= number < len(_NUMBERS) else str(number)


def choices(numbers: Iterable[int]) -> str:
    """Such as "1, 2 or 5 to 9"."""
    items = []
    for _, alike in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0]):
        run = [written(number) for _, number in alike]
        items += [f"{run[0]} to {run[-1]}"] if len(run) >= SHORTEST_RUN else run
    return listed(items, "or")


def places(cells: Iterable[Cell], joint: str = "and") -> str:
    """The cells, with a long stretch of a row or a column as "r1c1 to r1c5"."""
    own = list(cells)
    left, items = set(own), []
    for cell in own:
        if cell in left:
            run = max((_stretch(cell, left, *way) for way in ((0, 1), (1, 0))), key=len)
            run = run if len(run) >= SHORTEST_RUN else [cell]
            left.difference_update(run)
            items.append(f"{cell} to {run[-1]}" if run[1:] else str(cell))
    return listed(items, joint)


def _stretch(start: Cell, cells: set[Cell], down: int, right: int) -> list[Cell]:
    run = [start]
    while (onward := Cell(run[-1].row + down, run[-1].column + right)) in cells:
        run.append(onward)
    return run


def clauses(phrases: Sequence[str]) -> str:
    """Whole clauses in a row, which may have commas of their own."""
    return "; ".join(phrases) if len(phrases) > 2 else ", and ".join(phrases)
