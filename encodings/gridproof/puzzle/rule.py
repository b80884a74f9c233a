"""The base classes of rules. A rule's fields are its TOML keys, and its docstring is its help."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import MISSING, FrozenInstanceError, dataclass, fields
from math import ceil, floor
from typing import TYPE_CHECKING, ClassVar, dataclass_transform

from gridproof.board import Cell
from gridproof.errors import PuzzleError
from gridproof.logic import Bool, Int, constant, if_else
from gridproof.puzzle.keys import Open, Reads
from gridproof.puzzle.layers import Layer
from gridproof.puzzle.marks import PREY, DigitCountMarks, Marks, Placings, Prey
from gridproof.puzzle.shapes import Colour

if TYPE_CHECKING:
    from gridproof.puzzle.grid import Grid
    from gridproof.puzzle.puzzle import Puzzle
    from gridproof.puzzle.shapes import Shape
    from gridproof.puzzle.solution import Solution

RULE_TYPES: dict[str, type[Rule]] = {}
COLOUR_FIELD = "colour_"

_PLAIN_TWINS = {
    "holds": ("encode", "accepts", "fit"),
    "replay": ("revalue", "worth"),
    "plain_worth": ("worth",),
}


def _drop_stale_twins(cls: type) -> None:
    """A plugin that changes a built-in rule's encoding does not mean what that rule checks."""
    if cls.__module__.startswith("gridproof."):
        return
    for twin, encoders in _PLAIN_TWINS.items():
        owners = [base for base in cls.__mro__ if twin in vars(base)]
        is_built_in = owners and owners[0].__module__.startswith("gridproof.rules.")
        if is_built_in and not vars(cls).keys().isdisjoint(encoders):
            setattr(cls, twin, vars(owners[-1])[twin])


@dataclass_transform(frozen_default=True, kw_only_default=True)
class _Declared:
    """Makes each subclass a frozen dataclass, and files it under its `type`.

    The methods are written once here, since generating them for every rule slows start-up.
    """

    type: ClassVar[str]

    def __init_subclass__(cls, type: str | None = None) -> None:
        cls.__doc__ = cls.__doc__ or "No description."
        dataclass(init=False, repr=False, eq=False, kw_only=True)(cls)
        if type is not None and issubclass(cls, Rule):
            # The same class may come again, as when a notebook's cell is run twice.
            if repr(RULE_TYPES.get(type, cls)) != repr(cls):
                raise PuzzleError(f"there is already a rule of type {type!r}")
            cls.type = type
            RULE_TYPES[type] = cls
        _drop_stale_twins(cls)

    def __init__(self, /, **keys: object) -> None:
        for field in fields(self):  # type: ignore[arg-type]
            self.__dict__[field.name] = value = keys.pop(field.name, field.default)
            if value is MISSING:
                raise TypeError(f"{self.__class__.__name__} needs {field.name}")
        if self.__dict__[COLOUR_FIELD] is None:
            del self.__dict__[COLOUR_FIELD]  # `vars` holds only the keys of the rule's own type.
        if keys:
            raise TypeError(f"{self.__class__.__name__} has no field {min(keys)}")

    def __setattr__(self, name: str, value: object) -> None:
        raise FrozenInstanceError(name)

    def __eq__(self, other: object) -> bool:
        return other.__class__ is self.__class__ and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash((self.__class__, *vars(self).values()))

    def __repr__(self) -> str:
        keys = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{self.__class__.__name__}({keys})"


