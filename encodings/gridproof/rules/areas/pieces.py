"""The pieces of a shading, a partition, a route or some shapes, and a clue on one of them."""

from collections.abc import Iterable

from gridproof.board import Cell
from gridproof.errors import PuzzleError
from gridproof.logic import TRUE, Bool, Pieces, all_of, any_of, at_most_one, count, if_else, total
from gridproof.logic.plain_graphs import pieces_of
from gridproof.puzzle import Clue, Grid, Puzzle, Solution
from gridproof.puzzle.copies import copies
from gridproof.puzzle.keys import Amount
from gridproof.puzzle.profile import Profile
from gridproof.puzzle.shapes import Badge, Shape, written
from gridproof.rules.areas.partition import Partition
from gridproof.rules.areas.placed_shapes import Placements
from gridproof.rules.routes.through_cells import CellRoute
from gridproof.rules.sums import addition


def _finder(puzzle: Puzzle, name: str) -> Partition | CellRoute | None:
    finders = (rule for rule in puzzle.rules if isinstance(rule, Partition | CellRoute))
    return next((finder for finder in finders if finder.name_ == name), None)


def has_unmarked_pieces(puzzle: Puzzle, name: str) -> bool:
    """Whether it is just a mark, so that the cells without it make pieces too."""
    is_layer = _finder(puzzle, name) or isinstance(puzzle.layers.get(name), Placements)
    if not is_layer and name not in puzzle.marks:
        raise puzzle.undeclared(name)
    return not is_layer


def pieces_in(grid: Grid, name: str) -> Pieces[Cell]:
    """The regions of a partition, the paths of a route, placed shapes, or the areas of a mark.

    An area is cells that are joined through edges and all have the mark, or all lack it.
    """
    return grid.once(_pieces_in, name)


def _pieces_in(grid: Grid, name: str) -> Pieces[Cell]:
    board, finder = grid.board, _finder(grid.puzzle, name)
    if isinstance(finder, Partition):
        return finder.pieces(grid)
    if finder:
        return finder.route(grid).segments(lambda a, b: TRUE)
    if has_unmarked_pieces(grid.puzzle, name):
        return Pieces.of_colours({c: grid.marked(name, c) for c in board.cells}, board.edges)
    return Pieces.placed(board.cells, grid.layer(name))


def plain_pieces_in(puzzle: Puzzle, solution: Solution, name: str) -> list[list[Cell]]:
    """The plain twin of `pieces_in`."""
    board, finder = puzzle.board, _finder(puzzle, name)
    if isinstance(finder, Partition):
        return finder.regions(puzzle, solution)
    if finder:
        return pieces_of(sorted(solution.marks[name]), solution.layers[name])
    if has_unmarked_pieces(puzzle, name):
        marked = solution.marks[name]
        return pieces_of(
            board.cells, ((a, b) for a, b in board.edges if (a in marked) == (b in marked))
        )
    return list(map(list, sorted(solution.layers[name])))


class Piece(Clue, type="piece"):
    """The piece in which `at` lies has this `size`, which may be given by the value of a cell.

    Its values add up to `sum`, and under `distinct` no digit repeats in it. Any of the three may be
    left out. `of` names a partition, a route or some shapes. If it names just a mark, the piece is
    the cells joined to `at` through edges that are like it in having the mark, or in lacking it.
    """

    at: Cell
    of: str = "shaded"
    size: int | Cell | None = None
    sum: Amount | None = None
    distinct: bool = False

    example = 'at = "r1c1", size = "r1c1", sum = 6'
    example_beside = ('type = "shading"',)
    counts_both_digits = True
    profile = Profile(
        "Shadings and regions",
        "A {look} marks the piece in which it lies: [of_marks?the cells, joined to it through "
        "edges, that are like it in being {of} or not|that of the {of}].[size? That piece has "
        "[own_size?as many cells as the {v} there|{size|its number} cells].][sum? Its {v}s add "
        "up to {sum|the number after Σ}.][distinct? No digit repeats in it.]",
    )

    def cells_in_doubt(self, cells: Iterable[Cell]) -> Iterable[Cell]:
        return [cell for cell in cells if cell == self.size]

    def encode(self, grid: Grid) -> Bool:
        pieces = pieces_in(grid, self.of)
        members = pieces.members(self.at)
        facts, digits = [pieces.together(self.at, self.at)], grid.puzzle.digits
        places = {d: copies(grid, d, members) for d in (digits if self.distinct else ())}
        facts += map(at_most_one, places.values())
        # Digits that differ are each there or not, which makes for far shorter sums.
        is_by_digit = self.distinct and not grid.puzzle.modifiers
        present = {digit: any_of(ways) for digit, ways in places.items()}
        if is_by_digit:
            facts.append(pieces.size(self.at) == count(present.values()))  # Implied.
        elif self.distinct and not grid.puzzle.no_digit_modifier:
            facts.append(pieces.size(self.at) <= len(digits))  # Implied.
        if self.size is not None:
            size = self.read(grid, [self.size])[0] if isinstance(self.size, Cell) else self.size
            facts.append(pieces.size(self.at) == size)
        if self.sum is not None and is_by_digit:
            facts.append(grid.subset_total(present) == self.sum)
        elif self.sum is not None:
            values = zip(members.values(), self.read(grid, members))
            facts.append(total(if_else(inside, value, 0) for inside, value in values) == self.sum)
        return all_of(facts)

    def holds(self, grid: Grid, solution: Solution) -> bool:
        cells = self._cells(grid.puzzle, solution)
        size = None if self.size is None else self.plain_number(solution, self.size)
        digits = [digit for cell in cells for digit in solution.digits[cell]]
        return (
            bool(cells)
            and size in (None, len(cells))
            and self.sum in (None, sum(self.read_plain(solution, cells)))
            and (not self.distinct or len(set(digits)) == len(digits))
        )

    def _cells(self, puzzle: Puzzle, solution: Solution) -> list[Cell]:
        return next((p for p in plain_pieces_in(puzzle, solution, self.of) if self.at in p), [])

    def validate(self, puzzle: Puzzle) -> None:
        has_unmarked_pieces(puzzle, self.of)
        if self.at.is_extra:
            raise PuzzleError(f"at: {self.at} is off the {puzzle.board}")

    def draw(self, puzzle: Puzzle) -> Iterable[Shape]:
        if self.size is not None:
            yield Badge(self.at, "○" if self.size == self.at else f"#{self.size}")
        if self.sum is not None:
            yield Badge(self.at, f"Σ{written(self.sum)}")

    def explain(self, grid: Grid, solution: Solution) -> Iterable[str]:
        cells = self._cells(grid.puzzle, solution)
        yield f"its piece has {len(cells)} cells: {addition(self.read(grid, cells))}"

    def sentence_slots(self, puzzle: Puzzle) -> dict[str, object]:
        """What its sentence for players names besides its keys."""
        return {"own_size": self.size == self.at, "of_marks": has_unmarked_pieces(puzzle, self.of)}
