"""The definition and the clues that fit the drawings of one look."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import count
from typing import get_args

from gridproof.board import Board
from gridproof.catalogue.registry import known_types
from gridproof.errors import PuzzleError
from gridproof.formats.drawings.clue_keys import Table, tables_for
from gridproof.formats.own.document import with_rules
from gridproof.language.data import CELL_NAME
from gridproof.language.tables import read_names
from gridproof.puzzle import Puzzle
from gridproof.puzzle.look import Look
from gridproof.puzzle.shapes import Colour
from gridproof.puzzle.unread import Unread

LABEL_KEYS = ("number", "digits", "label")
_NAME_LENGTH = 26
_NUMBER = "0|-?[1-9][0-9]{0,11}"


def type_name(look: Look, taken: Collection[str]) -> str:
    """A name such as "grey-line-with-bulb", which no type and no function has."""
    letters = unicodedata.normalize("NFKD", str(look._replace(note=""))[:200])
    spelt = "".join(map(_in_ascii, letters)).lower()
    words = [word for word in re.findall("[a-z0-9]+", spelt) if word not in ("a", "an", "the")]
    if single := re.fullmatch(r"letter ([Aa])", look.noun):
        words.insert(words.index("letter") + 1, single[1].lower())
    if len("-".join(words)) > _NAME_LENGTH:
        words = [word for word in words if word not in ("with", "in", "on", "text")]
    while len("-".join(words)) > _NAME_LENGTH:
        words.pop()
    name = "-".join(words)
    # A single word would hide the formulas' function of that name, such as `number`.
    if not re.match("[a-z].*-", name) or name in known_types("formula"):
        name = f"my-{name or 'clue'}"[:_NAME_LENGTH].strip("-")
    names = (f"{name}-{number}" if number > 1 else name for number in count(1))
    return next(each for each in names if each not in taken)


def _in_ascii(letter: str) -> str:
    """A sign goes by the end of its name, as "heart suit"."""
    is_sign = not letter.isascii() and unicodedata.category(letter).startswith("S")
    return f" {' '.join(unicodedata.name(letter, '').split()[-2:])} " if is_sign else letter


def tables_of(name: str, drawings: Sequence[Unread], puzzle: Puzzle) -> tuple[Table, list[Table]]:
    """The definition without its formula, and the clues. Raises if no type can hold them."""
    look, board = drawings[0].look, puzzle.board
    keys, label_key = _place_keys(drawings, board), _label_key(drawings)
    trial = with_type(puzzle, name, {"keys": keys, "holds": "True"})
    clues = []
    for drawing in drawings:
        (clue,) = tables_for({"type": name}, [drawing._replace(label="")], board, trial.glossary)
        label = {label_key: _label(drawing.label, label_key, board)} if drawing.label else {}
        clues.append({"type": name, **{key: clue[key] for key in keys if key in clue}, **label})
    definition: Table = {"look": str(look), "keys": [*keys, label_key] if label_key else keys}
    lacking = {"loop": False, "direction": "", "label": ""}
    if defaults := {
        key: lacking[key]
        for key in definition["keys"]
        if key in lacking and not all(key in clue for clue in clues)
    }:
        definition["defaults"] = defaults
    definition |= _drawing_keys(look, keys, label_key)
    with_rules(with_type(puzzle, name, definition | {"holds": "True"}), clues)
    return definition, clues


def with_type(puzzle: Puzzle, name: str, definition: Table) -> Puzzle:
    """The puzzle's bare board with this one type, on which its tables can be tried."""
    bare = replace(puzzle, rules=())
    return replace(bare, glossary=read_names({"define": {name: definition}}, bare, ""))


def _place_keys(drawings: Sequence[Unread], board: Board) -> list[str]:
    look = drawings[0].look
    are_single = all(len(each.cells) == 1 for each in drawings)
    pointing = ["direction"] if any(each.direction for each in drawings) else []
    if any(cell not in board for each in drawings for cell in each.cells):
        if not are_single or not all(board.is_outside(each.cells[0]) for each in drawings):
            raise PuzzleError("it is neither on the board nor a clue outside it")
        return ["at", *pointing, "cells"]
    if are_single and not (look.is_line or look.is_cage or look.noun == "shading"):
        return ["cell", *pointing]
    head = ["circle"] if look.noun == "arrow" and look.feature else []
    head = ["pill"] if any(each.head > 1 for each in drawings) else head
    is_closed = any(len(it.cells) > 3 and it.cells[0] == it.cells[-1] for it in drawings)
    return [*head, "cells", *pointing, *["loop"] * is_closed]


def _label_key(drawings: Sequence[Unread]) -> str:
    labels = [each.label for each in drawings]
    if drawings[0].look.feature == "with digits" and all(labels):
        return "digits"
    if all(re.fullmatch(_NUMBER, label) for label in labels):
        return "number"
    return "label" if any(labels) else ""


def _label(text: str, key: str, board: Board) -> object:
    if key == "digits":
        return list(map(int, re.findall("[0-9]" if board.side < 10 else "[0-9]{1,12}", text)))
    if re.fullmatch(_NUMBER, text):
        return int(text)
    if re.fullmatch(f"[<>]=?(?:{_NUMBER})", text):
        return text  # It is the bound that it looks like.
    # A key would take these for a cell, a range, a bound or a number to find. Letters stay text.
    is_code = CELL_NAME.match(text.strip()) or re.match(
        r"\s*(?:[<>=!≤≥≠]|\?\s*$|[-\d.]+\s*[-–.])", text
    )
    return list(text) if is_code else text


def _drawing_keys(look: Look, keys: Sequence[str], label_key: str) -> Table:
    noun = look.noun.split()[-1]
    draw = None
    if "at" in keys:
        draw = "label"
    elif look.is_cage:
        draw = "cage"
    elif look.is_line:
        draw = "thermo" if look.feature == "with a bulb" else "line"
    elif noun == "arrow" and "cells" in keys:
        draw = "arrow" if look.feature else "line"
    elif "cells" in keys and (noun == "dot" or look.place in ("on an edge", "on a corner")):
        draw = "dot"
    elif noun in ("circle", "pill", "square", "shading", "bar", "diamond"):
        draw = "circle" if noun in ("circle", "pill") else "square"
    elif "cell" in keys:
        draw = "label"
    sign = re.fullmatch(r"""letter (\w)|(?:turned )?text ['"](.+)['"]""", look.noun)
    label = f"{{{label_key}}}" if label_key not in ("", "number") else sign and (sign[1] or sign[2])
    colour = look.colour if look.colour in get_args(Colour) else None
    table = {"draw": draw, "colour": colour, "label": label}
    return {key: value for key, value in table.items() if value and draw}
