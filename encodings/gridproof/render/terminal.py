"""Puzzles and solutions drawn for a terminal, readable with or without colour."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rich.text import Text

from gridproof.board import Cell
from gridproof.puzzle.puzzle import Puzzle
from gridproof.puzzle.solution import Solution
from gridproof.render import legend
from gridproof.render.canvas import Canvas, Point
from gridproof.render.fitting import fit, fit_anyhow
from gridproof.render.panel import Panel
from gridproof.render.prose import printable
from gridproof.render.scene import Scene, mark_letters, solved_scenes
from gridproof.render.unplaced import unplaced

__all__ = ["draw_candidates", "draw_puzzle", "draw_solutions", "printable"]

_GAP = 2
_NARROWEST = 2


def draw_puzzle(puzzle: Puzzle, width: int) -> Text:
    """The puzzle with its clues, a key, and a list of whatever could not be drawn."""
    width = max(width, _NARROWEST)
    (panel,) = fit_anyhow([Scene(puzzle)], width)
    undrawn = [legend.describe_shape(*drawn) for drawn in panel.legend.undrawn]
    shapeless = [legend.describe_rule(rule) for rule in puzzle.rules if not [*rule.draw(puzzle)]]
    lines = [
        *panel.canvas.lines(width),
        *legend.key([panel.legend], width),
        *(line for note in panel.legend.notes.items() for line in legend.listing(*note, width)),
        *legend.region_notes(puzzle, width),
        *legend.listing("Not drawn", panel.legend.crowded_out + undrawn, width),
        *legend.listing("Also", shapeless, width),
    ]
    return Text("\n").join(lines)


def draw_candidates(
    puzzle: Puzzle,
    digits: Mapping[Cell, Sequence[int]],
    marks: Mapping[str, Sequence[Cell]],
    width: int,
    unknown: Mapping[Cell, Sequence[int]] | None = None,
    unknown_marks: Mapping[str, Sequence[Cell]] | None = None,
) -> Text:
    """Pencil marks: the digits that each cell may hold, and under them its possible marks.

    Those that are not yet known follow a question mark.
    """
    letters = mark_letters(sorted(marks))
    kinds = ((digits, marks), (unknown or {}, unknown_marks or {}))
    pencil = {
        cell: (
            "?".join(" ".join(map(str, held.get(cell, ()))) for held, _ in kinds),
            "?".join("".join(letters[m] for m in at if cell in at[m]) for _, at in kinds),
        )
        for cell in digits
    }
    width = max(width, _NARROWEST)
    (panel,) = fit_anyhow([Scene(replace(puzzle, rules=()), pencil=pencil)], width)
    key = [f"{letter} may be {mark}" for mark, letter in letters.items()]
    lines = [*panel.canvas.lines(width), *legend.listing("Marks", key, width)]
    return Text("\n").join(lines + legend.listing("No room", panel.legend.crowded_out, width))


def draw_solutions(puzzle: Puzzle, solutions: Sequence[Solution], width: int) -> Text:
    """One solution, or two with their differences starred: side by side if they fit."""
    if not solutions:
        return Text()
    width = max(width, _NARROWEST)
    scenes = solved_scenes(puzzle, solutions)
    pair = fit(scenes, (width - _GAP) // 2) if len(scenes) == 2 else None
    if pair and not any(panel.legend.crowded_out for panel in pair):
        panels, lines = pair, _side_by_side(pair, width)
    else:
        panels = fit_anyhow(scenes, width)
        lines = _stacked(panels, width)
    lines += legend.key([panel.legend for panel in panels], width)
    for heading in dict.fromkeys(heading for panel in panels for heading in panel.legend.notes):
        lines += _notes(heading, [panel.legend.notes.get(heading, []) for panel in panels], width)
    lines += _notes("Found", [[*unplaced(puzzle, solution)] for solution in solutions], width)
    lines += _notes("No room", [panel.legend.crowded_out for panel in panels], width)
    # A rule with several shapes is counted once.
    undrawn = {id(rule): rule for panel in panels for rule, _ in panel.legend.undrawn}
    lines += legend.listing("Not drawn", legend.tally(undrawn.values()), width)
    return Text("\n").join(lines)


def _side_by_side(panels: Sequence[Panel], width: int) -> list[Text]:
    left, right = (panel.canvas for panel in panels)
    gap = min(2 * _GAP, width - len(left.columns) - len(right.columns))
    top = min(left.rows.start, right.rows.start) - 1
    sheet = Canvas()
    for number, shift in enumerate((0, left.columns.stop + gap - right.columns.start), 1):
        canvas = panels[number - 1].canvas
        sheet.paste(canvas, shift)
        sheet.write(Point(top, canvas.columns.start + shift), _heading(number, canvas), "bold")
    return sheet.lines(width)


def _stacked(panels: Sequence[Panel], width: int) -> list[Text]:
    if len(panels) == 1:
        return panels[0].canvas.lines(width)
    lines = []
    for number, panel in enumerate(panels, 1):
        canvas = panel.canvas
        corner = Point(canvas.rows.start - 1, canvas.columns.start)
        canvas.write(corner, _heading(number, canvas), "bold")
        lines += canvas.lines(width)
    return lines


def _heading(number: int, canvas: Canvas) -> str:
    heading = f"Solution {number}"
    return heading if len(heading) <= len(canvas.columns) else str(number)


def _notes(heading: str, lists: Sequence[list[str]], width: int) -> list[Text]:
    """A list for each solution, or one for all if they agree."""
    if all(entries == lists[0] for entries in lists):
        return legend.listing(heading, lists[0], width)
    return [
        line
        for number, entries in enumerate(lists, 1)
        for line in legend.listing(f"{heading} in {number}", entries, width)
    ]
