"""Why a shading gives what it does: a 2x2 square, a checkerboard, a piece cut off."""

from collections.abc import Sequence

from gridproof.board import Cell
from gridproof.explaining.knowledge import Claim
from gridproof.explaining.wording.cut_off import parted
from gridproof.explaining.wording.otherwise import Fault, otherwise
from gridproof.explaining.wording.view import View, Why
from gridproof.explaining.words import listed
from gridproof.rules.areas.shading import Shading


def of_a_shading(
    view: View, rule: Shading, cells: Sequence[Cell], claims: Sequence[Claim]
) -> Why | None:
    """A reason is only given if the opposite of each claim runs into it."""
    if len(cells) == 1:
        return Why(f"{cells[0]} has {'one' if rule.full else 'at most one'} colour", False)
    board = view.known.puzzle.board
    is_square = len(cells) == 4 and any(set(cells) == set(each) for each in board.squares)
    find = (
        _in_a_square if is_square else _round_the_rim if set(cells) <= set(board.rim) else _cut_off
    )
    if why := otherwise(view, claims, lambda case: find(case, rule, sorted(cells))):
        return why
    if find is _cut_off and (colours := _connected(rule)):
        pieces = listed(f"the {colour} cells" for colour in colours)
        return Why(f"{pieces} must {'each be' if colours[1:] else 'be'} one piece", False)
    return None


def _has(view: View, rule: Shading, colour: str, cell: Cell) -> bool | None:
    if colour in rule.marks:
        return view.marked(colour, cell)
    flags = [view.marked(mark, cell) for mark in rule.marks]
    return False if True in flags else None if None in flags else True


def _connected(rule: Shading) -> list[str]:
    return [*rule.marks * rule.connected, *["unshaded"] * (rule.unshaded == "connected")]


def _in_a_square(view: View, rule: Shading, cells: Sequence[Cell]) -> Fault | None:
    barred = [*rule.marks * (rule.no_2x2 in ("shaded", "both"))]
    barred += ["unshaded"] * (rule.no_2x2 in ("unshaded", "both"))
    square = f"the 2x2 square from {cells[0]} to {cells[-1]}"
    for colour in barred:
        if all(_has(view, rule, colour, cell) for cell in cells):
            return Fault(f"{square} would be all {colour}")
    flags = [view.marked(rule.marks[0], cell) for cell in cells]
    if flags in ([True, False, False, True], [False, True, True, False]):
        return Fault(f"{square} would be a checkerboard, which cuts one colour in two")
    return None


def _round_the_rim(view: View, rule: Shading, cells: Sequence[Cell]) -> Fault | None:
    board = view.known.puzzle.board
    is_a_strip = 1 in (board.height, board.width)
    if board.is_hex or board.holes or is_a_strip or len(_connected(rule)) != 2 or rule.colours:
        return _cut_off(view, rule, cells)
    rim = board.round_the_rim
    sure = [(cell, flag) for cell in rim if (flag := view.marked(rule.name_, cell)) is not None]
    if sum(flag != sure[k - 1][1] for k, (_, flag) in enumerate(sure)) > 2:
        return Fault("the colour would change four times round the rim, which cuts one in two")
    return None


def _cut_off(view: View, rule: Shading, cells: Sequence[Cell]) -> Fault | None:
    board = view.known.puzzle.board
    for colour in _connected(rule):
        if apart := parted({c: _has(view, rule, colour, c) for c in board.cells}, board.edges):
            where = f", with no way from {apart[0]} to {apart[1]}"
            return Fault(f"some {colour} cells would be cut off", where)
    if rule.unshaded == "reach-rim":
        flags: dict[object, bool | None] = {c: _has(view, rule, "unshaded", c) for c in board.cells}
        exits = [(cell, "rim") for cell in board.rim]
        if parted(flags | {"rim": True}, [*board.edges, *exits]):
            return Fault("an unshaded piece would be cut off from the rim")
    return None
