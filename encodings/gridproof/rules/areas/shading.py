"""Cells that the solver shades or colours."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, cast, get_args

from gridproof.board import Board, Cell, is_connected
from gridproof.errors import PuzzleError
from gridproof.logic import TRUE, Bool, all_of, any_of, at_most_one, connected, exactly_one
from gridproof.logic.bools import clauses
from gridproof.logic.plain_graphs import pieces_of
from gridproof.puzzle import Grid, Puzzle, Rule, Solution
from gridproof.puzzle.keys import Cells, Name
from gridproof.puzzle.layers import Layer
from gridproof.puzzle.marks import Marks
from gridproof.puzzle.profile import Profile
from gridproof.puzzle.shapes import Colour

_SENTENCE = (
    "Shade some [cells?of {cells}|cells][colours?, each in one of the colours {colours}|"
    "[name=shaded?|, to be called {name}]].[full? All of them are shaded.][connected? The shaded "
    "cells[colours? of each colour] form one piece, joined through edges.][unshaded=connected? "
    "The unshaded cells form one piece, joined through edges.][unshaded=reach-rim? Each piece of "
    "unshaded cells reaches the rim.][no_2x2=neither?| No 2x2 square is [no_2x2=both?all shaded "
    "or all unshaded|all {no_2x2}].]"
)

Flags = Mapping[Cell, Bool]
_OUTSIDE = Cell(0, 0)


class Shading(Rule, type="shading"):
    """The solver shades any set of cells, which carry the mark `name`.

    If `connected`, they are one piece of at least one cell. `unshaded` may say the same of the
    other cells, or that each of their pieces reaches the rim, as round a cave. `no_2x2` says which
    cells never fill a 2x2 square. Only `cells` can be shaded, if that is given.

    With `colours`, each is a mark and a shading of its own, and no cell has two. Under `full`,
    each cell that can be shaded is.
    """

    name_: Name = "shaded"
    colours: tuple[Name, ...] = ()
    cells: Cells | None = None
    connected: bool = False
    unshaded: Literal["any", "connected", "reach-rim"] = "any"
    no_2x2: Literal["neither", "shaded", "unshaded", "both"] = "neither"
    full: bool = False

    example = "connected = true"
    profile = Profile("Shadings and regions", _SENTENCE, aliases="nurikabe cave")

    @property
    def marks(self) -> tuple[str, ...]:
        """The names of the marks that it places."""
        return self.colours or (self.name_,)

    @property
    def name(self) -> str:
        return self.type if self.marks == ("shaded",) else " ".join([self.type, *self.marks])

    def declared_layers(self, puzzle: Puzzle) -> Iterable[Layer]:
        cells = sorted(set(self.cells or puzzle.board.cells))
        every = [mark for rule in puzzle.rules_of(Shading) for mark in rule.marks]
        return [Marks(mark, cells, fill=_colour(mark, every)) for mark in self.marks]

    def encode(self, grid: Grid) -> Bool:
        board = grid.board
        colours: list[Flags] = [
            {cell: grid.marked(mark, cell) for cell in board.cells} for mark in self.marks
        ]
        bare: Flags = {cell: ~any_of(colour[cell] for colour in colours) for cell in board.cells}
        limit = exactly_one if self.full else at_most_one
        facts = [limit([colour[cell] for colour in colours]) for cell in self.cells or board.cells]
        joined = colours if self.connected else []
        for flags in [*joined, bare] if self.unshaded == "connected" else joined:
            facts += [any_of(flags.values()), connected(flags, board.neighbours)]
        if self.unshaded == "reach-rim":
            facts.append(_reach_rim(board, bare))
        for flags in self._without_squares(colours, bare):
            facts.append(clauses([~flags[cell] for cell in square] for square in board.squares))
        if self.connected and len(colours) == 1:
            facts.append(self._lemmas(board, colours[0]))
        return all_of(facts)

    def _without_squares(self, shaded: list[Flags], bare: Flags) -> list[Flags]:
        return {"shaded": shaded, "unshaded": [bare], "both": [*shaded, bare]}.get(self.no_2x2, [])

    def _lemmas(self, board: Board, shaded: Flags) -> Bool:
        """What follows because, in the plane, two pieces cannot cross.

        Were a 2x2 square a checkerboard, the shaded piece would close round one of its unshaded
        cells and cut it off from the other, and from the frame. The same goes for a rim that runs
        shaded, unshaded, shaded, unshaded. Holes are part of the rim, so they spoil both of these.
        """
        if board.is_hex or self.unshaded == "any" or (board.holes and self.unshaded != "connected"):
            return TRUE
        rows: list[Sequence[Bool]] = []
        for a, b, c, d in ([shaded[cell] for cell in square] for square in board.squares):
            rows += [(a, ~b, ~c, d), (~a, b, c, ~d)]
        if board.holes or self.unshaded != "connected" or 1 in (board.height, board.width):
            return clauses(rows)
        rim = [shaded[cell] for cell in board.round_the_rim]
        turns = list(zip(rim, rim[1:] + rim[:1]))
        return (
            clauses(rows)
            & at_most_one(a & ~b for a, b in turns)
            & at_most_one(~a & b for a, b in turns)
        )

    def holds(self, grid: Grid, solution: Solution) -> bool:
        return not any(self.explain(grid, solution))

    def explain(self, grid: Grid, solution: Solution) -> Iterable[str]:
        board = grid.board
        shaded = {mark: solution.marks[mark] for mark in self.marks}
        bare = frozenset(board.cells).difference(*shaded.values())
        if sum(map(len, shaded.values())) + len(bare) > len(board.cells):
            yield "a cell has two colours"
        if self.full and (left := bare.intersection(self.cells or board.cells)):
            yield f"{min(left)} has no colour"
        for mark, cells in [*shaded.items(), ("unshaded", bare)]:
            is_bare = cells is bare
            must_join = self.unshaded == "connected" if is_bare else self.connected
            if must_join and not (cells and is_connected(board, cells)):
                yield f"the {mark} cells are not one piece"
            if self.no_2x2 in ("both", "unshaded" if is_bare else "shaded"):
                squares = filter(cells.issuperset, board.squares)
                yield from (f"the 2x2 square at {square[0]} is all {mark}" for square in squares)
        for piece in pieces_of(sorted(bare), board.edges) if self.unshaded == "reach-rim" else ():
            if set(board.rim).isdisjoint(piece):
                yield f"the unshaded piece of {piece[0]} does not reach the rim"

    def validate(self, puzzle: Puzzle) -> None:
        if self.colours and self.name_ != "shaded":
            raise PuzzleError("name: with colours, each colour is the name of its mark")
        if puzzle.board.is_hex and self.no_2x2 != "neither":
            raise PuzzleError("a hex board has no 2x2 squares")
        if extras := [cell for cell in self.cells or () if cell.is_extra]:
            raise PuzzleError(f"cells: {extras[0]} is off the {puzzle.board}")


class YinYang(Shading, type="yin-yang"):
    """Shaded and unshaded cells are each one piece, and no 2x2 square is all of one kind.

    It is a `shading` with other defaults.
    """

    connected: bool = True
    unshaded: Literal["any", "connected", "reach-rim"] = "connected"
    no_2x2: Literal["neither", "shaded", "unshaded", "both"] = "both"

    example = ""
    square_only = True
    profile = Profile("Shadings and regions", _SENTENCE)


def _reach_rim(board: Board, flags: Flags) -> Bool:
    """They do if they are one piece with the outside."""
    rim = dict.fromkeys(board.rim)

    def beside(cell: Cell) -> list[Cell]:
        if cell == _OUTSIDE:
            return [*rim]
        return [*board.neighbours(cell), _OUTSIDE] if cell in rim else [*board.neighbours(cell)]

    return connected({_OUTSIDE: TRUE, **flags}, beside)


def _colour(mark: str, every: list[str]) -> Colour:
    """The colour that the mark is named after or, failing that, one that no other has."""
    known = get_args(Colour)
    spare = [colour for colour in known if colour not in every] or list(known)
    unnamed = [other for other in dict.fromkeys([*every, mark]) if other not in known]
    return cast(Colour, mark if mark in known else spare[unnamed.index(mark) % len(spare)])
