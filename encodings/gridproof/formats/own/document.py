"""From the tables of a puzzle file to a checked `Puzzle`."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any

from gridproof.board import Board, Cell, Regions, boxes
from gridproof.catalogue.data_keys import require_few_copies
from gridproof.catalogue.fields import known_keys, read_rule, read_text, read_value, rule_keys
from gridproof.catalogue.registry import rule_class
from gridproof.errors import PuzzleError, place, quoted
from gridproof.formats.own.boards import read_board
from gridproof.formats.own.drawn import read_group
from gridproof.formats.own.misplaced import require_own_keys
from gridproof.formats.own.named_text import with_text_from_data
from gridproof.formats.own.typed_grids import read_givens, read_regions
from gridproof.formats.typed.rulings import box_in_picture
from gridproof.limits import MAX_DIGIT, MAX_EXTRA_CELLS, MAX_RULES
from gridproof.puzzle import Glossary, Puzzle, Rule
from gridproof.puzzle.fog import Fog, Trigger
from gridproof.puzzle.keys import Cells, Within
from gridproof.puzzle.validation import validate_rule

FORMAT = 1
OWN_NAMES = ("unknowns", "data", "define")
_TEXT_KEYS = ("title", "author", "source", "notes")
_SETTINGS = (
    *("shape", "size", "rows", "grids", "holes", "digits"),
    *("regions", "region_size", "houses", "latin", "extra_cells"),
)
_KEYS = ("format", *_TEXT_KEYS, *_SETTINGS, "givens", "solution", "fog", "rules", *OWN_NAMES)


def read_document(
    document: Mapping[str, Any], rule_lines: Sequence[int] = (), file_text: str = ""
) -> Puzzle:
    """The puzzle that a file's tables describe.

    `rule_lines`, on which the rules stand, and the file's text are for error messages.
    """
    version = document.get("format", FORMAT)
    if str(version) != str(FORMAT):
        raise PuzzleError(f"format: this release reads format {FORMAT}, not {quoted(version)}")
    keys = known_keys(document, _KEYS)
    _require_no_strays(keys)
    board = read_board(keys)
    with place("extra_cells"):
        extra = read_value(Annotated[int, Within(0, MAX_EXTRA_CELLS)], keys.get("extra_cells", 0))
    with place("latin"):
        latin = read_value(bool, keys.get("latin", True))
    board = replace(board, extra=extra)
    digits = _digits(keys, board)
    regions, region_size = _regions(keys, board, digits)
    with place("houses"):
        houses = _houses(keys.get("houses", []), board)
    with place("givens"):
        givens = read_givens(read_text(keys.get("givens", "")), board, digits)
    with place("solution"):
        stored = read_givens(read_text(keys.get("solution", "")), board, digits)
        if any(len(held) != 1 for held in stored.values()):
            raise PuzzleError("a stored solution has one digit to a cell")
    with place("fog"):
        fog = _fog(keys["fog"], board) if "fog" in keys else None
    if "regions" not in keys and "givens" in keys and not board.grids:
        _require_ruling_fits(read_text(keys["givens"]), board, regions)
    texts: dict[str, Any] = {}
    for key in _TEXT_KEYS:
        with place(key):
            texts[key] = read_text(keys.get(key, ""))
    bare = Puzzle(
        board, digits, regions, region_size, givens, latin=latin, extra_houses=houses, **texts
    )
    bare = replace(bare, fog=fog, stored_solution={cell: d for cell, (d,) in stored.items()})
    glossary = Glossary(file_text=file_text)
    if tables := {key: keys[key] for key in OWN_NAMES if key in keys}:
        from gridproof.language.tables import read_names

        glossary = read_names(tables, bare, file_text)
    if "[[" in file_text:
        require_own_keys(keys.get("rules"), glossary, _KEYS)
    puzzle = with_rules(replace(bare, glossary=glossary), keys.get("rules", []), rule_lines)
    for cell, held in givens.items():
        if len(held) > 1 and not puzzle.two_digit_modifier:
            raise PuzzleError(f"givens: {cell} has two digits, which needs a schrodinger rule")
    return puzzle


def _require_ruling_fits(givens: str, board: Board, regions: Regions) -> None:
    box = box_in_picture(givens, board.side) if board.height == board.width else None
    if box and not board.holes and regions[0][-1] != Cell(*box):
        raise PuzzleError(
            f"givens: the ruling shows boxes of {box[0]}x{box[1]}, which are not the default;"
            ' draw them as regions, or write regions = "boxes"'
        )


def _require_no_strays(keys: Mapping[str, Any]) -> None:
    """TOML files a key under the heading above it. Rules lost there would not be missed."""
    for heading in OWN_NAMES:
        for key, value in keys[heading].items() if isinstance(keys.get(heading), dict) else ():
            is_type = heading == "define" and isinstance(value, dict)
            for stray in {key.lower(), *(value if is_type else ())} & {"rules", "givens"}:
                raise PuzzleError(f"{stray} stands under [{heading}]; move it above that heading")
            if not is_type and key.lower() in (*_SETTINGS, "type", "holds"):
                formulas = _texts([keys.get(part) for part in ("rules", "define", "unknowns")])
                if not any(re.search(rf"\b{key}\b", formula) for formula in formulas):
                    cure = "move it above that heading"
                    raise PuzzleError(
                        f"{key} stands under [{heading}], and no formula reads it; "
                        + (cure if key.lower() in _SETTINGS else "a heading is missing above it")
                    )


def _texts(value: object) -> Iterator[str]:
    """All the text within, except what is written for people."""
    if isinstance(value, dict):
        value = [inner for key, inner in value.items() if key not in ("text", "label", "type")]
    if isinstance(value, list):
        yield from (text for inner in value for text in _texts(inner))
    elif isinstance(value, str):
        yield value


def with_rules(puzzle: Puzzle, tables: object, lines: Sequence[int] = ()) -> Puzzle:
    """The puzzle with these rules after its own."""
    if not isinstance(tables, list):
        cure = "; a rule's heading is [[rules]], in two brackets" * isinstance(tables, dict)
        raise PuzzleError(f'rules: expected a list like [{{ type = "doublers" }}]{cure}')
    if len(tables) > MAX_RULES:
        raise PuzzleError(f"rules: there are more than the limit of {MAX_RULES:,}")
    with place("rules"):
        require_few_copies(_texts(tables), puzzle.glossary)
    places = [f"rule {number}" for number, _ in enumerate(tables, len(puzzle.rules) + 1)]
    if len(lines) == len(tables):
        places = [f"line {line}, {name}" for line, name in zip(lines, places)]
    rules, sources = [], []
    for where, written in zip(places, tables):
        with place(where):
            for table in spelt_out(written, puzzle):
                rules.append(read_rule(table, puzzle.board, puzzle.glossary))
                sources.append((where, table))
        if len(puzzle.rules) + len(rules) > MAX_RULES:
            raise PuzzleError(f"rules: there are more than the limit of {MAX_RULES:,}")
    first, puzzle = len(puzzle.rules), replace(puzzle, rules=(*puzzle.rules, *rules))
    # Any rule may ask for all the layers, and would be blamed for another's faulty one.
    for check in (lambda rule, whole: list(rule.declared_layers(whole)), validate_rule):
        for index, (where, table) in enumerate(sources, first):
            with place(f"{where}: {puzzle.rules[index].type}"):
                puzzle = _checked(puzzle, index, table, check)
    return puzzle


def _checked(
    puzzle: Puzzle, index: int, table: object, check: Callable[[Rule, Puzzle], object]
) -> Puzzle:
    """The puzzle, once one of its rules has passed, if need be with data in its keys of text."""
    try:
        check(puzzle.rules[index], puzzle)
    except PuzzleError:
        if not (rule := with_text_from_data(table, puzzle)):
            raise
        puzzle = replace(puzzle, rules=(*puzzle.rules[:index], rule, *puzzle.rules[index + 1 :]))
        check(rule, puzzle)
    return puzzle


def spelt_out(table: object, puzzle: Puzzle) -> Sequence[object]:
    """A table with the key `drawn` stands for a rule for each drawing, unless its type has one."""
    if not isinstance(table, dict) or "drawn" not in table:
        return [table]
    from gridproof.formats.drawings.clue_keys import tables_for

    if "drawn" in rule_keys(rule_class(str(table.get("type")), puzzle.glossary)):
        return [table]
    others = {key: value for key, value in table.items() if key != "drawn"}
    return tables_for(others, read_group(table), puzzle.board, puzzle.glossary)


def _fog(written: object, board: Board) -> Fog:
    def values_of(table: object, *names: str) -> list[Any]:
        if not isinstance(table, dict):
            raise PuzzleError(
                f'expected a table like {{ {names[0]} = "r1c1" }}, not {quoted(table)}'
            )
        return [known_keys(table, names).get(name, []) for name in names]

    def cells(listed: object) -> tuple[Cell, ...]:
        return tuple(read_value(tuple[Cell, ...], listed, board))

    lit, triggers = values_of(written, "lit", "triggers")
    if not isinstance(triggers, list):
        raise PuzzleError('triggers: expected a list like [{ when = "r1c1", reveals = "r1c2" }]')
    pairs = (values_of(trigger, *Trigger._fields) for trigger in triggers)
    return Fog(cells(lit), tuple(Trigger(*map(cells, pair)) for pair in pairs))


def reread(puzzle: Puzzle, document: Mapping[str, Any], file_text: str = "") -> Puzzle:
    """A changed document of the puzzle, with all that is known of it but no document holds."""
    return replace(
        read_document(document, (), file_text or puzzle.glossary.file_text),
        unread=puzzle.unread,
        stubs=puzzle.stubs,
        imported_from=puzzle.imported_from,
        stored_solution=puzzle.stored_solution,
        guesses=puzzle.guesses,
    )


def _houses(written: object, board: Board) -> Regions:
    if not isinstance(written, list) or len(written) > MAX_RULES:
        raise PuzzleError(f'expected a list like ["r1c1-r1c4"], of at most {MAX_RULES:,} houses')
    houses = []
    for number, item in enumerate(written, 1):
        with place(f"house {number}"):
            houses.append(cells := read_value(Cells, item, board))
            if twice := [cell for cell, times in Counter(cells).items() if times > 1]:
                raise PuzzleError(f"{twice[0]} stands twice")
    return tuple(houses)


def _digits(keys: Mapping[str, Any], board: Board) -> range:
    written = keys.get("digits", f"1-{board.side}")
    match = re.fullmatch(r"(-?[0-9]{1,20})\s*(?:-|–|\.\.)\s*(-?[0-9]{1,20})", str(written).strip())
    if not match or int(match[1]) > int(match[2]):
        raise PuzzleError(f'digits: expected a rising range like "1-9", not {quoted(written)}')
    if int(match[1]) < -MAX_DIGIT or int(match[2]) > MAX_DIGIT:
        raise PuzzleError(f"digits: the limit is -{MAX_DIGIT} to {MAX_DIGIT}")
    return range(int(match[1]), int(match[2]) + 1)


def _regions(keys: Mapping[str, Any], board: Board, digits: range) -> tuple[Regions, int | None]:
    with place("regions"):
        written = read_text(keys.get("regions", "boxes"))
        kind = written.strip().lower()
        if "region_size" in keys and kind != "find":
            raise PuzzleError('region_size is only for regions = "find"')
        if kind == "none":
            return (), None
        if kind == "boxes":
            if regions := boxes(board):
                return regions, None
            raise PuzzleError(
                f'a {board} has no boxes; draw its regions, or write regions = "none"'
            )
        if kind != "find":
            return read_regions(written, board), None
    with place("region_size"):
        size = read_value(int, keys.get("region_size", min(len(digits), board.side)))
        if size < 1 or len(board.cells) % size:
            raise PuzzleError(f"{len(board.cells)} cells do not split into regions of {size}")
        return (), size
