"""The format's constraints as native rules, with the meaning that SudokuSolver gives them."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable

from gridproof.board import Board, Cell
from gridproof.catalogue.counterparts import counterparts_in
from gridproof.errors import quoted
from gridproof.formats.fpuzzles.depictions import Depictions
from gridproof.formats.fpuzzles.entry import JsonEntry, Line, Unclear
from gridproof.formats.fpuzzles.names import DIAGONALS, DIRECTIONS, entropy_groups
from gridproof.formats.imports.draft import Draft, table
from gridproof.puzzle.profile import FPuzzles, profile_of

_INKS = ("outlineC", "fontC")


def _is_emptied(entry: JsonEntry) -> bool:
    """Whether it is a number left behind by a clue that lost its cells. Nothing of it is drawn."""
    has_no_place = entry.keys.get("cells") == [] and not entry.has("cell")
    return has_no_place and bool(re.fullmatch("[0-9 ]*", entry.label()))


class Constraints:
    """Reads a file's constraints into a draft, and tells `depictions` of each."""

    def __init__(
        self, top: JsonEntry, board: Board, digits: range, draft: Draft, depictions: Depictions
    ) -> None:
        self._top, self._board, self._draft, self._depictions = top, board, draft, depictions
        self._size, self._digits = len(digits), digits
        self._regions = draft.regions or {}
        self._region_sizes = Counter(self._regions.values())
        self._all_xv_given = "xv" in top.items("negative")
        self._edges = set(board.edges)
        self._extremes: dict[str, set[Cell]] = defaultdict(set)
        self._ratios: set[int] = set()
        self._unclear_pairs: dict[str, list[Line]] = defaultdict(list)
        self._declared = counterparts_in(FPuzzles)

    @property
    def keys(self) -> tuple[str, ...]:
        """The top-level keys that it reads."""
        return (*self._declared, *_IRREGULAR, *DIAGONALS, "negative", "nonconsecutive")

    def _laid_out(self, layout: str) -> list[str]:
        return [key for key, match in self._declared.items() if match.layout == layout]

    def _add(self, key: str, **keys: object) -> None:
        """Add the rule that has declared this constraint."""
        match = self._declared[key]
        self._draft.add(match.kind.type, **keys, **match.theirs.keys)

    def read(self) -> None:
        """Add the rules to the draft, and what has no certain meaning to its unread parts."""
        regular = {
            key: reader
            for layout, reader in _BY_LAYOUT.items()
            for key in self._laid_out(layout)
            if key not in _IRREGULAR
        }
        for key, (reader, fields) in (regular | _IRREGULAR).items():
            for entry in self._top.entries(key):
                self._read_entry(key, entry, reader, fields)
        for key, cells in self._extremes.items():
            self._add(key, cells=sorted(cells))
        self._read_flags()
        self._read_negatives()

    def read_digital_root(self, cage: JsonEntry) -> bool:
        """Whether this drawn cage is a killer cage labelled with its digital root, as in DR7."""
        match, cells = re.fullmatch("DR([1-9])", cage.text()), cage.cells()
        if not (match and 0 < len(cells) <= self._size and all(c in self._board for c in cells)):
            return False
        sums = range(int(match[1]), len(cells) * self._digits[-1] + 1, 9)
        self._draft.add("killer", cells=cells)
        self._draft.add("any-of", rules=[table("sum", cells=cells, sum=total) for total in sums])
        return True

    def _read_entry(self, key: str, entry: JsonEntry, reader: "Reader", fields: str) -> None:
        cells = entry.every_cell()
        try:
            if others := entry.other_keys(*fields.split(), *_INKS):
                raise Unclear(f"with the unknown key {quoted(others[0])}")
            is_beside = reader is Constraints._outside
            is_outside = is_beside or key == "littlekillersum"
            if not is_outside and not all(cell in self._board for cell in cells):
                raise Unclear("off the grid")
            needs_usual_digits = is_beside or key.endswith(("indexer", "entropicline"))
            if needs_usual_digits and self._digits != range(1, self._board.side + 1):
                raise Unclear(f"with digits other than 1 to {self._board.side}")
            if cells:
                reader(self, key, entry)
            elif (entry.has("value") or entry.has("values")) and not _is_emptied(entry):
                raise Unclear("without cells")
        except Unclear as doubt:
            label = "" if str(doubt).startswith("marked") else entry.label()
            self._draft.cannot_read(f"{key} {doubt}", cells, label)
            if tuple(sorted(cells)) in self._edges:
                self._unclear_pairs[key].append(cells)
        else:
            self._depictions.note(key, entry)

    def _read_flags(self) -> None:
        for key in self._laid_out("board"):
            if not self._top.flag(key):
                continue
            if key == "disjointgroups" and not self._has_full_regions(self._board.cells):
                self._draft.cannot_read("disjoint groups without a full set of regions")
            else:
                self._add(key)
        for key, slope in DIAGONALS.items():
            if self._top.flag(key) and self._board.holes:
                self._draft.cannot_read(f"{slope} diagonal of a board with holes")
            elif self._top.flag(key):
                self._draft.add("diagonal", slope=slope)
                rows = self._board.rows
                self._depictions.note_diagonal(
                    tuple(row[k if slope == "falling" else -1 - k] for k, row in enumerate(rows))
                )

    def _read_negatives(self) -> None:
        negatives = self._top.items("negative")
        for name in negatives:
            if name not in ("ratio", "xv", "foglight"):
                self._draft.cannot_read(f"negative constraint {quoted(name)}")
        differences = [1] if self._top.flag("nonconsecutive") else []
        ratios = sorted(self._ratios or [2]) if "ratio" in negatives else []
        if ratios or (differences and (self._top.has("difference") or self._top.has("ratio"))):
            exempt = self._unclear_pairs["difference"] + self._unclear_pairs["ratio"]
            self._draft.add(
                "negative-kropki", differences=differences, ratios=ratios, exempt=exempt
            )
        elif differences:
            self._draft.add("non-consecutive")
        if self._all_xv_given:
            self._draft.add("negative-xv", exempt=self._unclear_pairs["xv"])

    def _has_full_regions(self, cells: Line) -> bool:
        return all(self._region_sizes[self._regions.get(c)] == self._size for c in cells)

    def _line(self, key: str, entry: JsonEntry) -> None:
        match, keys = self._declared[key], self._line_keys(key, entry)
        for line in entry.lines() if key == "regionsumline" else ():
            if not all(cell in self._regions for cell in line):
                raise Unclear("through a cell in no region")
            if len(line) > 1 and line[0] == line[-1]:
                raise Unclear("that closes on itself")
        for line in entry.lines():
            if profile_of(match.kind).is_set:
                line = tuple(dict.fromkeys(line))  # A loop or a branch passes a cell again.
            if len(line) >= match.theirs.fewest_cells:
                self._add(key, cells=line, **keys)

    def _line_keys(self, key: str, entry: JsonEntry) -> dict[str, object]:
        value = entry.number()
        if key.endswith("whispers"):
            german = (self._size + 1) // 2
            usual = german - 1 if key == "dutchwhispers" else german
            return {"difference": usual if value is None else value}
        if value is not None:
            raise Unclear(f"marked {value}")
        if key == "lockout" and self._size != 9:
            raise Unclear("on a board that is not 9x9")
        return {"groups": entropy_groups(self._size)} if key == "entropicline" else {}

    def _arrow(self, key: str, entry: JsonEntry) -> None:
        bulb, shafts = entry.cells(), [line for line in entry.lines() if len(line) > 1]
        if not shafts or any(shaft[0] not in bulb for shaft in shafts):
            raise Unclear("without a shaft that starts in its bulb")
        if len(bulb) > 1 and (
            len(bulb) > 6 or self._digits[-1] > 9 or list(bulb) != sorted(set(bulb))
        ):
            raise Unclear("whose pill is not plainly a number")
        for shaft in shafts:
            if len(bulb) == 1:
                self._draft.add("arrow", circle=bulb[0], cells=shaft[1:])
            else:
                self._draft.add("pill-arrow", pill=bulb, cells=shaft[1:])

    def _cage(self, key: str, entry: JsonEntry) -> None:
        self._draft.add("killer", cells=entry.cells(), sum=_total(entry))

    def _outside(self, key: str, entry: JsonEntry) -> None:
        at, number = entry.cell(), entry.number()
        if at not in self._board.sides:
            raise Unclear("that faces no row or column")
        if number is not None:
            self._add(key, at=at, **{self._declared[key].number_key: number})

    def _little_killer(self, key: str, entry: JsonEntry) -> None:
        at, direction = entry.cell(), DIRECTIONS.get(entry.text("direction"))
        seen = direction and self._board.is_outside(at) and self._board.sightline(at, direction)
        if not seen or (entry.cells() and set(entry.cells()) != set(seen)):
            raise Unclear("that does not point along its diagonal")
        if total := _total(entry):
            self._draft.add("little-killer", at=at, direction=direction, sum=total)

    def _dot(self, key: str, entry: JsonEntry) -> None:
        cells = entry.cells()
        if tuple(sorted(cells)) not in self._edges:
            raise Unclear("that is not on an edge")
        if key != "xv":
            dot = "black" if key == "ratio" else "white"
            self._draft.add("kropki", cells=cells, dot=dot, by=(by := entry.number()))
            if key == "ratio":
                self._ratios.add(2 if by is None else by)
        elif total := {"X": 10, "V": 5}.get(entry.text().upper()):
            self._draft.add("sum", cells=cells, sum=total)
        elif entry.text() or self._all_xv_given:
            raise Unclear(f"marked {quoted(entry.text())}")

    def _quadruple(self, key: str, entry: JsonEntry) -> None:
        if numbers := entry.numbers("values"):
            self._draft.add("quadruple", cells=entry.cells(), contains=numbers)

    def _clone(self, key: str, entry: JsonEntry) -> None:
        groups = [entry.cells(), entry.cells("cloneCells")]
        if len(groups[0]) != len(groups[1]):
            raise Unclear("whose copy has another size")
        self._draft.add("clone", groups=groups)

    def _parity(self, key: str, entry: JsonEntry) -> None:
        self._add(key, cells=[entry.cell()])

    def _extreme(self, key: str, entry: JsonEntry) -> None:
        self._extremes[key].add(entry.cell())

    def _cells(self, key: str, entry: JsonEntry) -> None:
        if key == "boxindexer" and not self._has_full_regions(entry.cells()):
            raise Unclear("outside a full region")
        self._add(key, cells=entry.cells())


