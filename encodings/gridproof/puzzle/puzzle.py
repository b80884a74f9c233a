"""A puzzle, its rules, and the grid that they see.

These classes share a module because each one's methods take or give the others. All that can be
said without the others is in their base classes and in the layers.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from math import ceil, floor
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from gridproof.board import Board, Cell, House, Regions
from gridproof.board.houses import lines_of, numbered
from gridproof.errors import PuzzleError, quoted
from gridproof.logic import FALSE, Bool, Int, any_of, constant, if_else
from gridproof.puzzle.declaration import Declared
from gridproof.puzzle.digit_layers import Digits, SecondDigits
from gridproof.puzzle.display import SelfDrawing
from gridproof.puzzle.fog import Fog
from gridproof.puzzle.grid import GridExpressions
from gridproof.puzzle.layers import Layer
from gridproof.puzzle.marks import DigitCountMarks, Marks, Placings, Prey
from gridproof.puzzle.region_layer import Joins
from gridproof.puzzle.shapes import Shape
from gridproof.puzzle.solution import DIGITS, PREY, REGIONS, SECOND_DIGITS, Solution, mark_id
from gridproof.puzzle.stub import Stub
from gridproof.puzzle.unread import Guesses, Unread

RULE_TYPES: dict[str, type[Rule]] = {}
UNDESCRIBED_TYPE = "A rule that this puzzle defines."
Kind = TypeVar("Kind")


@dataclass(frozen=True, eq=False)
class Glossary:
    """The names that a puzzle file brings of its own. `language` fills them in."""

    tables: Mapping[str, Any] = field(default_factory=dict)
    """`[unknowns]`, `[data]` and `[define]`, as they were written."""
    layers: dict[str, Layer] = field(default_factory=dict)
    """One for each unknown."""
    types: dict[str, type[Rule]] = field(default_factory=dict)
    file_text: str = field(default="", repr=False)
    """To find the line of a mistake that shows only when a formula is worked out."""

    def unused(self, puzzle: Puzzle) -> list[str]:
        """The names under `[define]` that no rule of the puzzle uses, even through another."""
        return []

    def text_of(self, type: str) -> str:
        """The `text` of a type that the file defines, if it has one."""
        kind = self.types.get(type)
        return kind.__doc__ or "" if kind and kind.__doc__ != UNDESCRIBED_TYPE else ""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Glossary) and self.tables == other.tables

    def __hash__(self) -> int:
        return len(self.tables)


@dataclass(frozen=True)
class Puzzle(SelfDrawing):
    """A board, its digits, regions and givens, and the rules. `gridproof.load` makes one.

    A given is one digit, or a rising pair for an s-cell. Where `region_size` is set, `regions`
    is empty and the solver finds connected regions of that size.
    """

    board: Board
    digits: range
    regions: Regions = ()
    region_size: int | None = None
    givens: Mapping[Cell, tuple[int, ...]] = field(default_factory=dict)
    rules: tuple[Rule, ...] = ()
    title: str = ""
    author: str = ""
    source: str = ""
    notes: str = ""
    """The rules in prose, for people. Only `--guess` reads rules from them."""
    latin: bool = True
    """Whether the rows and columns of a square board hold no repeats."""
    unread: tuple[Unread, ...] = ()
    imported_from: str = field(default="", compare=False)
    stored_solution: Mapping[Cell, int] = field(default_factory=dict, compare=False)
    extra_houses: Regions = ()
    glossary: Glossary = field(default_factory=Glossary, repr=False)
    is_inferred: bool = field(default=False, compare=False)
    """Whether the board was worked out from a pasted grid, which does not state it."""
    fog: Fog | None = None
    guesses: Guesses | None = field(default=None, compare=False)
    line_end: str = field(default="\n", compare=False, repr=False)
    """As its file has it, for a command that edits that file's text."""
    stubs: tuple[Stub, ...] = field(default=(), compare=False, repr=False)
    """How a file writes some of the `unread` parts."""

    @cached_property
    def open_stubs(self) -> list[Stub]:
        """The stubs whose drawings are still unread: `--as` may have named them since."""
        unread = set(self.unread)
        return [stub for stub in self.stubs if unread.issuperset(stub.drawings)]

    @property
    def unread_beside_stubs(self) -> list[Unread]:
        """The unread parts that would be left if every stub were filled in."""
        held = {part for stub in self.open_stubs for part in (*stub.drawings, *stub.sentences)}
        return [part for part in self.unread if part not in held]

    @cached_property
    def houses(self) -> tuple[House, ...]:
        """The fixed sets of cells in which no digit repeats. Hex rows are not among them."""
        return self.lines + numbered("region", self.regions) + numbered("house", self.extra_houses)

    @cached_property
    def lines(self) -> tuple[House, ...]:
        """The rows and columns, where they are houses."""
        return tuple(lines_of(self.board)) if self.latin and not self.board.is_hex else ()

    @cached_property
    def layers(self) -> dict[str, Layer]:
        """All that the solver finds, by name."""
        board = self.board
        layers: list[Layer] = [Digits(DIGITS, board.cells + board.extra_cells, self.digits)]
        if self.two_digit_modifier:
            layers.append(SecondDigits(SECOND_DIGITS, board.cells, self.digits))
        layers += [layer for rule in self.rules for layer in rule.declared_layers(self)]
        layers += self.glossary.layers.values()
        if self.region_size:
            layers.append(Joins(REGIONS, board.edges, board=board, size=self.region_size))
        return {layer.id: layer for layer in layers}

    def once(self, work_out: Callable[[Puzzle], Kind]) -> Kind:
        """`work_out(puzzle)`, remembered for as long as the puzzle lives."""
        if work_out not in self._known:
            self._known[work_out] = work_out(self)
        result: Kind = self._known[work_out]
        return result

    @cached_property
    def _known(self) -> dict[object, Any]:
        return {}

    def undeclared(self, layer: str) -> PuzzleError:
        """The error for a layer, or a mark's, that no rule has."""
        if (mark := layer.removeprefix(mark_id(""))) != layer:
            placed = ", ".join(self.marks) or "none"
            return PuzzleError(
                f"no rule places the mark {quoted(mark)}; this puzzle's marks: {placed}"
            )
        declared = ", ".join(name for name in self.layers if " " not in name) or "none"
        return PuzzleError(
            f"no rule declares the layer {quoted(layer)}; this puzzle's layers: {declared}"
        )

    def rules_of(self, kind: type[Kind]) -> list[Kind]:
        """Its rules of this class. Those inside another rule are not among them."""
        return [rule for rule in self.rules if isinstance(rule, kind)]

    @cached_property
    def marks(self) -> list[str]:
        """The names of the marks that the solver places."""
        return [layer.name for layer in self.layers.values() if isinstance(layer, Marks)]

    @cached_property
    def modifiers(self) -> list[Modifier]:
        """The modifiers, in the order in which they act."""
        return sorted(self.rules_of(Modifier), key=lambda modifier: modifier.stage)

    @cached_property
    def two_digit_modifier(self) -> Modifier | None:
        """The modifier whose cells hold two digits, if there is one."""
        return next((modifier for modifier in self.modifiers if modifier.two_digits), None)

    @cached_property
    def no_digit_modifier(self) -> Modifier | None:
        """The modifier whose cells are empty, if there is one."""
        return next((modifier for modifier in self.modifiers if modifier.no_digit), None)

    @property
    def one_digit_each(self) -> bool:
        """Whether every cell holds exactly one digit, with no s-cell and no empty cell."""
        return not (self.two_digit_modifier or self.no_digit_modifier)

    def may_be_empty(self, cell: Cell) -> bool:
        """Whether the rules let this cell go without a digit."""
        modifier = self.no_digit_modifier
        return modifier is not None and cell in self._emptiable

    @cached_property
    def _emptiable(self) -> frozenset[Cell]:
        assert self.no_digit_modifier
        return frozenset(self.layers[mark_id(self.no_digit_modifier.mark)].keys)


