"""The grid and its regions, and what stands in the cells: digits, marks and values."""

from gridproof.board import Cell, is_connected
from gridproof.puzzle.shapes import Dot
from gridproof.render.svg.geometry import edges, grid_lines, outline
from gridproof.render.svg.markup import DIFFERENT, FAINT, INK, SOLVED, Text, hue, path
from gridproof.render.svg.sheet import Layer, Sheet


def draw_grid(sheet: Sheet) -> None:
    board, scene = sheet.board, sheet.scene
    for cell in (*board.cells, *board.extra_cells):
        for corner, _ in edges(board, cell):
            sheet.reach(corner)
    for number, region in enumerate(scene.regions):
        # Borders cannot show a region that is in pieces; and found ones are part of the answer.
        if scene.puzzle.region_size or not is_connected(board, region):
            sheet.add(Layer.TINTS, path([outline(board, region)], fill=hue(number)), opacity=0.1)
    if scene.regions and (bare := [c for c in board.cells if c not in scene.region_of]):
        sheet.add(Layer.TINTS, path([outline(board, bare)], fill=INK), opacity=0.1)
        sheet.explain("■", "#ddd", "in no region")
    sheet.add(Layer.GRID, path(grid_lines(board)), stroke="#999")
    borders = path(outline(board, cells) for cells in (board.cells, *scene.regions))
    sheet.add(Layer.GRID, borders, stroke=INK, stroke_width=3)
    for cell in board.extra_cells:
        sheet.add(Layer.GRID, path([outline(board, [cell], 2)]), stroke=INK)
        sheet.write(Text(sheet.centre(cell) + 39j, str(cell), 12, FAINT))


def draw_cells(sheet: Sheet) -> None:
    scene, board = sheet.scene, sheet.board
    solution = scene.solution
    # A dot or an arrow on a cell's lower edge takes the place under its digit.
    crossed = {*map(frozenset, [*scene.prey.items(), *(d.cells for _, d in scene.shapes(Dot))])}
    for cell in (*board.cells, *board.extra_cells):
        given = scene.puzzle.givens.get(cell, ())
        digits = solution.digits.get(cell, given) if solution else given
        is_given = digits == given
        words = "/".join(map(str, digits))
        is_crowded = {cell, cell.moved(1, 0)} in crossed and not board.is_hex
        has_worth = bool(solution) and _draw_worth(sheet, cell, is_crowded)
        at = sheet.centre(cell) - 3j * has_worth
        sheet.write(Text(at, words, 28, INK if is_given else SOLVED, is_bold=is_given).within(34))
    for mark, cells in solution.marks.items() if solution else ():
        colour = _colour(sheet, mark)
        sheet.add(Layer.TINTS, path([outline(board, cells)], fill=colour), opacity=0.2)
    if scene.different:
        rings = path(outline(board, [cell], 4) for cell in sorted(scene.different))
        sheet.add(
            Layer.TINTS, rings, stroke=DIFFERENT, stroke_width=4, fill="#fd0", fill_opacity=0.2
        )
        sheet.explain("□", DIFFERENT, "differs")


def _colour(sheet: Sheet, mark: str) -> str:
    return hue(sorted(sheet.scene.letters).index(mark) + 1)


def _draw_worth(sheet: Sheet, cell: Cell, is_crowded: bool) -> bool:
    """Write under the digit the letters of its marks, and its value if that is another number."""
    scene, at = sheet.scene, sheet.centre(cell)
    assert scene.solution
    marks = scene.lettered_marks(cell)
    for mark in marks:
        sheet.explain(scene.letters[mark], _colour(sheet, mark), mark)
    letters, worth = "".join(scene.letters[mark] for mark in marks), ""
    value = scene.solution.values.get(cell)
    if value is not None and (value,) != scene.solution.digits.get(cell):
        worth = f"={value if value == int(value) else float(value)}"
        sheet.explain("=n", INK, "value")
    if is_crowded:
        sheet.write(Text(at - 22 + 16j, letters, 11, INK, "start", is_bold=True).within(16))
        sheet.write(Text(at + 24 + 16j, worth, 11, INK, "end", is_bold=True).within(21))
    else:
        sheet.write(Text(at + 16j, letters + worth, 11, is_bold=True).within(40))
    return bool(letters or worth)
