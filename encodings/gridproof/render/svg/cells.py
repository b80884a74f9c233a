"""The grid and its regions, and what stands in the cells: digits, marks and values."""

import re
from math import ceil, sqrt
from textwrap import wrap

from gridproof.board import Cell, is_connected
from gridproof.puzzle.shapes import Badge, Dot, Pointer
from gridproof.render.faces import digit_width
from gridproof.render.legend import overlapping
from gridproof.render.svg.geometry import edges, grid_lines, outline
from gridproof.render.svg.markup import DIFFERENT, FAINT, INK, SOLVED, Text, hue, inked, path
from gridproof.render.svg.sheet import Layer, Sheet

_HOLE, _MAY_BE_MARKED = "#444", "#b0188b"


def draw_grid(sheet: Sheet) -> None:
    board, scene = sheet.board, sheet.scene
    for cell in (*board.cells, *board.extra_cells):
        for corner, _ in edges(board, cell):
            sheet.reach(corner)
    for number, region in enumerate(scene.regions):
        # Borders cannot show a region that is in pieces; and found ones are part of the answer.
        if scene.puzzle.region_size or not is_connected(board, region):
            sheet.add(Layer.TINTS, path([outline(board, region)], fill=hue(number)), opacity=0.1)
    if scene.regions and (bare := set(board.cells).difference(*scene.regions)):
        sheet.add(Layer.TINTS, path([outline(board, bare)], fill=INK), opacity=0.1)
        sheet.explain("■", "#ddd", "in no region")
    sheet.add(Layer.GRID, path(grid_lines(board)), stroke="#999")
    grids = [part.cells for part in board.parts if board.grids]
    borders = path(outline(board, cells) for cells in (board.cells, *scene.regions, *grids))
    sheet.add(Layer.GRID, borders, stroke=INK, stroke_width=3)
    for cell in board.extra_cells:
        sheet.add(Layer.GRID, path([outline(board, [cell], 2)]), stroke=INK)
        sheet.write(Text(sheet.centre(cell) + 39j, str(cell), 12, FAINT))
    for hole in scene.holes:
        for corner, _ in edges(board, hole):
            sheet.reach(corner)
        sheet.add(Layer.FILLS, path([outline(board, [hole])]), fill=_HOLE)
        sheet.explain("■", _HOLE, "hole")


def draw_houses(sheet: Sheet) -> None:
    """Extra houses, and the grids' own boxes where black borders cannot tell them apart."""
    puzzle, board = sheet.scene.puzzle, sheet.board
    groups = [(f"house {n}", [house]) for n, house in enumerate(puzzle.extra_houses, 1)]
    if len(board.grids) > 1 and ((tangled := overlapping(puzzle)) or not puzzle.regions):
        for number, part in enumerate(board.parts, 1):
            own = [box for box in tangled if set(box) <= set(part.cells)]
            groups.append((f"grid {number}", [part.cells, *own]))
    for number, (meaning, pieces) in enumerate(groups):
        rings = path(outline(board, cells, 4 + 2.5 * (number % 3)) for cells in pieces)
        colour = hue(-1 - number)
        sheet.add(
            Layer.TINTS, rings, stroke=colour, stroke_width=1.5, fill=colour, fill_opacity=0.08
        )
        sheet.explain("□", colour, meaning)