class Grid(GridExpressions):
    """Expressions for everything in a solution: unknowns while solving, constants in the check."""

    def __init__(self, puzzle: Puzzle, assumes_houses: bool = False) -> None:
        has_pairs, has_empties = bool(puzzle.two_digit_modifier), bool(puzzle.no_digit_modifier)
        super().__init__(puzzle.board, puzzle.digits, has_pairs, has_empties, assumes_houses)
        self.puzzle = puzzle
        self._layers: dict[str, Mapping[Any, Any]] = {}

    def layer(self, name: str) -> Mapping[Any, Any]:
        if name not in self._layers:
            if name not in self.puzzle.layers:
                cure = "mend the name, or add the rule that brings it"
                raise PuzzleError(f"{self.puzzle.undeclared(name)}; {cure}")
            self._layers[name] = self._expressions(self.puzzle.layers[name])
        return self._layers[name]

    def _expressions(self, layer: Layer) -> Mapping[Any, Bool | Int]:
        raise NotImplementedError

    def note_reading(self, clue: Rule, cells: Iterable[Cell]) -> None:
        """Called as a clue takes these cells for numbers, for a grid that watches for that."""

    def preys_on(self, cell: Cell, victim: Cell) -> Bool:
        """Whether the cell is a hunter that preys on this position."""
        bites = self.layer(PREY) if PREY in self.puzzle.layers else {}
        flag: Bool = bites.get((cell, victim), FALSE)
        return flag

    def is_prey(self, cell: Cell) -> Bool:
        """Whether any hunter preys on the cell."""
        return self.once(_is_prey, cell)


