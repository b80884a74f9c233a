"""Saying which rule took most of the steps, when the formulas together pass their limit."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from gridproof.errors import PuzzleError, place
from gridproof.limits import MAX_FORMULA_STEPS
from gridproof.puzzle import Grid, Rule


def rule_label(number: int, rule: Rule) -> str:
    """What an exported formula, or a message about its size, calls a rule."""
    return f"rule {number} ({rule.type})"


class StepShares:
    """Counts the steps that each rule's formulas take on one grid."""

    def __init__(self, grid: Grid) -> None:
        self._grid, self._taken = grid, Counter[str]()

    @contextmanager
    def encoding(self, number: int, rule: Rule) -> Iterator[None]:
        """Gives a mistake its rule's place. The rule that meets the limit may be a small one."""
        label, before = rule_label(number, rule), self._spent()
        try:
            with place(f"rule {number}: {rule.type}"):
                yield
        except PuzzleError as error:
            self._taken[label] += self._spent() - before
            largest, taken = self._taken.most_common(1)[0]
            if self._spent() <= MAX_FORMULA_STEPS or largest == label:
                raise
            cause, newline, shown = str(error).partition("\n")
            share = f"the largest share, {taken:,}, went to {largest}"
            raise PuzzleError(f"{cause}; {share}{newline}{shown}") from None
        self._taken[label] += self._spent() - before

    def _spent(self) -> int:
        if not self._grid.has_formulas:
            return 0  # The language need not be imported.
        from gridproof.language.spending import steps_spent

        return self._grid.once(steps_spent)()
