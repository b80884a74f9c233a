"""Quantities in words: what cells add up to, are worth or hold."""

from collections.abc import Iterator, Sequence

from gridproof.board import Cell
from gridproof.explaining.knowledge import Claim
from gridproof.explaining.quantities import QUANTITY, Quantity
from gridproof.explaining.wording.names import Names, marks_named, noun_for, one_with
from gridproof.explaining.wording.view import View
from gridproof.explaining.words import a, choices, listed, places
from gridproof.puzzle.shapes import written

MOST_LISTED = 4


def of_quantities(before: View, claims: Sequence[Claim]) -> Iterator[str]:
    """A clause for each quantity among the claims."""
    numbers: dict[Quantity, list[int]] = {}
    flags: dict[tuple[tuple[Cell, ...], str, bool], list[int | str]] = {}
    for (layer, key, value), is_true in claims:
        if layer == QUANTITY and key.is_flag:
            flags.setdefault((key.cells, key.kind, is_true), []).append(key.which)
        elif layer == QUANTITY:
            numbers.setdefault(key, []).extend([] if is_true else [value])
    after = before.with_(claims)
    for quantity, gone in numbers.items():
        amount = _amount(_within_reach(after, quantity), gone)
        if quantity.kind == "value":
            yield f"{quantity.cells[0]} is worth {amount}"
        else:
            yield f"{digits_of(before, quantity.cells)} add up to {amount}"
    for (cells, kind, is_true), which in flags.items():
        yield _holding(before, cells, kind, is_true, which)


def digits_of(view: View, cells: Sequence[Cell]) -> str:
    """The subject of "add up to". Under a modifier it has to say that it means digits."""
    puzzle = view.known.puzzle
    name = puzzle.once(Names).of_cells(cells)
    return f"the digits of {name or places(cells)}" if name or puzzle.modifiers else places(cells)


def _within_reach(view: View, quantity: Quantity) -> list[int]:
    """What is left of it. That the cells of a house have different digits goes without saying."""
    known, left, size = view.known, view.left(QUANTITY, quantity), len(quantity.cells)
    is_in_a_house = any(
        set(h).issuperset(quantity.cells) for h in known.houses_of[quantity.cells[0]]
    )
    if quantity.kind != "sum" or not is_in_a_house:
        return left
    digits = known.puzzle.digits
    return [n for n in left if sum(digits[:size]) <= n <= sum(digits[-size:])] or left


def _amount(left: Sequence[int], gone: Sequence[int]) -> str:
    """What is left, as far as that says what has gone."""
    if not left:
        return f"anything but {choices(gone)}"
    low, high = min(left), max(left)
    inside = [value for value in gone if low < value < high]
    if len(left) <= 2 or (inside and len(left) <= max(MOST_LISTED, len(inside))):
        return choices(left)
    if all(value < low for value in gone):
        return f"at least {written(low)}"
    if all(value > high for value in gone):
        return f"at most {written(high)}"
    if inside == list(gone):
        return f"anything but {choices(gone)}"
    return f"{written(low)} to {written(high)}" + (f" but not {choices(inside)}" if inside else "")


def _holding(
    view: View, cells: Sequence[Cell], kind: str, is_true: bool, which: Sequence[int | str]
) -> str:
    puzzle = view.known.puzzle
    name = puzzle.once(Names).of_cells(cells)
    subject = f"{name} holds" if name else f"{places(cells)} hold"
    if kind == "two marks":
        names = (noun_for(marks_named(puzzle, mark)) for mark in which)
        return f"{subject} " + listed(f"two {n}s" if is_true else f"at most one {n}" for n in names)
    if kind == "digit":
        things = listed(map(a, which)) if is_true else choices(map(int, which))
    else:
        nouns = map(one_with if is_true else noun_for, (marks_named(puzzle, m) for m in which))
        things = listed(nouns, "and" if is_true else "or")
    if is_true:
        return f"{subject} {things}" + ("" if name else " between them")
    return f"{subject} no {things}"
