"""A test on a sum of one function of some digits that differ, as a table of the sets that pass.

This does for any function what combinations do for a cage's total. Where the odd digits of three
cells in a row add up to the even ones, those hold 1 3 4, 1 5 6, 1 7 8 or 3 5 8.
"""

from gridproof.analysis.implied.equations import Peers
from gridproof.analysis.implied.set_tables import SetTable, has_room, open_flags
from gridproof.analysis.implied.set_totals import FEWEST_TERMS, SetTotals
from gridproof.logic import TRUE, Bool, any_of, constant, count, if_else, total
from gridproof.logic.ints import Among, AtLeast, Sum
from gridproof.logic.rewriting import passes
from gridproof.logic.selections import Member
from gridproof.logic.truth_tables import Unary


def as_house_table(unary: Unary, peers: Peers, test: Bool) -> Bool | None:
    """It is None for a bound on a plain sum, and for a sum of more than digits that differ."""
    if not isinstance(test, Among | AtLeast) or type(whole := test.number) is not Sum:
        return None
    digits = [unary.argument_of(term) for term in whole.terms]
    cells = [peers.cell_of[digit] for digit in digits if digit in peers.cell_of]
    is_plain = isinstance(test, AtLeast) and all(
        term is digit for term, digit in zip(whole.terms, digits)
    )
    if is_plain or not FEWEST_TERMS <= len(set(cells)) == len(digits):
        return None
    members = [Member(TRUE, digit) for digit in digits if digit is not None]
    found = SetTotals(members, unary).of(whole) if next(peers.groups(cells)) == cells else None
    if not found or found.rest.low < found.rest.high:
        return None
    present = {value: any_of(m.number == value for m in members) for value in found.weights}
    if not has_room(open_flags(present)):
        return None
    by_set = total(if_else(present[value], k, 0) for value, k in found.weights.items())
    tests = [passes(test, by_set + found.rest), count(present.values()) == len(members)]
    table = SetTable.of(present, (), tests)
    return table.formula(constant(len(members)), {}) if table else None