class Rule(_Declared):
    """Something that is true or false of a filled grid."""

    if TYPE_CHECKING:

        @property
        def colour_(self) -> Colour | None:
            """The key `colour`, which only pictures read. The plain name is left to subclasses."""
    else:
        colour_: Colour | None = None

    example: ClassVar[str] = ""
    """The rule's keys, in TOML, for the reference page."""
    example_board: ClassVar[str] = "size = 4"
    example_beside: ClassVar[tuple[str, ...]] = ()
    """The keys of other rules that the example needs."""
    square_only: ClassVar[bool] = False
    plain_board_only: ClassVar[bool] = False
    """Whether it has no meaning on a board with holes or with several grids."""
    single_digits_only: ClassVar[bool] = False
    encode_is_definition: ClassVar[bool] = False
    """Declares that `encode` says the rule word for word, so that it needs no `holds`."""

    def declared_layers(self, puzzle: Puzzle) -> Iterable[Layer]:
        """What the rule has the solver find besides digits. `grid.layer` gives their unknowns."""
        return ()

    @property
    def is_structural(self) -> bool:
        """Whether the meaning of other rules may rest on it, so that it is never switched off."""
        return type(self).declared_layers is not Rule.declared_layers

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

    def draw(self, puzzle: Puzzle) -> Iterable[Shape]:
        """The rule as it is printed in the puzzle. Read it through `shapes_of`, for its colour."""
        return ()

    def draw_solved(self, puzzle: Puzzle, solution: Solution) -> Iterable[Shape]:
        """What the rule adds to the picture of a solution: a path, a ray, an attack."""
        return ()

    def explain(self, grid: Grid, solution: Solution) -> Iterable[str]:
        """The rule's working on a filled grid, line by line."""
        return ()

    @property
    def open_keys(self) -> list[str]:
        """The keys whose number is written "?"."""
        return [key for key, value in vars(self).items() if isinstance(value, Open)]

    def numbers_to_try(self, grid: Grid) -> range:
        """What is tried for a "?", unless `encode` only tests that number for equality."""
        values = grid.values(vars(self).get("cells") or grid.board.cells)
        least, most = sum(min(v.low, 0) for v in values), sum(max(v.high, 0) for v in values)
        return range(floor(least), ceil(most - least) + 1)

    @property
    def name(self) -> str:
        """The rule's type and where it stands, for people."""
        keys = vars(self)
        cells = [keys[key] for key in ("at", "circle") if key in keys] or keys.get("cells") or []
        where = map(str, cells) if len(cells) < 4 else (str(cells[0]), "...", str(cells[-1]))
        return " ".join([self.type, *where])

    @property
    def in_words(self) -> str:
        """What to print for a rule that is not drawn, if its type and keys would not do."""
        return ""

    @property
    def needs_single_digits(self) -> bool:
        return self.single_digits_only

    def refuse(self, other: Rule, why: str) -> PuzzleError:
        return PuzzleError(f"{self.type} and {other.type} have no joint meaning: {why}")


class Clue(Rule):
    """A rule that reads values, or digits where it says `reads = "digits"`."""

    reads: Reads = "values"

    counts_both_digits: ClassVar[bool] = False
    """Whether `reads = "digits"` has a meaning for an s-cell: both digits count."""

    def read(self, grid: Grid, cells: Iterable[Cell]) -> list[Int]:
        """One number for each cell. Read as digits, an s-cell gives their sum, an empty cell 0."""
        if self.reads == "values":
            return grid.values(cells)
        if not grid.puzzle.two_digit_modifier:
            return grid.digits(cells)
        return [
            grid.digit(cell) + if_else(grid.has_two_digits(cell), grid.second_digit(cell), 0)
            for cell in cells
        ]

    def read_apart(self, grid: Grid, cell: Cell) -> list[Int]:
        """The cell's one number or, for s-cells read as digits, its lowest and its highest."""
        if not self.reads_two_digits(grid):
            return self.read(grid, [cell])
        low = grid.digit(cell)
        return [low, if_else(grid.has_two_digits(cell), grid.second_digit(cell), low)]

    def shows(self, grid: Grid, cell: Cell, number: int) -> Bool:
        """Whether the cell reads as this number, or has it as one of two digits."""
        return grid.has(cell, number) if self.reads == "digits" else grid.value(cell) == number

    def read_plain(self, solution: Solution, cells: Iterable[Cell]) -> list[int]:
        """`read`, for `holds`. A halved value is a `Fraction`."""
        if self.reads == "values":
            return [solution.values[cell] for cell in cells]
        return [sum(solution.digits[cell]) for cell in cells]

    def read_plain_apart(self, solution: Solution, cell: Cell) -> tuple[int, ...]:
        """`read_apart`, for `holds`."""
        return self.plain_shown(solution, cell) or (0,)

    def plain_shown(self, solution: Solution, cell: Cell) -> tuple[int, ...]:
        """The numbers that the cell `shows`. Read as digits, an empty cell has none."""
        return (solution.values[cell],) if self.reads == "values" else solution.digits[cell]

    def plain_number(self, solution: Solution, source: int | Cell) -> int:
        """A number that is written out, or read from a cell."""
        return self.read_plain(solution, [source])[0] if isinstance(source, Cell) else source

    def reads_two_digits(self, grid: Grid) -> bool:
        return self.reads == "digits" and grid.puzzle.two_digit_modifier is not None

    @property
    def needs_single_digits(self) -> bool:
        return self.single_digits_only or (self.reads == "digits" and not self.counts_both_digits)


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
        yield Marks(self.mark, cells, is_answer=self.is_answer, placings=self.placings)
        if bites := [(cell, victim) for cell in cells for victim in self.victims(puzzle, cell)]:
            yield Prey(PREY, bites, marker=self)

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
        return not getattr(self, "stacks", False)
