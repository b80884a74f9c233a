"""Turning what a puzzle only draws, or only says, into rules."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from gridproof.errors import PuzzleError, place, quoted
from gridproof.formats.drawings.naming import looks_called, named, split_naming, with_definitions
from gridproof.formats.sources import read_file
from gridproof.puzzle import Puzzle
from gridproof.puzzle.unread import by_look


class Interpretation(NamedTuple):
    namings: Sequence[str] = ()
    guess: bool = False
    definitions: str = ""
    """The text of a file of definitions."""

    def of(self, puzzle: Puzzle, looks_must_exist: bool = True) -> Puzzle:
        if self.definitions:
            with place("the definitions"):
                puzzle = with_definitions(puzzle, self.definitions)
        looks = list(by_look(puzzle.unread))
        puzzle, left = _apply(puzzle, list(map(split_naming, self.namings)))
        if self.guess:
            from gridproof.formats.guessing.guess import guessed

            # Guessing may itself leave something unread, which the rest may name.
            puzzle, left = _apply(guessed(puzzle), left)
        if left and looks_must_exist:
            known = "".join(f"\n  {look}" for look in looks)
            raise PuzzleError(
                f"--as: nothing unread has the look {quoted(left[0][0])}"
                + (f"; there are:{known}" if known else "")
            )
        return puzzle


def _apply(puzzle: Puzzle, pairs: list[tuple[str, str]]) -> tuple[Puzzle, list[tuple[str, str]]]:
    """Also gives the pairs that name nothing."""
    found = [(look, rule) for name, rule in pairs for look in looks_called(name, puzzle)]
    return named(puzzle, found), [pair for pair in pairs if not looks_called(pair[0], puzzle)]


def interpretation(
    namings: Sequence[str], guess: bool, define: str | os.PathLike[str] | None
) -> Interpretation:
    namings = [namings] if isinstance(namings, str) else list(namings)
    for naming in namings:
        split_naming(naming)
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
