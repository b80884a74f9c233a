"""Shapes and texts, named by where they stand: in a cell, on an edge, on a corner or outside."""

import re
from collections import defaultdict
from collections.abc import Iterable
from math import dist

from gridproof.board import Board, Cell, Direction
from gridproof.errors import quoted
from gridproof.formats.drawings.colours import colour_word, is_paper
from gridproof.formats.drawings.parts import Figure, Ink, Seen
from gridproof.formats.drawings.places import cell_under, cells_at
from gridproof.puzzle.look import Look
from gridproof.puzzle.unread import Unread

_CLOCKWISE = ((0, 1), (1, 0), (0, -1), (-1, 0))
_QUARTER_TURNS = {">": 0, "＞": 0, "∨": 1, "<": 2, "＜": 2, "^": 3, "∧": 3}
_ARROWS = {"↘": (1, 1), "↙": (1, -1), "↖": (-1, -1), "↗": (-1, 1)}


def is_number(text: str) -> bool:
    """Whether the text is one whole number."""
    return bool(re.fullmatch(r"-?[0-9]{1,12}", text))


def is_hollow(symbol: Figure) -> bool:
    """Whether the shape is white or clear inside."""
    return colour_word(symbol.fill) in ("white", "")


def is_diamond(symbol: Figure) -> bool:
    """Whether the shape is a square that stands on a corner."""
    return symbol.form == "square" and symbol.angle % 90 == 45


def labelled(noun: str, label: str) -> Look:
    """The look of a shape that bears this label, which may be empty."""
    if not label:
        return Look(noun)
    return Look(noun, "with a number" if is_number(label) else "with a label")


def with_their_texts(symbols: Iterable[Figure]) -> list[Figure]:
    """A text that stands within a shape becomes that shape's label, unless that is only a patch."""
    symbols = list(dict.fromkeys(symbols))
    near: dict[Cell, Figure] = {}
    for shape in symbols:
        if shape.form != "text" and not shape.text and 0 < shape.width < 1 > shape.height:
            near[_nearest_half(shape)] = shape
    inside: dict[Figure, list[Figure]] = defaultdict(list)
    for text in symbols:
        for step in [(0, 0), *(each.value for each in Direction)] if text.form == "text" else ():
            host = near.get(_nearest_half(text).moved(*step))
            if host and dist(host.centre, text.centre) < host.width / 2:
                inside[host].append(text)
                break
    patches = {host for host in inside if _is_patch(host) and len(inside[host]) == 1}
    taken = patches | {text for host in inside.keys() - patches for text in inside[host]}
    return [
        symbol._replace(text=_in_reading_order(inside[symbol])) if symbol in inside else symbol
        for symbol in symbols
        if symbol not in taken
    ]


def _is_patch(shape: Figure) -> bool:
    """White with no border, it only keeps the grid's lines from running through a text."""
    return is_paper(shape.fill) and is_paper(shape.border)


def with_downward_signs(board: Board, symbols: list[Figure]) -> list[Figure]:
    """Keyboards have no sign that points down, so among inequality signs a small v is one."""
    on_edges = [s for s in symbols if s.form == "text" and len(cells_at(board, s.centre)) == 2]
    texts = {symbol.text for symbol in on_edges}
    vees = {symbol for symbol in on_edges if symbol.text == "v"}
    all_point_down = all(abs(vee.centre[0] % 1 - 0.5) > 0.4 and not vee.angle for vee in vees)
    if texts.isdisjoint(_QUARTER_TURNS) or texts & {"x", "X", "V"} or not all_point_down:
        return symbols
    return [symbol._replace(text="∨") if symbol in vees else symbol for symbol in symbols]


def _nearest_half(symbol: Figure) -> Cell:
    return Cell(round(2 * symbol.centre[0]), round(2 * symbol.centre[1]))


def _in_reading_order(texts: list[Figure]) -> str:
    return " ".join(text.text for text in sorted(texts, key=lambda text: text.centre))


def name_symbol(board: Board, symbol: Figure) -> Seen:
    """The clue that a shape or a text is on its own, where no line or cage has taken it."""
    cells = tuple(cells_at(board, symbol.centre))
    on_board = tuple(cell for cell in cells if cell in board)
    where = {1: "in a cell", 2: "on an edge", 4: "on a corner"}.get(len(cells), "far outside")
    if cells != on_board:
        where = "on the rim" if on_board else "outside"
    cells = on_board or cells
    if symbol.form == "text":
        return Seen(_text(symbol, cells, where), Ink(symbol.fill, name=symbol.name).unless_black())
    form: str = "diamond" if is_diamond(symbol) else symbol.form
    colour = symbol.fill
    if is_hollow(symbol):
        has_colour = colour_word(symbol.border) not in ("black", "grey", "white", "")
        colour, form = (symbol.border, f"outlined {form}") if has_colour else ("white", form)
    if abs(symbol.width - symbol.height) > 0.3:
        form = form.replace("circle", "pill").replace("square", "bar")
    if where == "on an edge" and form.endswith("circle"):
        look = labelled(form.replace("circle", "dot"), symbol.text)
    elif where == "on a corner" and re.fullmatch(r"[0-9 ,]+", symbol.text):
        look = Look(form, "with digits", where)
    else:
        look = labelled(form, symbol.text)._replace(place="" if where == "in a cell" else where)
    return Seen(Unread(look, cells, symbol.text), Ink(colour, round(symbol.width, 1), symbol.name))


def _text(symbol: Figure, cells: tuple[Cell, ...], where: str) -> Unread:
    text = symbol.text
    if where == "on an edge" and text in _QUARTER_TURNS and not symbol.angle % 90:
        step = _CLOCKWISE[(_QUARTER_TURNS[text] + int(symbol.angle) // 90) % 4]
        for larger, smaller in (cells, cells[::-1]):
            if larger.moved(*step) == smaller:
                return inequality(larger, smaller)
    if symbol.angle % 360:
        return Unread(Look(f"turned text {quoted(text)}", place=where), cells)
    arrows = [letter for letter in text if letter in _ARROWS]
    number = re.sub(f"[{''.join(_ARROWS)} \ufe0e\ufe0f]", "", text)
    if where == "outside" and len(arrows) == 1 and is_number(number):
        at, direction = cell_under(symbol.centre), Direction(_ARROWS[arrows[0]])
        return Unread(Look("number", "with a diagonal arrow"), (at,), number, direction)
    if is_number(text):
        return Unread(Look("number", place=where), cells, text)
    if where == "outside" and len(text) > 1:
        return Unread(Look("text", place=where), cells, text)
    noun = f"letter {text}" if re.fullmatch("[A-Za-z]", text) else f"text {quoted(text)}"
    return Unread(Look(noun, place=where), cells)


def inequality(larger: Cell, smaller: Cell) -> Unread:
    """The sign on the edge between two cells."""
    return Unread(Look("inequality sign"), (larger, smaller))
