"""Cages, dots, badges and the labels outside the board."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import combinations, count, groupby

from gridproof.board import Cell, is_connected
from gridproof.puzzle.shapes import Badge, Cage, Dot, Label
from gridproof.render.scene import Source, name
from gridproof.render.svg.geometry import outline
from gridproof.render.svg.markup import (
    FAINT,
    INK,
    LINES,
    PAPER,
    Text,
    barbs,
    box,
    circle,
    diamond,
    hue,
    inked,
    path,
    route,
    text_width,
    unit,
)
from gridproof.render.svg.sheet import Layer, Sheet
from gridproof.rules.appearance import Part

_CHEVRONS = {"<": -1, "^": -1, ">": 1, "v": 1}
"""Whether each sign points to the earlier of its cells or to the later."""
_BARS = {"-": 1, "|": 1j}


def draw_cages(sheet: Sheet) -> None:
    board = sheet.board
    depths: dict[Cell, set[int]] = defaultdict(set)
    labelled: Counter[Cell] = Counter()
    hues = map(hue, count())
    for rule, cage in sheet.scene.shapes(Cage):
        if not cage.cells:
            continue
        depth = next(n for n in count() if all(n not in depths[cell] for cell in cage.cells))
        for cell in cage.cells:
            depths[cell].add(depth)
        # Colour tells which pieces make one cage, and which label is whose where cages overlap.
        colour = next(hues) if depth or not is_connected(board, set(cage.cells)) else INK
        colour = inked(cage.colour, colour)
        border = path([outline(board, cage.cells, 5 + 3 * (depth % 4))])
        sheet.add(Layer.CAGES, border, stroke=colour, stroke_dasharray="4 4", stroke_width=1.2)
        sheet.explain("╍╍", inked(cage.colour), name(rule))
        if cage.label:
            cell = min(sorted(cage.cells), key=labelled.__getitem__)
            at = sheet.centre(cell) + 12j * labelled[cell] - (17j if board.is_hex else 19j)
            labelled[cell] += 1
            text = Text(at, cage.label, 12, colour).within(48)
            width = text_width(text.words, text.size) + 2
            text = text._replace(at=at - (0 if board.is_hex else 25.5 - width / 2))
            sheet.add(Layer.GAPS, box(text.at, width - 1, 12, rx=2), fill=PAPER)
            sheet.write(text)


def draw_dots(sheet: Sheet) -> None:
    sharing: dict[frozenset[Cell], list[tuple[Source, Dot]]] = defaultdict(list)
    for rule, dot in sheet.scene.shapes(Dot):
        if dot.cells:
            sharing[frozenset(dot.cells)].append((rule, dot))
    for cells, dots in sharing.items():
        points = [sheet.centre(cell) for cell in sorted(cells)]
        middle, axis = sum(points) / len(points), unit(points[-1] - points[0]) or 1
        if len(cells) == 1:
            middle += 18 - 18j
        # The middle alone says which cells are meant only on an edge or amid four.
        is_plain = len(cells) == 1 or (
            is_connected(sheet.board, cells)
            and len(cells) != 3
            and all(b in sheet.board.around(a) for a, b in combinations(cells, 2))
        )
        if not is_plain:
            ties = path(route([middle, at + 14 * unit(middle - at)]) for at in points)
            sheet.add(Layer.CAGES, ties, stroke=FAINT, stroke_dasharray="1 4", stroke_width=1.5)
        for place, (rule, dot) in enumerate(dots):
            _draw_dot(sheet, rule, dot, middle + axis * 18j * (place - (len(dots) - 1) / 2), axis)


def _draw_dot(sheet: Sheet, rule: Source, dot: Dot, at: complex, axis: complex) -> None:
    ink = inked(dot.colour)
    text = Text(at, dot.text, 12, PAPER if dot.fill == "black" else ink, is_bold=dot.fill == "none")
    radius = max(9, text_width(dot.text, 6) + 3) if dot.text else 6
    if dot.fill == "none":
        sheet.add(Layer.SYMBOLS, circle(at, radius - 1), fill=PAPER)
        tag = rule.sign if isinstance(rule, Part) else ""
        if (chevron := dot.text.removeprefix(tag).removeprefix(":")) in _CHEVRONS:
            heading = axis * _CHEVRONS[chevron]
            if tag:
                sheet.add(Layer.SYMBOLS, circle(at - 15j * axis, 7), fill=PAPER)
                sheet.write(Text(at - 15j * axis, tag, 12, ink, is_bold=True))
            sheet.add(
                Layer.SYMBOLS,
                path([barbs(at + 4 * heading, heading, 10)]),
                stroke=ink,
                stroke_width=2,
            )
            sheet.explain(">", ink, name(rule))
            return
        text = text._replace(size=15)
    elif dot.fill == "diamond":
        sheet.add(Layer.SYMBOLS, path([diamond(at, min(radius, 11) + 3)]), fill=PAPER, stroke=ink)
        text = text._replace(size=11).within(17)
    else:
        height = min(2 * radius, 22)
        pill = box(at, 2 * radius, height, rx=height / 2)
        sheet.add(Layer.SYMBOLS, pill, fill=ink if dot.fill == "black" else PAPER, stroke=ink)
    sheet.write(text)
    symbol = {"white": "○", "black": "●", "diamond": "◇", "none": dot.text}[dot.fill]
    sheet.explain(symbol, ink, name(rule))


def draw_badges(sheet: Sheet) -> None:
    words: dict[Cell, list[Badge]] = defaultdict(list)
    for rule, badge in sheet.scene.shapes(Badge):
        at, text = sheet.centre(badge.cell), badge.text
        pale, faint = LINES[badge.colour or "grey"], inked(badge.colour, FAINT)
        if text == "●":
            sheet.add(Layer.LINES, circle(at, 21), fill=pale)
        elif text == "■":
            sheet.add(Layer.LINES, box(at, 40, 40), fill=pale)
        elif text == "○":
            sheet.add(Layer.LINES, circle(at, 22), stroke=faint, stroke_width=1.5)
        elif text in _BARS:
            # The bar is broken, to leave room for the digit.
            halves = (route([at + 16 * s, at + 25 * s]) for s in (_BARS[text], -_BARS[text]))
            sheet.add(Layer.CAGES, path(halves), stroke=faint, stroke_width=6)
        else:
            words[badge.cell].append(badge)
        if meaning := sheet.scene.meaning(rule, badge):
            sheet.explain(text, pale if text in ("●", "■") else inked(badge.colour), meaning)
    for cell, badges in words.items():
        _write_badges(sheet, cell, badges)


def _write_badges(sheet: Sheet, cell: Cell, badges: list[Badge]) -> None:
    """In one line at the top of the cell, with a run of text for each colour."""
    runs = [
        (" ".join(badge.text for badge in alike), inked(colour))
        for colour, alike in groupby(badges, lambda badge: badge.colour)
    ]
    line = Text(0, " ".join(words for words, _ in runs), 13).within(44)
    is_hex = sheet.board.is_hex
    end = sheet.centre(cell) + (text_width(line.words, line.size) / 2 - 19j if is_hex else 22 - 17j)
    for words, ink in reversed(runs):
        sheet.write(Text(end, words, line.size, ink, "end"))
        end -= text_width(words + " ", line.size)


def draw_labels(sheet: Sheet, colours: Mapping[int, str]) -> None:
    sharing: dict[Cell, list[tuple[Source, Label]]] = defaultdict(list)
    for rule, label in sheet.scene.shapes(Label):
        sharing[label.at].append((rule, label))
    for place, labels in sharing.items():
        # Those that point upwards go on top, and so on.
        labels.sort(key=lambda entry: entry[1].direction.value if entry[1].direction else (0, 0))
        size = min(20, 30 / len(labels))
        for line, (rule, label) in enumerate(labels):
            colour = colours.get(id(rule), inked(label.colour))
            at = sheet.centre(place) + 1j * (size + 2) * (line - (len(labels) - 1) / 2)
            _write_label(sheet, label, Text(at, label.text, size, colour), len(labels) == 1)
            if label.direction and id(rule) not in colours:
                down, right = label.direction.value
                step = complex(right, down)
                tip = sheet.centre(place) + 24 * step
                arrow = path([route([tip - 10 * step, tip]), barbs(tip, step, 6)])
                sheet.add(Layer.SYMBOLS, arrow, stroke=colour, stroke_width=1.5)
            sheet.explain("", inked(label.colour), name(rule))


def _write_label(sheet: Sheet, label: Label, text: Text, is_alone: bool) -> None:
    """Several words grow away from the board: in a line beside a row, in a stack by a column."""
    words = text.words.split()
    if len(words) < 2 or not sheet.board.is_outside(label.at):
        sheet.write(text.within(42))
        return
    down, right = sheet.board.inward(label.at).value
    text = text._replace(size=min(text.size, 18))
    if right:
        outward = text_width(text.words, text.size) / 2 - 18
        sheet.write(text._replace(at=text.at - right * outward))
    elif is_alone:
        for line, word in enumerate(words[::-down]):
            sheet.write(
                text._replace(at=text.at - 1j * down * (22 * line - 8), words=word).within(50)
            )
    else:
        sheet.write(text.within(50))
