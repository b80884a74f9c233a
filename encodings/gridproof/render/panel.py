"""One grid, drawn at one size."""

from collections.abc import Mapping
from itertools import cycle, product

from gridproof.board import Cell
from gridproof.puzzle.shapes import Cage, Dot, Fill, Label, Pointer, Stroke, Wall
from gridproof.render import styles
from gridproof.render.cages import draw_cage
from gridproof.render.canvas import Canvas
from gridproof.render.faces import Face
from gridproof.render.layout import Layout
from gridproof.render.legend import Legend
from gridproof.render.scene import Drawn, Scene, Source, name
from gridproof.render.signs import draw_dot, draw_label, draw_pointer, draw_wall
from gridproof.render.strokes import Pen, sample
from gridproof.render.tracks import draw_tracks

_PATTERNS = "░▓▒:≡∷=^¦"


class Panel:
    """A scene on a canvas. What does not fit goes to the legend instead."""

    def __init__(self, scene: Scene, layout: Layout, legend: Legend) -> None:
        self.scene, self.layout, self.legend = scene, layout, legend
        self.canvas = Canvas()

    def draw(self, faces: Mapping[Cell, Face], side_labels: bool) -> None:
        scene, layout = self.scene, self.layout
        strokes, cages = scene.shapes(Stroke), scene.shapes(Cage)
        # Round a solution's digits, lines need roomy cells.
        has_lines = bool(layout.digit_line or (strokes and not scene.solution))
        layout.draw_grid(self.canvas, scene.enclosures, ruled=not (has_lines or scene.has_tracks))
        for cell, face in faces.items():
            for line, indent, text, style in face.words:
                start = layout.corner(cell).moved(layout.digit_line + line, indent)
                self.canvas.write(start, text, style)
        self._draw_fills()
        self._draw_labels(side_labels)
        self._draw_dots()
        self._draw_pointers()
        self._draw_walls()
        self._draw_cages(cages)
        if has_lines:
            self._draw_strokes(strokes)
        else:
            self.legend.undrawn += [Drawn(*stroke) for stroke in strokes]
        draw_tracks(self.canvas, layout, scene, self.legend)

    def _draw_fills(self) -> None:
        """Where several share a cell, their patterns take turns."""
        scene, layout = self.scene, self.layout
        inks = {hole: [("╳", styles.FAINT)] for hole in scene.holes}
        if inks:
            self.legend.explain("╳╳", styles.FAINT, "hole")
        for source, fill in scene.shapes(Fill):
            pattern = _PATTERNS[scene.look(source, fill) % len(_PATTERNS)]
            style = styles.STROKES[scene.colour(source, fill)]
            self.legend.explain(pattern * 2, style, name(source))
            for cell in filter(layout.board.__contains__, fill.cells):
                inks.setdefault(cell, []).append((pattern, style))
        for cell, each in inks.items():
            steps = product(range(layout.heights[cell.row - 1]), range(layout.cell_width))
            points = (layout.corner(cell).moved(*step) for step in steps)
            for point, ink in zip(filter(self.canvas.is_free, points), cycle(each)):
                self.canvas.paint(point, *ink)

    def _draw_labels(self, side_labels: bool) -> None:
        labels = self.scene.shapes(Label)
        kinds: dict[tuple[str, str], list[str]] = {}
        for rule, label in labels:
            is_allowed = side_labels or 1 <= label.at.column <= self.layout.board.width
            if is_allowed and draw_label(self.canvas, self.layout, label):
                style = styles.inked(label.colour, styles.FAINT)
                kinds.setdefault((name(rule), style), []).append(str(label.at))
            else:
                self.legend.undrawn.append(Drawn(rule, label))
        for (kind, style), places in kinds.items():
            meaning = " ".join([kind, *places]) if len(kinds) > 1 else kind
            self.legend.explain("outside:", style, meaning)

    def _draw_dots(self) -> None:
        for rule, dot in self.scene.shapes(Dot):
            if symbol := draw_dot(self.canvas, self.layout, dot):
                self.legend.explain(symbol, styles.inked(dot.colour, styles.CLUE), name(rule))
            else:
                self.legend.undrawn.append(Drawn(rule, dot))

    def _draw_pointers(self) -> None:
        for _, pointer in self.scene.shapes(Pointer):
            self.legend.note(pointer.heading, f"{pointer.source}→{pointer.target}")
            if draw_pointer(self.canvas, self.layout, pointer):
                style = styles.inked(pointer.colour, styles.POINTER)
                self.legend.explain("→", style, pointer.meaning)

    def _draw_walls(self) -> None:
        for source, wall in self.scene.shapes(Wall):
            if symbol := draw_wall(self.canvas, self.layout, wall):
                kind = "door" if wall.is_door else "wall"
                style = styles.inked(wall.colour, styles.WALL)
                self.legend.explain(symbol, style, f"{kind} of {source.name}")
            else:
                self.legend.undrawn.append(Drawn(source, wall))

    def _draw_cages(self, cages: list[tuple[Source, Cage]]) -> None:
        caged: set[Cell] = set()
        for rule, cage in cages:
            if draw_cage(self.canvas, self.layout, cage, caged):
                self.legend.explain("╭╌╮", styles.inked(cage.colour, styles.CAGE), name(rule))
            else:
                self.legend.undrawn.append(Drawn(rule, cage))

    def _draw_strokes(self, strokes: list[tuple[Source, Stroke]]) -> None:
        pen = Pen(self.canvas, self.layout)
        kinds: dict[str, set[str]] = {}
        for rule, stroke in strokes:
            kinds.setdefault(sample(stroke), set()).add(name(rule))
        for rule, stroke in strokes:
            if not pen.draw(stroke):
                self.legend.undrawn.append(Drawn(rule, stroke))
                continue
            # Without colour, only their ends tell lines of the same look apart.
            is_alike = len(kinds[sample(stroke)]) > 1
            ends = f" {stroke.cells[0]}…{stroke.cells[-1]}" if is_alike else ""
            self.legend.explain(sample(stroke), styles.STROKES[stroke.colour], name(rule) + ends)
