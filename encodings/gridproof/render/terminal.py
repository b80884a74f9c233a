"""Puzzles and solutions drawn for a terminal, readable with or without colour."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rich.text import Text

from gridproof.board import Cell
from gridproof.puzzle.puzzle import Puzzle
from gridproof.puzzle.shapes import Cage, Stroke
from gridproof.puzzle.solution import Solution
from gridproof.render import legend
from gridproof.render.canvas import Canvas, Point
from gridproof.render.fitting import fit, fit_anyhow
from gridproof.render.panel import Panel
from gridproof.render.prose import flow, printable
from gridproof.render.scene import Pencilled, Scene, pencil_scene, solved_scenes
from gridproof.render.traces import pick
from gridproof.render.unplaced import unplaced
from gridproof.rules.appearance import Part

__all__ = ["draw_candidates", "draw_pencilled", "draw_puzzle", "draw_solutions", "printable"]

_GAP = 2
_NARROWEST = 2


def draw_puzzle(puzzle: Puzzle, width: int) -> Text:
    """The puzzle with its clues, a key, and a list of whatever could not be drawn."""
    width = max(width, _NARROWEST)
    (panel,) = fit_anyhow([Scene(puzzle)], width)
    undrawn = [legend.describe_shape(*drawn) for drawn in panel.legend.undrawn]
    shapeless = map(legend.describe_part, panel.scene.shapeless)
    lines = [
        *panel.canvas.lines(width),
        *_key([panel], width),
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
    possible, undecided = Pencilled(digits, marks), Pencilled(unknown or {}, unknown_marks or {})
    scene = pencil_scene(replace(puzzle, rules=()), possible, undecided)
    return draw_pencilled(scene, width)


def draw_pencilled(scene: Scene, width: int) -> Text:
    width = max(width, _NARROWEST)
    (panel,) = fit_anyhow([scene], width)
    key = [f"{letter} may be {mark}" for mark, letter in scene.letters.items()]
    lines = [
        *panel.canvas.lines(width),
        *_key([panel], width),
        *legend.listing("Marks", key, width),
    ]
    return Text("\n").join(lines + legend.listing("No room", panel.legend.crowded_out, width))


def draw_solutions(
    puzzle: Puzzle, solutions: Sequence[Solution], width: int, trace: str | None = None
) -> Text:
    """One solution, or two with their differences starred: side by side if they fit.

    `trace` names a clue whose path or ray is drawn too.
    """
    if not solutions:
        return Text()
    width = max(width, _NARROWEST)
    scenes = solved_scenes(puzzle, solutions, pick(puzzle, trace))
    pair = fit(scenes, (width - _GAP) // 2) if len(scenes) == 2 else None
    panels = fit_anyhow(scenes, width)
    has_room = pair and not any(panel.legend.crowded_out for panel in pair)
    if pair and has_room and len(_lost_cages(pair[0])) <= len(_lost_cages(panels[0])):
        panels, lines = pair, _side_by_side(pair, width)
    else:
        lines = _stacked(panels, width)
    lines += _key(panels, width)
    for heading in dict.fromkeys(heading for panel in panels for heading in panel.legend.notes):
        lines += _notes(heading, [panel.legend.notes.get(heading, []) for panel in panels], width)
    lines += _notes("Traced", [[*map(_in_order, s.traces if trace else ())] for s in scenes], width)
    lines += _notes("Found", [[*unplaced(puzzle, solution)] for solution in solutions], width)
    lines += _notes("No room", [panel.legend.crowded_out for panel in panels], width)
    # A rule with several shapes is counted once.
    undrawn = {
        id(source.rule if isinstance(source, Part) else source): source
        for panel in panels
        for source, shape in panel.legend.undrawn
        if not isinstance(shape, Cage)
    }
    missing = [*_lost_cages(panels[0]), *legend.tally(undrawn.values())]
    return Text("\n").join(lines + legend.listing("Not drawn", missing, width))


def _key(panels: Sequence[Panel], width: int) -> list[Text]:
    scene = panels[0].scene
    return [
        *legend.key([panel.legend for panel in panels], width),
        *flow(map(Text, legend.tag_meanings(scene)), width, gap=" "),
        *legend.colour_notes(scene, width),
    ]


def _lost_cages(panel: Panel) -> list[str]:
    undrawn = panel.legend.undrawn
    return [legend.describe_shape(*drawn) for drawn in undrawn if isinstance(drawn.shape, Cage)]


def _in_order(trace: tuple[Part, Stroke]) -> str:
    """Where a path crosses itself, the picture does not say which way it went."""
    return " → ".join(map(str, trace[1].cells))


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
