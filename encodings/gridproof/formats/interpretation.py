"""Turning what a puzzle only draws, or only says, into rules."""

import os
import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from gridproof.errors import PuzzleError, place, quoted
from gridproof.formats.decoding import read_file
from gridproof.formats.link_doubts import sentences_not_ours, sentences_resting_on_drawings
from gridproof.formats.own.document import OWN_NAMES, reread
from gridproof.formats.own.misplaced import require_no_lost_rules
from gridproof.formats.own.namings import with_drawings_as
from gridproof.formats.own.stub_tables import BETWEEN_SENTENCES
from gridproof.formats.own.toml import parse_toml
from gridproof.formats.own.toml_writer import to_document
from gridproof.formats.words.doubts import with_sentences
from gridproof.puzzle import Puzzle
from gridproof.puzzle.look import Look
from gridproof.puzzle.unread import UNCLEAR_SENTENCE, by_look


class Interpretation(NamedTuple):
    """What `--as`, `--guess` and `--define` ask for, which may serve for many puzzles."""

    namings: Sequence[str] = ()
    guess: bool = False
    definitions: str = ""
    """The text of a file of definitions."""

    def of(self, puzzle: Puzzle, looks_must_exist: bool = True) -> Puzzle:
        """The puzzle, read so. With `looks_must_exist`, a naming that fits nothing is refused."""
        before = puzzle
        if self.definitions:
            with place("the definitions"):
                puzzle = _with_definitions(puzzle, self.definitions)
        looks = list(by_look(puzzle.unread))
        pairs = list(map(_look_and_rule, self.namings))
        for_sentences = [pair for pair in pairs if _looks_called(pair[0], [UNCLEAR_SENTENCE])]
        puzzle, left = _apply(puzzle, [pair for pair in pairs if pair not in for_sentences])
        # With fewer looks left, a second guess could read one that the first rightly would not.
        if guesses := self.guess and not puzzle.open_stubs:
            from gridproof.formats.words.guess import guessed

            puzzle = guessed(puzzle)
        puzzle, _ = _apply(_accounted_again(before, puzzle, guesses), for_sentences)
        if left and looks_must_exist:
            known = "".join(f"\n  {look}" for look in looks)
            raise PuzzleError(
                f"--as: nothing unread has the look {quoted(left[0])}"
                + (f"; there are:{known}" if known else "")
            )
        return puzzle


def _accounted_again(before: Puzzle, after: Puzzle, reads_notes: bool) -> Puzzle:
    """New rules may account for a sentence, and a drawing that was ignored no longer does."""
    listed = [part.label for part in before.unread if part.is_sentence]
    was, now = sentences_not_ours(before), sentences_not_ours(after)
    # What nobody listed is a puzzle file's own prose, or has been ignored already.
    passed_over = set(was) - set(listed)
    if reads_notes:
        passed_over -= set(sentences_not_ours(replace(before, title="")))
        passed_over |= {text for text in now if text not in listed and _is_stated(before, text)}
    # A stub's text lists the sentences that rest on its drawings, and naming those may settle them.
    from_notes = {*was, *(sentences_resting_on_drawings(before) if before.stubs else ())}
    from_elsewhere = [text for text in listed if text not in from_notes]
    others = tuple(part for part in after.unread if not part.is_sentence)
    sentences = [*from_elsewhere, *(text for text in now if text not in passed_over)]
    return with_sentences(replace(after, unread=others), sentences)


def _is_stated(puzzle: Puzzle, sentence: str) -> bool:
    """Whether the sentence is in the `text` of one of the puzzle's own formulas."""
    texts = {puzzle.glossary.text_of(it.type) or vars(it).get("text") for it in puzzle.rules}
    return any(sentence in text.split(BETWEEN_SENTENCES) for text in texts if isinstance(text, str))


def _apply(puzzle: Puzzle, pairs: list[tuple[str, str]]) -> tuple[Puzzle, list[str]]:
    """Reads each named look as its rule, or rules. Also gives the names that fit no look."""
    groups, done, unknown = by_look(puzzle.unread), set(), []
    for name, rule in pairs:
        of_stubs = [stub.look for stub in puzzle.open_stubs if stub.name == name]
        if not (looks := of_stubs or _looks_called(name, groups)):
            unknown.append(name)
        done.update(looks)
        for look in looks if rule.lower() != "ignore" else ():
            with place(f"--as {quoted(f'{look}={rule}')}"):
                puzzle = with_drawings_as(puzzle, groups[look], rule)
    return replace(puzzle, unread=tuple(p for p in puzzle.unread if p.look not in done)), unknown


def _look_and_rule(naming: str) -> tuple[str, str]:
    """A look may hold an equals sign of its own, within quotes."""
    match = re.fullmatch(r"((?:'[^']*'|[^=])+?)=(.*\S.*)", naming[:5000], re.DOTALL)
    if not match or len(naming) > 5000:
        raise PuzzleError(f'--as {quoted(naming)}: write it like "green line=whisper"')
    return match[1].strip(), match[2].strip()


def _looks_called(name: str, looks: Collection[Look]) -> list[Look]:
    """The look of that name or, failing that, all that differ from it only in shade or note."""
    wanted = _loosely(name)
    return (
        [look for look in looks if str(look) == name]
        or [look for look in looks if _loosely(look) == wanted]
        or [look for look in looks if _loosely(look.bare) == wanted]
    )


def _loosely(look: Look | str) -> str:
    words = re.sub("['\"]", "", str(look)).casefold().replace("gray", "grey").split()
    return " ".join(word.removesuffix("s") if len(word) > 3 else word for word in words)


def _with_definitions(puzzle: Puzzle, text: str) -> Puzzle:
    """The puzzle with the types, data, unknowns and rules of a file that has no board."""
    document, added = to_document(puzzle), parse_toml(text)
    require_no_lost_rules(added, text)
    stubs = [stub.name for stub in puzzle.open_stubs]
    for heading, entries in added.items():
        if heading == "rules" and isinstance(entries, list):
            document["rules"] += entries
        elif heading not in OWN_NAMES or not isinstance(entries, dict):
            raise PuzzleError(
                f"expected only [define], [data], [unknowns] and rules, not {quoted(heading)}"
            )
        elif twice := entries.keys() & {*document.get(heading, {}), *stubs}:
            raise PuzzleError(f"the puzzle has {quoted(min(twice))} under [{heading}] already")
        else:
            document[heading] = {**document.get(heading, {}), **entries}
    return reread(puzzle, document, text)


def interpretation(
    namings: Sequence[str], guess: bool, define: str | os.PathLike[str] | None
) -> Interpretation:
    """Check the namings and read the file of definitions, before any puzzle is opened."""
    namings = [namings] if isinstance(namings, str) else list(namings)
    for naming in namings:
        _look_and_rule(naming)
    if define is None:
        return Interpretation(namings, guess)
    with place(os.fspath(define)):
        return Interpretation(namings, guess, read_file(define))


def interpret(
    puzzle: Puzzle,
    *namings: str,
    guess: bool = False,
    define: str | os.PathLike[str] | None = None,
) -> Puzzle:
    """The puzzle with its drawings read as rules, as `--as`, `--guess` and `--define` read them.

    Each naming is like "green line=whisper difference=4". `puzzle.guesses` lists what was guessed.
    """
    return interpretation(namings, guess, define).of(puzzle)
