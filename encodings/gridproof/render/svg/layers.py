"""Fills, routes, outlines and walls."""

from itertools import pairwise

from gridproof.board import Cell, Corner
from gridproof.puzzle.shapes import Fill, Outlines, Track, Wall
from gridproof.render.scene import is_on_borders, line_name, name
from gridproof.render.svg.geometry import CELL, outline
from gridproof.render.svg.markup import (
    INK,
    LINES,
    PAPER,
    Point,
    barbs,
    hue,
    inked,
    path,
    route,
    unit,
)
from gridproof.render.svg.sheet import Layer, Sheet

_WALL = "#7a3b00"
# Askew, so that routes which share a step lie apart whichever way it runs.
_LANE = 10 + 5j


def draw_fills(sheet: Sheet) -> None:
    for source, fill in sheet.scene.shapes(Fill):
        colour = LINES[sheet.scene.colour(source, fill)]
        sheet.add(Layer.FILLS, path([outline(sheet.board, fill.cells)], fill=colour), opacity=0.7)
        sheet.explain("■", colour, name(source))


def draw_outlines(sheet: Sheet) -> None:
    for source, shape in sheet.scene.shapes(Outlines):
        number = sheet.scene.look(source, shape)
        rings = path(outline(sheet.board, piece, 4 + 3 * (number % 3)) for piece in shape.pieces)
        colour = inked(shape.colour, hue(number))
        sheet.add(Layer.GRID, rings, stroke=colour, stroke_width=2.5)
        sheet.explain("□", colour, name(source))


def draw_tracks(sheet: Sheet) -> None:
    scene = sheet.scene
    tracks = [(scene.look(*drawn), *drawn) for drawn in scene.shapes(Track)]
    lanes = sorted({number for number, _, _ in tracks})
    for number, source, track in tracks:
        shift = _LANE * (lanes.index(number) - (len(lanes) - 1) / 2) * min(1, 3 / len(lanes))
        at = {place: _point(sheet, place) + shift for place in track.points}
        is_spot = len(track.points) == 1
        lines: list[str] = []
        jumps: list[str] = []
        heads = []
        for a, b in pairwise(track.points + track.points[:1] * (track.loop or is_spot)):
            (lines if is_spot or scene.touch(a, b) else jumps).append(route([at[a], at[b]]))
            if track.directed and not is_spot:
                heading = unit(at[b] - at[a])
                heads.append(barbs(at[a] + heading * (CELL / 2 + 9), heading, 10))
            sheet.reach(at[a], 6 + 6j)
        layer, opacity = (Layer.SYMBOLS, 0.8) if is_on_borders(track) else (Layer.THIN_LINES, 0.4)
        width, colour = 14 if is_spot else 5 if lanes[1:] else 8, inked(track.colour, hue(number))
        marks = path(lines, stroke_width=width) + path(jumps, stroke_dasharray="2 7")
        sheet.add(layer, marks, stroke=colour, stroke_width=3, opacity=opacity)
        sheet.add(Layer.SYMBOLS, path(heads), stroke=colour, stroke_width=2.5)
        meaning = line_name(source, track)
        sheet.explain("●" if is_spot else "→" if track.directed else "▬", colour, meaning)
        if jumps:
            sheet.explain("···", colour, f"{meaning} jumps")


def _point(sheet: Sheet, place: Cell | Corner) -> Point:
    if isinstance(place, Corner):
        return complex(place.column, place.row) * CELL
    return sheet.centre(place)


def draw_walls(sheet: Sheet) -> None:
    for source, wall in sheet.scene.shapes(Wall):
        first, last, colour = wall.cells[0], wall.cells[-1], inked(wall.colour, _WALL)
        start, end = sheet.centre(first), sheet.centre(last)
        middle, heading = (start + end) / 2, unit(end - start)
        if not sheet.scene.touch(first, last):
            sheet.add(Layer.CAGES, path([route([start, end])]), stroke=INK, stroke_dasharray="1 4")
        if wall.is_door:
            corners = [middle + heading * step for step in (8, -6 + 8j, -6 - 8j)]
            door = path([route(corners, closed=True)], fill=PAPER, stroke_width=2)
            sheet.add(Layer.SYMBOLS, door, stroke=colour)
            sheet.explain("▷", colour, f"door of {source.name}")
        else:
            is_edge = last in sheet.board.neighbours(first)
            half = heading * 1j * (10 if not is_edge else 16 if sheet.board.is_hex else CELL / 2)
            bar = path([route([middle - half, middle + half])], stroke_width=8)
            sheet.add(Layer.SYMBOLS, bar, stroke=colour)
            sheet.explain("▬", colour, f"wall of {source.name}")
