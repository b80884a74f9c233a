"""Reasons of the form "otherwise this would go wrong", each checked before it is given."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from gridproof.explaining.knowledge import Claim
from gridproof.explaining.wording.view import View, Why
from gridproof.explaining.words import listed

MOST_CLAIMS_CHECKED, MOST_FAULTS = 30, 2


class Fault(NamedTuple):
    """What would go wrong, and where if that is not always the same."""

    what: str
    where: str = ""


def otherwise(
    view: View, claims: Sequence[Claim], fault_in: Callable[[View], Fault | None]
) -> Why | None:
    """None unless the opposite of each claim runs into a fault or, with none, the view does."""
    if len(claims) > MOST_CLAIMS_CHECKED:
        return None
    faults: dict[Fault, None] = {}
    for case in [view.with_([Claim(atom, not is_true)]) for atom, is_true in claims] or [view]:
        if not (fault := fault_in(case)):
            return None
        faults[fault] = None
    kinds = list(dict.fromkeys(fault.what for fault in faults))
    if len(kinds) > MOST_FAULTS:
        return None
    said = kinds if len(faults) > len(kinds) else [what + where for what, where in faults]
    return Why("otherwise " * bool(claims) + listed(said, "or"))
