"""A puzzle as reasons that can be selected one by one: houses, clues, and parts of rules."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from operator import or_
from typing import NamedTuple

from gridproof.analysis.encoder import marks_are_apart
from gridproof.analysis.implied import by_itself
from gridproof.analysis.implied.equations import conjuncts
from gridproof.analysis.presolve import candidates_left
from gridproof.analysis.step_shares import StepShares, rule_label
from gridproof.board import Cell
from gridproof.explaining.knowledge import Atom, Claim, Knowledge
from gridproof.explaining.part import Part
from gridproof.explaining.parts import LARGEST_CLUE, parts_of
from gridproof.explaining.quantities import MOST_VALUES, QUANTITY, Quantity, of_a_clue
from gridproof.logic import TRUE, Bool, BoolVar, Int, Model, all_of, any_of, at_most_one
from gridproof.logic.automata import Diagram
from gridproof.logic.bools import AtMostOne, Clauses
from gridproof.logic.ints import Sum
from gridproof.logic.meanings import Meaning
from gridproof.logic.native import Native
from gridproof.logic.node import Node
from gridproof.logic.relations import AllDifferent, Related
from gridproof.puzzle import Rule
from gridproof.puzzle.labels import Labels
from gridproof.puzzle.solution import DIGITS, SECOND_DIGITS, mark_id
from gridproof.puzzle.symbolic_grid import SymbolicGrid, takes
from gridproof.rules.modifiers.schrodinger import pairs_rise

FOUND_REGIONS = "the regions"
MOST_CELLS_WITH_QUANTITIES, MOST_QUANTITIES, MOST_NODES_SEARCHED = 14, 1500, 3000


class Source(NamedTuple):
    """What a step names: a house, or a rule, counting from 1."""

    house: str = ""
    rule: int = 0

    def to_json(self) -> dict[str, object]:
        """The source as `--json` prints it."""
        return {"house": self.house} if self.house else {"rule": self.rule}


@dataclass(frozen=True, eq=False)
class Reason:
    """A house, a rule or a part of a rule, which holds while its selector is on."""

    source: Source | None
    """None for what goes without saying, such as that a cell has one modifier at most."""
    formula: Bool
    scope: int
    """The atoms of layers that it speaks of."""
    cells: Sequence[Cell]
    part: Part | None = None
    """Which part of its rule it is, which may be all of it."""
    selector: Bool = field(default_factory=lambda: BoolVar("reason"))

    @property
    def sources(self) -> list[Source]:
        """Its source, if it has one."""
        return [self.source] if self.source else []


class Reasons:
    """States a puzzle as reasons, with no givens. No fact leans on another, which would go unnamed.

    It also gives the knowledge its quantities.
    """

    def __init__(self, known: Knowledge) -> None:
        self.known, self._scopes = known, dict[Node, int]()
        puzzle = replace(known.puzzle, givens={})
        self.grid = grid = SymbolicGrid(puzzle, candidates_left(puzzle))
        grid.labels = Labels()
        for name in puzzle.layers:
            for key, unknown in grid.layer(name).items():
                own = known.at[DIGITS if name == SECOND_DIGITS else name, key]
                self._scopes[unknown] = self._scopes.get(unknown, 0) | own
        self.formulas = [formula_of(grid, atom) for atom in known.atoms]
        """One for each atom."""
        self._in_layers = known.mask(known.atoms)
        self._bases: dict[Quantity, int] = {}
        values = [(cell, grid.all_values[cell]) for cell in puzzle.board.cells]
        self._values: dict[Node, Cell] = {v: c for c, v in values if v is not grid.digit(c)}
        self._own: dict[Reason, set[Quantity]] = {}
        self._unsaid = grid.once(pairs_rise) if puzzle.two_digit_modifier else TRUE
        self._stronger = by_itself(grid)
        self.every: list[Reason] = []
        self.of_source: dict[Source | None, list[Reason]] = {}
        unsaid: dict[tuple[Cell, ...], list[Bool]] = {}
        for formula in conjuncts(all_of([marks_are_apart(grid), self._unsaid]), grid):
            unsaid.setdefault(tuple(known.cells_of(self._scope(formula))), []).append(formula)
        for formulas in (formulas for cells, formulas in unsaid.items() if cells):
            self._add(None, all_of(formulas))
        for house in puzzle.houses:
            reason = self._add(Source(house=house.name), _no_repeats(grid, house), house)
            if pairing := puzzle.two_digit_modifier:  # With its s-cell, a house has every digit.
                self._own[reason] = {Quantity("mark", tuple(sorted(house)), pairing.mark)}
                self.add_quantity(*self._own[reason])
        shares = StepShares(grid)
        for number, rule in enumerate(puzzle.rules, 1):
            with shares.encoding(number, rule):
                self._add_in_parts(Source(rule=number), rule, rule.encode(grid))
        if grid.found:
            self._add_in_parts(Source(house=FOUND_REGIONS), None, all_of(grid.found.facts()))

    def model(self, reasons: Sequence[Reason], atoms: int) -> Model:
        """These reasons behind their selectors, with what goes without saying of the atoms."""
        model = Model(most_clauses=self.grid.most_clauses)
        for unsaid in self.of_source.get(None, ()):
            if unsaid.scope & atoms == unsaid.scope and unsaid not in reasons:
                model.require("cells", unsaid.formula)
        for reason in reasons:
            number = reason.source.rule if reason.source else 0
            label = rule_label(number, self.known.puzzle.rules[number - 1]) if number else "houses"
            formula = self._stronger(reason.formula) if number else reason.formula
            model.require(label, formula, reason.selector)
        return model

    def stating(self, claim: Claim) -> Bool:
        """The claim as a formula. Its quantity need not have atoms here."""
        layer, key, value = atom = claim.atom
        if layer == QUANTITY:
            formula = takes(key.expression(self.grid), value)
        else:
            formula = self.formulas[self.known.index[atom]]
        return formula if claim.is_true else ~formula

    def add_quantity(self, quantity: Quantity) -> None:
        """Give it atoms, unless it has them or would need too many."""
        if quantity not in self._bases:
            expression = quantity.expression(self.grid)
            is_number = isinstance(expression, Int)
            values = expression.values if isinstance(expression, Int) else [1]
            if len(values) <= MOST_VALUES and (len(values) > 1 or not is_number):
                self._bases[quantity] = self._scope(expression)
                self.known.add_quantity(quantity, values)
                self.formulas += [takes(expression, value) for value in values]

    @property
    def summed(self) -> list[tuple[Cell, ...]]:
        """The cells of each sum that is a quantity, the longest first."""
        sums = (each.cells for each in self._bases if each.kind == "sum")
        return sorted(sums, key=len, reverse=True)

    def quantities_within(self, reason: Reason) -> int:
        """The atoms of the quantities that a reason can say something of."""
        own = self._own.get(reason, set())
        inside = (
            it for it, base in self._bases.items() if base & reason.scope == base or it in own
        )
        is_small = len(reason.cells) <= LARGEST_CLUE and reason.source
        shared = (it for it in inside if it in own or (is_small and "mark" in it.kind))
        return sum(self.known.at[QUANTITY, each] for each in shared)

    def _add_in_parts(self, source: Source, rule: Rule | None, formula: Bool) -> None:
        def cells_of(formula: Bool) -> list[Cell]:
            return self.known.cells_of(self._scope(formula))

        if formula is not TRUE:
            parts = parts_of(self.grid, rule, formula, cells_of, _inputs, self._unsaid)
            for part in parts:
                reason = self._add(source, part.formula, part=part)
                self._add_quantities(reason)

    def _add(
        self,
        source: Source | None,
        formula: Bool,
        cells: Sequence[Cell] = (),
        part: Part | None = None,
    ) -> Reason:
        known = self.known
        scope = sum(known.at[DIGITS, cell] for cell in cells) or self._scope(formula)
        reason = Reason(source, formula, scope, cells or known.cells_of(scope), part)
        self.every.append(reason)
        self.of_source.setdefault(source, []).append(reason)
        return reason

    def _add_quantities(self, reason: Reason) -> None:
        known, puzzle = self.known, self.known.puzzle
        grid, values = self.grid, self._values
        nodes = _nodes_of(reason.formula, values)
        valued = [cell for value, cell in values.items() if value in nodes]
        cell_of = values | {grid.digit(cell): cell for cell in reason.cells}
        read = {cell_of[node] for node in nodes if node in cell_of}
        cells = [cell for cell in reason.cells if cell in read or not valued]
        cells = [cell for cell in cells if known.at[DIGITS, cell] & reason.scope]
        self._own[reason] = own = {Quantity("value", (cell,)) for cell in valued}
        for cell in valued:
            self.add_quantity(Quantity("value", (cell,)))
        if not 1 < len(cells) <= MOST_CELLS_WITH_QUANTITIES or len(self._bases) > MOST_QUANTITIES:
            return
        sums = (node for node in nodes if isinstance(node, Sum))
        sides = (
            [cell_of[term] for term, k in node.terms.items() if k == sign and term in cell_of]
            for node in sums
            for sign in (1, -1)
        )
        summed = [side for side in sides if len(side) > 1]
        marks = [
            modifier.mark
            for modifier in puzzle.modifiers
            if known.at.get((mark_id(modifier.mark), cells[0]), 0) & reason.scope
        ]
        for quantity in of_a_clue(puzzle, cells, summed, marks):
            self.add_quantity(quantity)
            own.add(quantity)

    def _scope(self, root: Node) -> int:
        scopes, stack = self._scopes, [root]
        while stack:
            if (node := stack.pop()) not in scopes:
                inputs = _inputs(node)
                if waiting := [each for each in inputs if each not in scopes]:
                    stack += [node, *waiting]
                else:
                    is_opaque = isinstance(node, Native)
                    own = reduce(or_, map(scopes.__getitem__, inputs), 0)
                    scopes[node] = self._in_layers if is_opaque else own
        return scopes[root]


def _nodes_of(root: Node, leaves: Container[Node]) -> dict[Node, None]:
    """The formula's parts, as far as so many."""
    found, waiting = {root: None}, [root]
    while waiting and len(found) < MOST_NODES_SEARCHED:
        news = [each for each in _inputs(waiting.pop()) if each not in found]
        found |= dict.fromkeys(news)
        waiting += (each for each in news if each not in leaves)
    return found


