"""A formula that a stub may well want. It is only ever offered, in a comment."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gridproof.catalogue.usual_rules import usual_rule
from gridproof.errors import PuzzleError
from gridproof.formats.drawings.clue_keys import tables_for
from gridproof.formats.interpretation import interpret
from gridproof.formats.own.namings import rule_in_words
from gridproof.formats.stubs.tables import LABEL_KEYS, with_type
from gridproof.language.functions import FUNCTIONS
from gridproof.puzzle import Puzzle
from gridproof.puzzle.stub import Stub

_LIFTED_BY_CLUES = ("negative-kropki", "negative-xv")


def suggestions(stub: Stub, sentences: Sequence[str], puzzle: Puzzle) -> Iterator[str]:
    """What its own sentences say, apart from the rest of the text, or else what is usual."""
    bans = [rule.type for rule in puzzle.rules if rule.type in _LIFTED_BY_CLUES]
    if bans and any(len(drawing.cells) == 2 for drawing in stub.drawings):
        # A call would leave the ban on the pair, which is too strict and may feign uniqueness.
        yield f"No formula lifts {bans[0]}. If these clues should, convert again with --as."
        return
    rule, reason = _rule_in(sentences, stub, puzzle), "Read alone, its text says"
    if not rule:
        rule, reason = usual_rule(stub.look), "Elsewhere such a drawing often means"
    rejected = puzzle.guesses.rejected if puzzle.guesses else ()
    if f"{stub.look}={rule}" in rejected:
        reason = "The stored solution breaks the first guess, which was"
    if rule and (formula := _formula(rule, stub, puzzle)):
        yield f"{reason}: {formula}"


def _rule_in(sentences: Sequence[str], stub: Stub, puzzle: Puzzle) -> str | None:
    if not sentences:
        return None
    notes = "\n\n".join(sentences)
    alone = replace(puzzle, title="", notes=notes, unread=stub.drawings, stubs=(), guesses=None)
    try:
        read = interpret(alone, guess=True)
    except PuzzleError:
        return None
    made, start = read.guesses.made if read.guesses else (), f"{stub.look}="
    rules = [each.removeprefix(start) for each in made if each.startswith(start)]
    return rules[0] if len(made) == len(rules) == 1 and not read.unread else None


def _formula(rule: str, stub: Stub, puzzle: Puzzle) -> str | None:
    """A call of the built-in rule with the stub's keys, if one states it for every clue."""
    keys, calls = stub.definition["keys"], set()
    label_key = next((key for key in LABEL_KEYS if key in keys), None)
    try:
        written = rule_in_words(rule)
        tables = tables_for(written, stub.drawings, puzzle.board, puzzle.glossary)
        if len(tables) != len(stub.clues):
            return None  # It makes one rule of them all.
        for table in tables:
            arguments = ["loop=loop"] if "loop" in keys else []
            for key, value in table.items():
                if key == "cells" and key in keys:
                    arguments.insert(0, "cells=cells")
                elif key in written:
                    arguments += [f"{key}={value!r}"] if key != "type" else []
                elif key != "loop":
                    is_place = key in ("cells", "at", "circle") and "cell" in keys
                    source = key if key in keys else "cell" if is_place else label_key
                    arguments.append(f"{key}={source}")
            calls.add(_call(written["type"], ", ".join(arguments)))
        formula = calls.pop()
        with_type(puzzle, stub.name, {**stub.definition, "holds": formula})
    except PuzzleError:
        return None
    return None if calls else formula


def _call(kind: str, arguments: str) -> str:
    word = kind.replace("-", "_")
    return f"rule({kind!r}, {arguments})" if word in FUNCTIONS else f"{word}({arguments})"
