"""Small signs on the grid lines and round the board: dots, labels and prey arrows."""

from gridproof.board import Cell
from gridproof.puzzle.shapes import Dot, Label
from gridproof.render import styles
from gridproof.render.canvas import Canvas, centred, is_narrow
from gridproof.render.layout import Layout

_ARROWS = ("↖↑↗", "← →", "↙↓↘")
_LONGEST_LABEL = 9


def arrow(down: int, right: int, arrows: tuple[str, str, str] = _ARROWS) -> str:
    return arrows[1 + (down > 0) - (down < 0)][1 + (right > 0) - (right < 0)]


def draw_dot(canvas: Canvas, layout: Layout, dot: Dot) -> str | None:
    """Draw the dot if it fits, and give its symbol for the key."""
    middle = layout.between(dot.cells)
    if middle is None:
        return None
    if dot.fill == "black":
        spellings = [f"●{dot.text}"]
    elif dot.fill == "white" and dot.text:
        spellings = [f"({dot.text})", dot.text]
    elif dot.fill == "diamond":
        spellings = [f"<{dot.text}>", dot.text] if dot.text else ["◇"]
    else:
        spellings = [dot.text or "○"]
    # Beside the digits there is only the cells' margin; on a grid line, a cell's width.
    is_beside = len({cell.row for cell in dot.cells}) == 1
    room = max(layout.cell_width - 2, 1) if is_beside else layout.cell_width
    for text in spellings:
        start = centred(middle, text)
        if len(text) <= room and is_narrow(text) and canvas.has_room(start, text):
            canvas.write(start, text, styles.CLUE)
            is_numeric = any(character.isdigit() for character in text)
            return text.replace(dot.text, "n") if is_numeric else text
    return None


def draw_label(canvas: Canvas, layout: Layout, label: Label, style: str = styles.CLUE) -> bool:
    """Draw the label against the frame, or as much further out as other labels make it."""
    board, at = layout.board, label.at
    if not board.is_outside(at) or len(label.text) > _LONGEST_LABEL or not is_narrow(label.text):
        return False
    pointer = arrow(*label.direction.value) if label.direction else ""
    text = pointer + label.text if at.column > board.width else label.text + pointer
    down, right = board.inward(at).value
    start = centred(layout.centre(at), text)
    if right:
        edge = layout.corner(at).x
        start = start._replace(x=edge + layout.cell_width - len(text) if right > 0 else edge)
    while not canvas.is_free(start.moved(0, -1), len(text) + 2):
        start = start.moved(-down, 0 if down else -right)
    canvas.write(start, text, style)
    return True


def draw_bite(canvas: Canvas, layout: Layout, hunter: Cell, victim: Cell) -> bool:
    middle = layout.between((hunter, victim))
    if middle is None or not canvas.is_free(middle):
        return False
    start, end = layout.centre(hunter), layout.centre(victim)
    canvas.write(middle, arrow(end.y - start.y, end.x - start.x), styles.PREY)
    return True