def _total(entry: JsonEntry) -> int | None:
    if entry.number() == 0:
        raise Unclear("marked 0")  # A sum to SudokuPad, and no sum to SudokuSolver.
    return entry.number()


Reader = Callable[[Constraints, str, JsonEntry], None]
_BY_LAYOUT: dict[str, tuple[Reader, str]] = {
    "line": (Constraints._line, "lines value"),
    "outside": (Constraints._outside, "cell value"),
    "cells": (Constraints._cells, "cells"),
}
"""For the constraints that rules declare: the reader, and the keys that an entry may have."""
_IRREGULAR: dict[str, tuple[Reader, str]] = {
    **dict.fromkeys(("difference", "ratio", "xv"), (Constraints._dot, "cells value")),
    **dict.fromkeys(("odd", "even"), (Constraints._parity, "cell")),
    **dict.fromkeys(("minimum", "maximum"), (Constraints._extreme, "cell")),
    "killercage": (Constraints._cage, "cells value"),
    "extraregion": (Constraints._cage, "cells"),
    "arrow": (Constraints._arrow, "cells lines"),
    "littlekillersum": (Constraints._little_killer, "cell cells direction value"),
    "quadruple": (Constraints._quadruple, "cells values"),
    "clone": (Constraints._clone, "cells cloneCells"),
}
"""The same for those that take more to read than a rule's profile can say."""
