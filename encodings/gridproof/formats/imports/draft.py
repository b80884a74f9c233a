"""What an importer fills in. It becomes a `Puzzle` through the same checks as a puzzle file."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from gridproof.board import Board, Cell, regions_from_labels
from gridproof.errors import PuzzleError
from gridproof.formats.drawings.parts import Picture
from gridproof.formats.own.document import read_document
from gridproof.formats.own.toml_writer import region_picture, written_value
from gridproof.formats.words.doubts import with_words_unread
from gridproof.puzzle import Puzzle
from gridproof.puzzle.fog import Fog
from gridproof.puzzle.look import Look
from gridproof.puzzle.unread import Unread


def table(type: str, **keys: Any) -> dict[str, Any]:
    """A rule's table. Keys may hold cells, directions, lists and other tables; None is left out."""
    return {"type": type, **{k: written_value(v) for k, v in keys.items() if v is not None}}


@dataclass
class Draft:
    """A puzzle while it is being imported: its rules so far, and what cannot be read."""

    format_name: str
    keys: dict[str, Any] = field(default_factory=dict)
    """Top-level keys of a puzzle file: `size`, `digits`, `title`, `notes` and so on."""
    regions: Mapping[Cell, object] | None = None
    """A label for each cell that lies in a region. If None, `keys` decides."""
    givens: dict[Cell, int] = field(default_factory=dict)
    rules: list[dict[str, Any]] = field(default_factory=list)
    unread: list[Unread] = field(default_factory=list)
    solution: dict[Cell, int] = field(default_factory=dict)
    """The setter's solution, for those cells where the source stores one."""
    fog: Fog | None = None
    picture: Picture = field(default_factory=Picture)
    """What is only drawn."""
    comments: list[str] = field(default_factory=list)

    def add(self, type: str, **keys: Any) -> None:
        """Add a rule of this type, with these keys."""
        self.rules.append(table(type, **keys))

    def give(self, cell: Cell, digit: int) -> None:
        """A given. A clash with an earlier one leaves no solution; it overrides nothing."""
        if self.givens.setdefault(cell, digit) != digit:
            self.add("pencil-marks", cells=[cell], digits=[digit])

    def cannot_read(self, what: str, cells: Iterable[Cell] = (), label: str = "") -> None:
        """Notes a part that may be a rule. `what` says what it is, and is its name for `--as`."""
        self.unread.append(Unread(Look.parse(what), tuple(cells), label))

    def finish(self) -> Puzzle:
        """The puzzle. Its drawings, and any words that its rules do not account for, are unread."""
        bare = read_document(
            {**self.keys, "regions": "none"} if self.regions is not None else self.keys
        )
        board = bare.board
        for cell in (*self.givens, *(self.regions or ())):
            if cell not in board and cell not in board.extra_cells:
                raise PuzzleError(f"{cell} is off the {board}")
        givens = {
            c: (d,) for c, d in sorted(self.givens.items()) if c in board and d in bare.digits
        }
        others = [
            table("pencil-marks", cells=[cell], digits=[digit])
            for cell, digit in self.givens.items()
            if cell not in givens
        ]
        document = {**self.keys, "rules": self.rules + others}
        if self.regions is not None:
            regions = regions_from_labels(self.regions)
            document["regions"] = region_picture(board, regions) if regions else "none"
        puzzle = replace(
            read_document(document),
            givens=givens,
            imported_from=self.format_name,
            fog=self.fog,
            unread=(*self.unread, *self._drawn_clues(board)),
            stored_solution={cell: d for cell, d in self.solution.items() if cell in board},
        )
        return with_words_unread(puzzle, self.comments)

    def _drawn_clues(self, board: Board) -> list[Unread]:
        if self.picture == Picture():
            return []
        from gridproof.formats.drawings.clues import clues_in

        bare_cages = [
            tuple(map(Cell.parse, rule["cells"].split()))
            for rule in self.rules
            if rule["type"] == "killer" and "sum" not in rule and rule["cells"]
        ]
        return clues_in(self.picture, board, bare_cages, self.regions)
