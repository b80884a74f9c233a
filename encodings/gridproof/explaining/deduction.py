"""A step as it is found, and the scale of difficulty."""

from collections.abc import Callable, Sequence
from math import log2
from typing import NamedTuple

from gridproof.board import Cell
from gridproof.explaining.argument import Line
from gridproof.explaining.derivation import Used
from gridproof.explaining.knowledge import Claim
from gridproof.explaining.reasons import Source

# The familiar shapes rank as they do in Sukaku Explainer, on whose scale most solvers agree.
LAST_DIGIT, SINGLE_IN_REGION, SINGLE_IN_LINE, NAKED_SINGLE = 1.0, 1.2, 1.5, 2.3
POINTING, CLAIMING = 2.6, 2.8
NAKED = {2: 3.0, 3: 3.6, 4: 5.0}
FISH = {2: 3.2, 3: 3.8, 4: 5.2}
HIDDEN = {2: 3.4, 3: 4.0, 4: 5.4}
MOST_CELLS = 9
"""What is seen at a glance in a larger clue is no harder than a clue of so many cells."""
WORTH_A_CHAIN = 5.5
"""Past this, chains through clues are looked for even though a step is in hand."""
TRIAL = 15.0


def of_one_clue(open_cells: int) -> float:
    """The difficulty of what one clue forces, if so many of its cells are undecided."""
    return round(1.2 + 0.8 * log2(max(open_cells, 1)), 1)


def of_a_chain(links: int) -> float:
    """The difficulty of a chain. A link is a cell that needs a digit, or a digit a place."""
    return round(4.0 + 1.2 * log2(max(links, 2) - 1), 1)


def of_cases(links: int, cases: int) -> float:
    """The difficulty of an argument with so many suppositions, and links under them."""
    return min(round(of_a_chain(links) + 0.5 * log2(cases), 1), TRIAL - 1)


def of_several(reasons: int, open_cells: int) -> float:
    """The difficulty of so many reasons together. `open_cells` are those of the largest clue."""
    return round(max(2.5 + 1.3 * log2(max(reasons, 2)), of_one_clue(open_cells) + 0.5), 1)


class Deduction(NamedTuple):
    """Claims that follow from some houses and rules, and how hard that is to see."""

    difficulty: float
    kind: str
    claims: Sequence[Claim]
    """None at all says that the reasons cannot be met."""
    because: Sequence[Source]
    text: Callable[[], str]
    argument: Callable[[], Sequence[Line]] = tuple
    cells: Sequence[Cell] = ()
    """Where its reasons lie, if that is not all of the houses that it names."""
    used: Sequence[Used] = ()
    """The inferences behind it, if reasoners made it."""