def _is_prey(grid: Grid, cell: Cell) -> Bool:
    bites = grid.layer(PREY) if PREY in grid.puzzle.layers else {}
    return any_of(flag for (_, victim), flag in bites.items() if victim == cell)


class Rule(Declared):
    """Something that is true or false of a filled grid. A subclass is filed under its `type`."""

    def __init_subclass__(cls, type: str | None = None) -> None:
        super().__init_subclass__()
        if type is not None:
            # The same class may come again, as when a notebook's cell is run twice.
            if repr(RULE_TYPES.get(type, cls)) != repr(cls):
                raise PuzzleError(f"there is already a rule of type {type!r}")
            cls.type = type
            RULE_TYPES[type] = cls

    @property
    def inner_rules(self) -> list[Rule]:
        """The rules that its keys hold."""
        return [item for item in self._items() if isinstance(item, Rule)]

    def cells_in_doubt(self, cells: Iterable[Cell]) -> Iterable[Cell]:
        """Of some cells that it reads, those that are no terms of a simple sum."""
        return cells

    def declared_layers(self, puzzle: Puzzle) -> Iterable[Layer]:
        """What the rule has the solver find besides digits. `grid.layer` gives their unknowns."""
        return ()

    @property
    def is_structural(self) -> bool:
        """Whether the meaning of other rules may rest on it, so that it is never switched off."""
        has_layers = type(self).declared_layers is not Rule.declared_layers
        return has_layers and not self.keeps_layers_to_itself

    def encode(self, grid: Grid) -> Bool:
        """The rule's truth. Building it must constrain nothing."""
        raise NotImplementedError

    def holds(self, grid: Grid, solution: Solution) -> bool:
        """The plain check: the rule on the numbers and sets of `solution`, apart from `encode`.

        Without one, `encode` is worked out on `grid`, which shows the solution as constants.
        """
        return bool(self.encode(grid))

    def validate(self, puzzle: Puzzle) -> None:
        """Raise `PuzzleError` if the rule has no meaning in this puzzle."""

    def require_reading(self, puzzle: Puzzle) -> None:
        """Raise `PuzzleError` if it has several meanings here. The puzzle opens all the same."""

    def draw(self, puzzle: Puzzle) -> Iterable[Shape]:
        """The rule as it is printed in the puzzle. Read it through `parts_of`, for its colour."""
        return ()

    def draw_solved(self, puzzle: Puzzle, solution: Solution) -> Iterable[Shape]:
        """What the rule adds to the picture of a solution: a path, a ray, an attack."""
        return ()

    def explain(self, grid: Grid, solution: Solution) -> Iterable[str]:
        """The rule's working on a filled grid, line by line."""
        return ()

    def numbers_to_try(self, grid: Grid) -> range:
        """What is tried for a "?", unless `encode` only tests that number for equality."""
        values = grid.values(vars(self).get("cells") or grid.board.cells)
        least, most = sum(min(v.low, 0) for v in values), sum(max(v.high, 0) for v in values)
        return range(floor(least), ceil(most - least) + 1)