def draw_cells(sheet: Sheet) -> None:
    scene, board = sheet.scene, sheet.board
    solution = scene.solution
    # A dot or an arrow on a cell's lower edge takes the place under its digit.
    crossed = {frozenset(dot.cells) for _, dot in scene.shapes(Dot)}
    crossed |= {frozenset((p.source, p.target)) for _, p in scene.shapes(Pointer)}
    for cell in (*board.cells, *board.extra_cells):
        given = scene.puzzle.givens.get(cell, ())
        digits = solution.digits.get(cell, given) if solution else given
        if cell in scene.pencil:
            _draw_pencil(sheet, cell)
            continue
        is_given = digits == given
        words = "/".join(map(str, digits))
        is_crowded = {cell, cell.moved(1, 0)} in crossed and not board.is_hex
        has_worth = bool(solution) and _draw_worth(sheet, cell, is_crowded)
        at = sheet.centre(cell) - 3j * has_worth
        sheet.write(Text(at, words, 28, INK if is_given else SOLVED, is_bold=is_given).within(34))
        if scene.is_empty(cell):
            sheet.write(Text(at, "×", 18, FAINT))
            sheet.explain("×", FAINT, "empty")
    for mark, cells in solution.marks.items() if solution else ():
        if mark in scene.letters and not scene.is_filled(mark):
            tint = path([outline(board, cells)], fill=_colour(sheet, mark))
            sheet.add(Layer.TINTS, tint, opacity=0.2)
    if scene.different:
        rings = path(outline(board, [cell], 4) for cell in sorted(scene.different))
        sheet.add(
            Layer.TINTS, rings, stroke=DIFFERENT, stroke_width=4, fill="#fd0", fill_opacity=0.2
        )
        sheet.explain("□", DIFFERENT, "differs")


def _draw_pencil(sheet: Sheet, cell: Cell) -> None:
    """The possible digits, then the possible marks. A lone digit is written large."""
    scene = sheet.scene
    gap = " " * (digit_width(scene) > 1)
    given = scene.puzzle.givens.get(cell, ())
    lines: list[tuple[str, str]] = []
    for words, colour in zip(scene.pencil[cell], (INK if given else SOLVED, _MAY_BE_MARKED)):
        known, _, undecided = words.replace(" ", gap).partition("?")
        # Lines of like length, in a block that is about as high as it is wide.
        width = max(3, ceil(sqrt(2 * len(known + undecided))))
        lines += [(line, colour) for line in wrap(known, width)]
        lines += [(f"?{line}", FAINT) for line in wrap(undecided, width)]
    is_lone = re.fullmatch(r"-?\d+\?", scene.pencil[cell][0]) is not None
    is_badged = any(b.cell == cell and b.text not in "●■○" for _, b in scene.shapes(Badge))
    small = min(14, (31 if is_badged else 38) / max(len(lines), 1))
    sizes = [
        (28 if len(lines) == 1 else 22) if is_lone and not n else small for n in range(len(lines))
    ]
    at = sheet.centre(cell) + 1j * ((6 if is_badged else 2) * (not is_lone) - sum(sizes) / 2)
    for (words, colour), size in zip(lines, sizes):
        sheet.write(Text(at + 0.5j * size, words, size, colour, is_bold=bool(given)).within(40))
        at += 1j * size
    for mark, letter in scene.letters.items():
        sheet.explain(letter, _MAY_BE_MARKED, f"may be {mark}")


def _colour(sheet: Sheet, mark: str) -> str:
    if sheet.scene.is_filled(mark):
        return INK
    usual = hue(sorted(sheet.scene.letters).index(mark) + 1)
    return inked(sheet.scene.layer_colours.get(mark), usual)


def _draw_worth(sheet: Sheet, cell: Cell, is_crowded: bool) -> bool:
    """Write under the digit the letters of its marks, and its value if that is another number."""
    scene, at = sheet.scene, sheet.centre(cell)
    # Several fills may overlap, or look alike to some readers. A lone one needs no letter.
    marks = [
        m for m in scene.lettered_marks(cell) if scene.has_several_fills or not scene.is_filled(m)
    ]
    for mark in marks:
        sheet.explain(scene.letters[mark], _colour(sheet, mark), mark)
    letters, worth = "".join(scene.letters[mark] for mark in marks), ""
    if (value := scene.worth(cell)) is not None:
        worth = f"={value if value == int(value) else float(value)}"
        sheet.explain("=n", INK, "value")
    if is_crowded:
        sheet.write(Text(at - 22 + 16j, letters, 11, INK, "start", is_bold=True).within(16))
        sheet.write(Text(at + 24 + 16j, worth, 11, INK, "end", is_bold=True).within(21))
    else:
        sheet.write(Text(at + 16j, letters + worth, 11, is_bold=True).within(40))
    return bool(letters or worth)
