"""What a line has to say of its cells, for its conclusion to follow."""

from collections.abc import Sequence

from gridproof.board import Cell
from gridproof.explaining.knowledge import Claim
from gridproof.explaining.quantities import QUANTITY
from gridproof.explaining.wording.claims import in_words
from gridproof.explaining.wording.view import View
from gridproof.explaining.words import choices, clauses, places
from gridproof.puzzle.solution import DIGITS

MOST_CELLS_DESCRIBED = 10


def what_is_given(
    view: View, before: View, cells: Sequence[Cell], scope: int, premises: Sequence[Claim]
) -> str:
    """What is known of a few cells. Of many, only what the lines above have added."""
    known = view.known
    if len(cells) > MOST_CELLS_DESCRIBED:
        return in_words(before, premises)
    alike: dict[tuple[int, ...], list[Cell]] = {}
    for cell in cells:
        if known.at[DIGITS, cell] & scope & view.facts.false:
            alike.setdefault(tuple(view.digits(cell)), []).append(cell)
    phrases = [_candidates(view, digits, own) for digits, own in alike.items()]
    # Candidates do not say which digits a cell is sure of, if it may hold two or none.
    true, false = view.facts.among(scope & ~known.quantities)
    others = known.claims(true & ~(known.of_digits & known.exclusive), false & ~known.of_digits)
    others += [each for each in premises if each.atom.layer == QUANTITY]
    return clauses([*phrases, *filter(None, [in_words(before, others)])])


def _candidates(view: View, digits: Sequence[int], cells: Sequence[Cell]) -> str:
    if not digits:
        return f"no digit is left for {places(cells)}"
    if not view.known.one_digit_each:
        return f"{places(cells)} can only hold {choices(digits)}"
    verb = "is" if len(cells) == 1 else "are each" if digits[1:] else "are"
    return f"{places(cells)} {verb} {choices(digits)}"