def _no_repeats(grid: SymbolicGrid, house: Sequence[Cell]) -> Bool:
    """With what follows by counting, which a solver would take for ever to see."""
    digits = grid.puzzle.digits
    if not grid.puzzle.two_digit_modifier or len(house) + 1 != len(digits):
        return grid.differ(house)
    doubles = [grid.has_two_digits(cell) for cell in house]
    has_all = all_of(any_of(grid.has(cell, digit) for cell in house) for digit in digits)
    return all_of((grid.differ(house), at_most_one(doubles), any_of(doubles).iff(has_all)))


def formula_of(grid: SymbolicGrid, atom: Atom) -> Bool:
    """The formula of an atom of a layer."""
    if atom.layer == DIGITS:
        return grid.has(atom.key, atom.value)
    unknown: Bool | Int = grid.layer(atom.layer)[atom.key]
    return unknown == atom.value if isinstance(unknown, Int) else unknown


def _inputs(node: Node) -> Sequence[Node]:
    """Its parts, without building a definition where that can be helped."""
    match node:
        case AllDifferent() | Diagram():
            return node.numbers
        case AtMostOne():
            return node.operands
        case Clauses():
            return list({formula for row in node.rows for formula in row})
        case Related():
            return node.left, node.right
        case Native():
            return ()
        case Meaning():
            return node.inputs
    return node.parts
