"""A puzzle file's own text, edited to say that some clues are gone or shorter."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from gridproof.catalogue.fields import rule_keys
from gridproof.errors import PuzzleError
from gridproof.formats.own.document import spelt_out
from gridproof.formats.own.stub_tables import type_of
from gridproof.formats.own.tokens import Edits, Written, top_table
from gridproof.formats.own.toml import parse_toml, read_toml
from gridproof.formats.own.toml_writer import givens_picture, rule_table, toml_value, written_value
from gridproof.formats.own.typed_grids import picture_cells, read_digits, read_givens
from gridproof.puzzle import Puzzle, Rule


def edited_text(before: Puzzle, after: Puzzle, fates: Sequence[Rule | None]) -> str | None:
    """The file of `before`, changed so that it reads as `after`. None if it has no such file.

    `fates` has what became of each rule of `before`. The givens of `after` are among its own.
    """
    text = before.glossary.file_text
    if not reads_as(text, before):
        return None
    edits, top = Edits(text), top_table(text)
    if after.givens != before.givens:
        (literal,) = top.keys["givens"].tokens
        edits.put([literal], next(_literals(literal[0], after)))
    tables = {key.lower(): value for key, value in parse_toml(text).items()}.get("rules", [])
    changes = iter(zip(before.rules, fates))
    for table, written in zip(tables, top.keys.get("rules", Written()).items):
        if any(stub.name == type_of(table) for stub in before.stubs):
            continue
        own = [next(changes) for _ in spelt_out(table, before)]
        if any(old is not new for old, new in own):
            _edit_table(edits, written, own, after)
    return edited if reads_as(edited := edits.made(), after) else None


def reads_as(text: str, puzzle: Puzzle) -> bool:
    """Whether the text is a file of this very puzzle, apart from what is marked as unread."""
    with suppress(PuzzleError):
        return bool(text) and replace(read_toml(text), unread=puzzle.unread) == puzzle
    return False


def _edit_table(
    edits: Edits, written: Written, own: list[tuple[Rule, Rule | None]], puzzle: Puzzle
) -> None:
    """`own` has the rules for which the table stands, each with what it became."""
    left = [new for _, new in own if new]
    if not left:
        edits.put(written.tokens + written.comma)
        return
    old, new = own[0][0], left[0]
    changed = {
        name: written_value(getattr(new, key.field))
        for name, key in rule_keys(type(new)).items()
        if not own[1:] and getattr(new, key.field) != getattr(old, key.field)
    }
    if changed and changed.keys() <= written.keys.keys():
        for name, value in changed.items():
            is_list = written.keys[name].items and isinstance(value, str)
            edits.put(written.keys[name].tokens, toml_value(value.split() if is_list else value))
        return
    tables = [rule_table(rule, puzzle.glossary) for rule in left]
    if written.tokens[0][0] == "{":
        edits.put(written.tokens, ",\n  ".join(map(toml_value, tables)))
    else:
        keys = ("".join(f"\n{k} = {toml_value(v)}" for k, v in table.items()) for table in tables)
        edits.put(written.tokens, "\n\n".join(f"[[rules]]{each}" for each in keys))


def _literals(literal: str, puzzle: Puzzle) -> Iterator[str]:
    """Ways to write the givens that are left, those most like the old string first."""
    held = picture_cells(str(parse_toml(f"it = {literal}")["it"]), puzzle.board)
    marks = Counter(word for word in held.values() if word and not read_digits(word, puzzle.digits))
    gone = [bool(read_digits(w, puzzle.digits)) and c not in puzzle.givens for c, w in held.items()]
    for blank in (*(mark for mark, _ in marks.most_common(1)), "."):
        with suppress(PuzzleError):
            blanked = _blanked(literal, list(zip(held.values(), gone)), blank)
            picture = parse_toml(f"it = {blanked}")["it"]
            if read_givens(str(picture), puzzle.board, puzzle.digits) == puzzle.givens:
                yield blanked
    yield f'"""\n{givens_picture(puzzle)}"""'


def _blanked(literal: str, words: list[tuple[str, bool]], blank: str) -> str:
    """The string with a blank for each of its words that is gone, and all else in its place."""
    # The letter of an escape such as \n is no digit.
    searched = re.sub(r"\\[a-z]", "  ", literal)
    parts, done = [], 0
    for word, is_gone in words:
        if re.search(r"[^\W_]", word) and (start := searched.find(word, done)) >= 0:
            parts += [literal[done:start], blank.rjust(len(word)) if is_gone else word]
            done = start + len(word)
    return "".join([*parts, literal[done:]])
