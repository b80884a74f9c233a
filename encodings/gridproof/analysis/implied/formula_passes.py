"""The passes that make a formula as it was first written as quick as a careful one.

Built-in rules are spelt well already, so only a puzzle with formulas pays for these.
"""

from collections.abc import Callable, Sequence
from functools import partial

from gridproof.analysis.implied.digit_sets import DigitSets
from gridproof.analysis.implied.equations import Peers
from gridproof.analysis.implied.house_tables import as_house_table
from gridproof.analysis.implied.normal_forms import NormalForms
from gridproof.analysis.implied.piece_facts import add_piece_facts
from gridproof.analysis.implied.shared_totals import SharedTotals
from gridproof.analysis.implied.tables import Tables
from gridproof.backends.options import Encoding
from gridproof.logic import Bool, Int, Model
from gridproof.logic.bools import Junction
from gridproof.logic.ints import Among, AtLeast, IntVar, Sum
from gridproof.logic.model import Restate, first_form
from gridproof.logic.rewriting import passes
from gridproof.logic.truth_tables import Unary
from gridproof.puzzle.symbolic_grid import SymbolicGrid

Step = Callable[[Bool], Bool | None]


class FormulaPasses:
    """Each is made unless the encoding switches it off."""

    def __init__(self, grid: SymbolicGrid, encoding: Encoding) -> None:
        self._grid, self._encoding = grid, encoding
        self._unary = Unary(set(grid.all_values.values()))

    def restate_facts(self, model: Model) -> None:
        """The passes that read what else is required."""
        if self._encoding.pieces:
            add_piece_facts(self._grid, model)
        if self._encoding.digit_sets and self._grid.has_distinct_lists:
            model.facts = DigitSets(self._grid, self._unary).restated(model.facts)

    def choose_forms(self, model: Model, peers: Peers, digit_counts: Restate | None) -> None:
        """The passes that give one expression another form, when the back end comes to it."""
        encoding, unary = self._encoding, self._unary
        if not self._grid.puzzle.one_digit_each:
            peers = Peers(self._grid, ())  # Two empty cells have the same digit, 0.
        totals = SharedTotals(self._grid, peers) if encoding.digit_sets else None
        model.restate = first_form(model.restate, totals.restate if totals else None)
        tables = [Tables(unary, peers).of] if encoding.tables and self._grid.has_products else []
        on_sums: list[Step] = [
            *tables,
            *([partial(_restated, digit_counts)] if digit_counts else []),
            *([NormalForms(unary).of] if encoding.normal_forms else []),
            *([partial(as_house_table, unary, peers)] if encoding.tables else []),
            *([totals.tested] if totals else []),
        ]
        model.better_form = _BetterForms(on_sums, tables).__getitem__


class _BetterForms(dict[Bool, Bool]):
    """Each formula takes the first step that applies, until none does."""

    def __init__(self, on_sums: Sequence[Step], on_others: Sequence[Step]) -> None:
        self._on_sums, self._on_others = on_sums, on_others

    def __missing__(self, formula: Bool) -> Bool:
        if isinstance(formula, (Among, AtLeast)):
            number = formula.number
            steps = self._on_sums if type(number) is Sum else self._on_others
            steps = () if _is_plain(number) else steps
        else:
            steps = self._on_others if isinstance(formula, Junction) else ()
        better = formula
        for step in steps:
            if (form := step(formula)) is not None:
                better = self[form]
                break
        self[formula] = better
        return better


def _is_plain(number: Int) -> bool:
    """Whether it is one unknown or a sum of two, as most are."""
    terms = number.terms if type(number) is Sum else (number,)
    return len(terms) <= 2 and {IntVar}.issuperset(map(type, terms))


def _restated(restate: Restate, test: Bool) -> Bool | None:
    if not isinstance(test, Among | AtLeast) or type(test.number) is not Sum:
        return None
    return None if (other := restate(test.number)) is None else passes(test, other)