class Marker(Rule):
    """A rule that has the solver mark some cells. `encode` says where marks may stand."""

    is_answer: ClassVar[bool] = True
    """Whether two solutions that differ only in these marks are two. If not, they are helpers."""

    if TYPE_CHECKING:

        @property
        def mark(self) -> str:
            """The mark's name: a class attribute, or a field."""

    def declared_layers(self, puzzle: Puzzle) -> Iterable[Layer]:
        cells = puzzle.board.cells
        yield Marks(
            self.mark, cells, is_answer=self.is_answer, placings=partial(self.placings, puzzle)
        )
        if bites := [(cell, victim) for cell in cells for victim in self.victims(puzzle, cell)]:
            allows = partial(self.allows_last_prey, puzzle)
            yield Prey(PREY, bites, hunters=self.mark, allows_last=allows)

    def victims(self, puzzle: Puzzle, cell: Cell) -> Sequence[Cell]:
        """The positions on which this cell, if marked, might prey."""
        return ()

    def placings(self, puzzle: Puzzle, solution: Solution) -> Placings | None:
        """To spare brute force: every set of cells that it might mark. None is any set."""
        return None

    def allows_last_prey(self, puzzle: Puzzle, solution: Solution) -> bool:
        """To spare brute force: False if the prey chosen last is sure to be wrong."""
        return True


class Modifier(Marker):
    """A marker whose marks change values. No cell carries the marks of two, unless one stacks."""

    stage: ClassVar[int] = 1
    """Modifiers act on values in rising order of stage."""
    two_digits: ClassVar[bool] = False
    """Whether a marked cell holds a second digit."""
    no_digit: ClassVar[bool] = False
    """Whether a marked cell is empty."""

    def declared_layers(self, puzzle: Puzzle) -> Iterable[Layer]:
        if self.two_digits:
            return [DigitCountMarks(self.mark, puzzle.board.cells)]
        return super().declared_layers(puzzle)

    def worth(self, value: Int) -> Int:
        """A marked cell's value, where that follows from its unmarked value alone."""
        raise NotImplementedError

    def plain_worth(self, number: int) -> int:
        """`worth`, for the plain check."""
        return self.worth(constant(number)).low

    def revalue(self, grid: Grid, values: Mapping[Cell, Int]) -> Mapping[Cell, Int]:
        """The values after this modifier has acted."""
        # Unless marks stack, a marked cell has no other mark, and so far is worth its digit.
        is_alone = all(modifier.is_exclusive for modifier in grid.puzzle.modifiers)
        worths = [self.worth(grid.digit(c) if is_alone else value) for c, value in values.items()]
        if not all(isinstance(worth, Int) for worth in worths):
            raise TypeError("worth must return an Int")
        return {
            cell: if_else(grid.marked(self.mark, cell), worth, value)
            for (cell, value), worth in zip(values.items(), worths)
        }

    def replay(self, grid: Grid, solution: Solution) -> Mapping[Cell, int]:
        """`revalue` for the plain check, given the values so far in `solution`.

        A modifier whose encoding is not its own definition overrides this and plays itself out.
        """
        known = {cell: constant(value) for cell, value in solution.values.items()}
        return {cell: value.low for cell, value in self.revalue(grid, known).items()}

    def widen(self, puzzle: Puzzle, low: int, high: int) -> tuple[int, int]:
        """Bounds on what a chain of look-ups can be worth, given those without this modifier."""
        worths = [self.worth(constant(digit)).low for digit in puzzle.digits]
        return min(low, *worths), max(high, *worths)

    @property
    def is_local(self) -> bool:
        """Whether a marked cell's value is the sum of its digits' `worth`."""
        return type(self).revalue is Modifier.revalue

    @property
    def is_exclusive(self) -> bool:
        """Whether its mark may not share a cell with another modifier's."""
        return not getattr(self, "stacks", False)
