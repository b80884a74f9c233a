"""What a line has to say of its cells, for its conclusion to follow."""

from collections.abc import Sequence

from gridproof.board import Cell
from gridproof.explaining.knowledge import Claim
from gridproof.explaining.reasoner import Facts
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
    has_candidates = known.of_digits & scope if known.one_digit_each else 0
    alike: dict[tuple[int, ...], list[Cell]] = {}
    for cell in cells:
        if known.at[DIGITS, cell] & has_candidates & view.facts.false:
            alike.setdefault(tuple(view.digits(cell)), []).append(cell)
    phrases = [_candidates(digits, own) for digits, own in alike.items()]
    true, false = view.facts.among(scope & ~has_candidates & ~known.quantities)
    # Of a cell that may hold two digits, the many that it lacks are read from the grid.
    others = known.claims(*Facts(true, false & ~known.of_digits))
    others += [
        each for each in premises if each not in others and not _is_in(view, each, has_candidates)
    ]
    return clauses([*phrases, *filter(None, [in_words(before, others)])])


def _is_in(view: View, claim: Claim, atoms: int) -> bool:
    return bool(atoms >> view.known.index[claim.atom] & 1)


def _candidates(digits: Sequence[int], cells: Sequence[Cell]) -> str:
    if not digits:
        return f"no digit is left for {places(cells)}"
    verb = "is" if len(cells) == 1 else "are each" if digits[1:] else "are"
    return f"{places(cells)} {verb} {choices(digits)}"
