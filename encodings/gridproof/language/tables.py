"""Reading a file's `[data]`, `[unknowns]` and `[define]`."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from keyword import iskeyword
from typing import Annotated, Any

from gridproof.board import Board
from gridproof.catalogue.fields import known_keys, read_value
from gridproof.catalogue.registry import as_word, known_types
from gridproof.errors import PuzzleError, place, quoted
from gridproof.language.bound_formulas import Empty, Scoped
from gridproof.language.data import CELL_NAME, DataReader, read_datum, thawed
from gridproof.language.defined_modifiers import DefinedMarker, DefinedModifier
from gridproof.language.defined_types import ClueWithUnknowns, DefinedClue, Template
from gridproof.language.looks import Drawing, DrawingKeys
from gridproof.language.mistakes import no_such
from gridproof.language.names import Definition, Names, Unknown
from gridproof.language.parser import parse
from gridproof.language.recursion import require_shallow
from gridproof.language.unknowns import Room, UnknownForm, read_unknown
from gridproof.limits import MAX_NAMES
from gridproof.puzzle import Clue, Puzzle, Rule
from gridproof.puzzle.keys import Cells, Free, Name
from gridproof.puzzle.layers import Layer
from gridproof.puzzle.puzzle import UNDESCRIBED_TYPE
from gridproof.puzzle.shapes import Colour

_DEFINE_KEYS = (
    "text",
    "keys",
    "defaults",
    "holds",
    "value",
    "mark",
    "prey",
    "unknowns",
    "empty",
    "draw",
    "colour",
    "label",
    "look",
)
_SIGNATURE = re.compile(r"\s*([^\s(]*)\s*(?:\((.*)\)\s*)?")


def read_names(tables: Mapping[str, Any], bare: Puzzle, file_text: str) -> Names:
    """The names that a file's three tables bring. `bare` is the puzzle without its rules."""
    names, board = Names(tables, file_text=file_text), bare.board
    for key, table in tables.items():
        if not isinstance(table, dict) or len(table) > MAX_NAMES:
            raise PuzzleError(f"{key}: expected a table, [{key}], of at most {MAX_NAMES:,} names")
    reader = DataReader(board)  # The limit is on all of it.
    for name, written in tables.get("data", {}).items():
        with _entry("data", name, file_text):
            names.data[_new_name(name, names.data)] = thawed(reader.read(written))
    taken = {*names.data, *tables.get("unknowns", {})}
    # Formulas may name the unknowns, and an unknown's places may be a formula.
    names.unknowns.update(dict.fromkeys(tables.get("unknowns", {}), Unknown(Layer(""), "number")))
    bodies: dict[str, list[Scoped]] = {}
    for head, written in tables.get("define", {}).items():
        with _entry("define", head, file_text):
            bodies[head] = list(_define(names, head, written, board, taken))
    for head, trees in bodies.items():
        with place(f"define: {head}"):
            for tree, keys in trees:
                names.check(tree, board, keys)
    with place("define"):
        require_shallow(names)
    for kind in names.types.values():
        if issubclass(kind, DefinedModifier):
            kind._take_stage(names)
    room = Room()
    for name, written in tables.get("unknowns", {}).items():
        with _entry("unknowns", name, file_text):
            _new_name(name, names.data)
            form = read_unknown(written, file_text)
            if form.each:
                with place("each"):
                    names.check(form.each, board, ())
            unknown = form.laid_out(name, replace(bare, glossary=names), {})
            names.unknowns[name], names.layers[name] = unknown, unknown.layer
            room.take(unknown.layer)
    return names


@contextmanager
def _entry(heading: str, name: str, file_text: str) -> Iterator[None]:
    """Says where a mistake is, with the entry's line unless a formula's is shown."""
    try:
        yield
    except PuzzleError as error:
        line = (
            None if "^" in str(error).rpartition("\n  ")[2] else _line_of(heading, name, file_text)
        )
        where = f"line {line}, " if line else ""
        raise PuzzleError(f"{where}{heading}: {name}: {error}") from None


def _line_of(heading: str, name: str, file_text: str) -> int | None:
    key = rf"""["']?{re.escape(name)}["']?[ \t]*"""
    entry = re.compile(rf"^[ \t]*(?:\[{heading}\.{key}\]|{key}=)", re.MULTILINE)
    found = entry.search(file_text, max(file_text.find(f"[{heading}"), 0))
    return file_text.count("\n", 0, found.start()) + 1 if found else None


def _new_name(name: str, taken: Iterable[str] = ()) -> str:
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*", name):
        raise PuzzleError(
            f"{quoted(name)} cannot be a name: use a letter, then letters, digits and _"
        )
    if iskeyword(name) or CELL_NAME.fullmatch(name):
        taken_for = "a word of the language" if iskeyword(name) else "a cell"
        raise PuzzleError(f"{quoted(name)} cannot be a name, since it is {taken_for}; take another")
    if name in taken:
        raise PuzzleError(f"the name {name!r} is used twice")
    return name


