"""A rule in parts, since a person uses a part of it at a time."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import count

from gridproof.analysis.implied.equations import conjuncts, equation_in
from gridproof.board import Cell
from gridproof.explaining.entanglement import FreeHelpers, Inputs, repeat_much
from gridproof.explaining.part import Addition, Part
from gridproof.explaining.route_parts import local_parts
from gridproof.language.rules import FormulaRule
from gridproof.logic import TRUE, Bool, all_of, any_of
from gridproof.logic.bools import And, Clauses, Or
from gridproof.puzzle import Rule
from gridproof.puzzle.labels import Label, Labels
from gridproof.puzzle.symbolic_grid import SymbolicGrid
from gridproof.rules.areas.shading import Shading
from gridproof.rules.routes.finder import RouteFinder
from gridproof.rules.routes.through_cells import CellRoute

LARGEST_CLUE = 20
"""A rule on more cells than this is taken apart."""
MOST_PARTS = 600
"""With more, the turns of an inner `all(...)` stay together, and then those that start alike."""

CellsOf = Callable[[Bool], Sequence[Cell]]


def parts_of(
    grid: SymbolicGrid,
    rule: Rule | None,
    formula: Bool,
    cells_of: CellsOf,
    inputs: Inputs,
    unsaid: Bool,
) -> list[Part]:
    """The parts of the formula, less what goes without saying. Found regions have no rule."""
    cutter = _Cutter(grid, rule, cells_of, inputs, unsaid)
    parts = [] if isinstance(rule, CellRoute) else cutter.parts(formula)
    if grid.labels:
        grid.labels = Labels()  # The next rule may use the same expressions to another end.
    if isinstance(rule, RouteFinder):
        # That a route is one piece is stated given its links, so that part is the whole rule.
        small = [part for part in parts if cutter.is_small(part.formula)]
        return [*local_parts(grid, rule), *small, Part(formula, is_whole=True)]
    return [
        part._replace(is_whole=len(parts) == 1, addition=_addition(grid, part.formula, cells_of))
        for part in parts
    ]


class _Cutter:
    """Takes one rule's formula down to its conjuncts, and gathers those that say one thing."""

    def __init__(
        self, grid: SymbolicGrid, rule: Rule | None, cells_of: CellsOf, inputs: Inputs, unsaid: Bool
    ) -> None:
        self._grid, self._cells_of, self._inputs, self._unsaid = grid, cells_of, inputs, unsaid
        self._most = min(LARGEST_CLUE, len(grid.candidates) - 1)
        self._labels = grid.labels.of_conjuncts if grid.labels else {}
        self._ands = grid.labels.ands if grid.labels else set()
        self._is_formula = isinstance(rule, FormulaRule)
        self._is_shading = isinstance(rule, Shading)

    def is_small(self, formula: Bool) -> bool:
        return len(self._cells_of(formula)) <= self._most

    def parts(self, formula: Bool) -> list[Part]:
        for depth in (3, 2, 1):
            parts = self._gathered(list(self._split(formula, (), depth)))
            if len(parts) <= MOST_PARTS or all(len(part.labels) < depth for part in parts):
                break
        if len(parts) > MOST_PARTS:
            parts = self._gathered(parts, by_cells=1)
        if len(parts) == 1:
            return parts
        large = [part for part in parts if not self.is_small(part.formula)]
        if self._is_shading or repeat_much([part.formula for part in large], self._inputs):
            rims = [p for p in large if self._is_shading and not self._leaves_the_rim(p)]
            rest = [part for part in large if not any(part is rim for rim in rims)]
            parts = [part for part in parts if self.is_small(part.formula)]
            parts += [_joined(group) for group in (rims, rest) if group]
        groups = self._grid.once(FreeHelpers).groups([p.formula for p in parts], self._inputs)
        return [_joined([parts[number] for number in group]) for group in groups]

    def _leaves_the_rim(self, part: Part) -> bool:
        return not set(self._grid.board.rim).issuperset(self._cells_of(part.formula))

    def _split(self, whole: Bool, labels: tuple[Label, ...], depth: int) -> Iterator[Part]:
        if whole is self._unsaid or whole is TRUE:
            return
        if label := self._labels.get(whole):
            labels = (*labels, label)
        operands = self._operands(whole)
        is_last = label and (label.idea != "each" or len(labels) >= depth)
        is_written_so = (whole in self._ands and not labels) or self._has_turns(operands)
        is_cut = (self._is_formula and is_written_so) or not self.is_small(whole)
        if is_last or not (operands and is_cut) or whole in self._grid.distinct_sets:
            yield Part(whole, labels)
            return
        for operand in operands:
            yield from self._split(operand, labels, depth)

    def _operands(self, whole: Bool) -> Sequence[Bool]:
        """Formulas whose "and" it is, or none."""
        if isinstance(whole, And):
            return whole.operands
        if isinstance(whole, Clauses) and self._is_shading:
            return list(map(any_of, whole.rows))
        if isinstance(whole, Or) and whole in self._labels and len(whole.operands) == 2:
            # A turn that is only sometimes taken: "not taken, or all of these".
            unless, inner = whole.operands
            if isinstance(inner, And) and self._has_turns(inner.operands):
                guarded = [unless | each for each in inner.operands]
                own = zip(guarded, map(self._labels.get, inner.operands))
                self._labels.update({formula: label for formula, label in own if label})
                return guarded
        return ()

    def _has_turns(self, operands: Sequence[Bool]) -> bool:
        return any(
            each in self._labels or (isinstance(each, And) and self._has_turns(each.operands))
            for each in operands
        )

    def _gathered(self, parts: Sequence[Part], by_cells: int = LARGEST_CLUE) -> list[Part]:
        """Small ones that start with the same so many cells are one part."""
        alike: dict[Hashable, list[Part]] = {}
        numbers = count()
        for part in parts:
            is_own = not self.is_small(part.formula) or any(x.idea != "each" for x in part.labels)
            key = next(numbers) if is_own else tuple(self._cells_of(part.formula)[:by_cells])
            alike.setdefault(key, []).append(part)
        return [_joined(group) for group in alike.values()]


def _joined(parts: Sequence[Part]) -> Part:
    """It keeps as much of their labels as they all have."""
    shared = []
    for first, *others in zip(*(part.labels for part in parts)):
        if all(each is first for each in others):
            shared.append(first)
        elif first.idea == "each" and all(each.test == first.test for each in others):
            shared.append(first._replace(about={}))
    return Part(all_of(part.formula for part in parts), shared)


def _addition(grid: SymbolicGrid, formula: Bool, cells_of: CellsOf) -> Addition | None:
    """The plain sum that the formula states, whatever rule it came from."""
    if len(cells := cells_of(formula)) > LARGEST_CLUE or not grid.puzzle.one_digit_each:
        return None
    facts = list(conjuncts(formula, grid))
    for unless, equation in map(equation_in, facts):
        if not equation or unless or set(equation.terms.values()) != {1}:
            continue
        for read in grid.digit, grid.all_values.__getitem__:
            added = [cell for cell in cells if read(cell) in equation.terms]
            if len(added) == len(equation.terms):
                sets = (set(grid.distinct_sets.get(fact, ())) for fact in facts)
                differ = set(added) in sets
                is_all = len(facts) == 1 + differ
                return Addition(added, equation.total, read != grid.digit, differ, is_all)
    return None