def _define(
    names: Names, head: str, written: object, board: Board, taken: set[str]
) -> Iterator[Scoped]:
    """Files the definition, and gives its formulas, each with the names that it may read."""
    match = _SIGNATURE.fullmatch(head)
    if isinstance(written, str) and match:
        keys = None if match[2] is None else _keys(re.findall(r"[^\s,]+", match[2]))
        name = _new_name(match[1], [*names.definitions, *(taken if keys is None else ())])
        names.definitions[name] = Definition(keys, parse(written, names.file_text))
        yield names.definitions[name].body, keys or ()
        return
    if isinstance(written, str):
        raise PuzzleError('expected a name, or a function\'s head like "gap(a, b)"')
    if not isinstance(written, dict):
        raise PuzzleError(f"expected a formula in quotes, or a table, not {quoted(written)}")
    table, kind = known_keys(written, _DEFINE_KEYS), read_value(Name, as_word(head))
    if kind in names.types or kind in known_types("formula"):
        raise PuzzleError(f"there is already a rule of type {kind!r}")

    def read(key: str, expected: Any, default: object = None) -> Any:
        with place(key):
            return read_value(expected, table[key]) if key in table else default

    with place("keys"):
        if not isinstance(table.get("keys", []), list):
            raise PuzzleError(f'expected a list like ["cells", "sum"], not {quoted(table["keys"])}')
        keys = _keys(read_value(tuple[str, ...], table.get("keys", [])))
    texts = [read(key, str) for key in ("holds", "value", "prey")]
    holds, value, prey = (None if text is None else parse(text, names.file_text) for text in texts)
    if holds is None and value is None:
        raise PuzzleError("it needs `holds` or, for a modifier, `value`")
    if "mark" in table and value is None:
        raise PuzzleError("a mark needs a `value`")
    if prey and "mark" not in table:
        raise PuzzleError('`prey` needs a `mark` for the cells that feed, such as mark = "vampire"')
    with place("unknowns"):
        taken_here = (*keys, "cell") if value else keys
        unknowns = _own_unknowns(table.get("unknowns", {}), taken_here, names.file_text)
    look = DrawingKeys(read("draw", Drawing), read("colour", Colour), read("label", str))
    template = Template(keys, holds, value, prey, unknowns, look, read("empty", Empty))
    with place("defaults"):
        defaults = _defaults(table.get("defaults", {}), keys, board)
    names.types[kind] = _rule_type(kind, template, defaults, read("text", str), read("mark", Name))
    if holds and not value and not unknowns:
        word = f"{kind}_" if iskeyword(kind) else kind.replace("-", "_")
        name = _new_name(word, names.definitions)
        names.definitions[name] = Definition(keys, holds, defaults, kind)
    yield from template.formulas


def _own_unknowns(written: object, keys: Iterable[str], file_text: str) -> dict[str, UnknownForm]:
    if not isinstance(written, dict) or len(written) > MAX_NAMES:
        raise PuzzleError(f'expected a table like {{ n = "1-9" }}, of at most {MAX_NAMES:,} names')
    forms = {}
    for name, entry in written.items():
        with place(_new_name(name, keys)):
            forms[name] = read_unknown(entry, file_text)
    return forms


def _keys(words: Iterable[str]) -> tuple[str, ...]:
    keys: list[str] = []
    for word in words:
        if len(keys) == MAX_NAMES:
            raise PuzzleError(f"there are more than the limit of {MAX_NAMES:,}")
        keys.append(_new_name(word, keys))
    return tuple(keys)


def _defaults(written: object, keys: tuple[str, ...], board: Board) -> dict[str, Any]:
    if not isinstance(written, dict):
        raise PuzzleError(f"expected a table like {{ step = 1 }}, not {quoted(written)}")
    for key in written:
        if key not in keys:
            raise no_such("key", key, keys)
    return {key: read_value(_kind_of_key(key), value, board) for key, value in written.items()}


def _kind_of_key(key: str) -> Any:
    return Annotated[object, Free(_read_cells if key == "cells" else _read_key)]


def _read_key(written: object, board: Board) -> Any:
    """A number may stand in quotes, as it may in any rule."""
    if written == "?":
        raise PuzzleError('"?" can stand only in a clue, and not in a modifier or a default')
    is_number = isinstance(written, str) and re.fullmatch(r"0|-?[1-9][0-9]{0,11}", written)
    return read_datum(int(str(written)) if is_number else written, board)


def _read_cells(written: object, board: Board) -> Any:
    """The key `cells` is a list of cells, however it is written."""
    return read_value(Cells, written, board)


def _rule_type(
    kind: str, template: Template, defaults: Mapping[str, Any], text: str | None, mark: str | None
) -> type[Rule]:
    base: type[Rule] = ClueWithUnknowns if template.unknowns else DefinedClue
    if template.value:
        base = DefinedMarker if mark else DefinedModifier
    fields = {key: f"{key}_" if hasattr(Clue, key) else key for key in template.keys}
    for key, field in fields.items():
        if key != key.lower() or key.endswith("_"):
            raise PuzzleError(f"keys: write {key!r} in small letters, and with no _ at its end")
        if key in ("type", "rules", "cell" if template.value else "reads") or hasattr(base, field):
            raise PuzzleError(f"keys: {key!r} has a meaning of its own here; take another word")
    members = {
        "__annotations__": {field: _kind_of_key(key) for key, field in fields.items()},
        "__doc__": text or UNDESCRIBED_TYPE,
        "__module__": __name__,
        **{fields[key]: default for key, default in defaults.items()},
        **({"mark": mark} if mark else {}),
    }
    return type(kind, (base,), {**members, "type": kind, "template_": template})
