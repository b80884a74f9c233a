"""Giving each look the rule that the text, or else convention, has for it.

The stored solution is consulted once a reading is chosen, and only to reject it. No other is
then tried: one that was picked because it fits would be a rule that the setter never stated.
"""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from gridproof.errors import PuzzleError
from gridproof.formats.own.namings import with_drawings_as
from gridproof.formats.words.lexicon import MODIFIERS
from gridproof.formats.words.looks import rules_for_looks
from gridproof.formats.words.statements import (
    RulesText,
    Statement,
    changes_every_clue,
    kinds_of_clue,
    read_rules_text,
)
from gridproof.puzzle import Puzzle, Rule, Solution
from gridproof.puzzle.look import Look
from gridproof.puzzle.plain import FilledGrid, layout_faults, with_values
from gridproof.puzzle.unread import Guesses, Unread, by_look

_TEXT = Look("rules text")
_NEGATIVES = {
    "negative-kropki": {"white": "differences=[]", "black": "ratios=[]"},
    "negative-xv": {"v": "sums=[10]", "x": "sums=[5]"},
}
"""For each rule that says "all are given", the keys that leave one kind of clue out of it."""


def guessed(puzzle: Puzzle) -> Puzzle:
    """The puzzle with the rules that can be guessed. `doubts` finds what is left of its text."""
    text, guessing = read_rules_text(puzzle, puzzle.notes), _Guessing(puzzle)
    groups = by_look(
        part._replace(label="") if part.look.is_cage and part.label == "?" else part
        for part in puzzle.unread
    )
    # Modifiers go first, since every clue then reads other values than the stored digits.
    for each in text.statements:
        if MODIFIERS.intersection(each.words) and changes_every_clue(each, text.statements):
            guessing.add(_TEXT, [each.rule], [Unread(_TEXT)])
    for look, rules in rules_for_looks(puzzle, text, guessing.is_tested).items():
        if guessing.add(look, rules, groups[look]):
            del groups[look]
            if rules == ["sum"] and look.noun == "cage" and not _lets_cages_repeat(text):
                guessing.weak_point = (
                    "the text does not say whether digits may repeat in a cage, and we let them"
                )
    _add_to_bare_cages(guessing, text)
    for look in _decorations(groups, text) if guessing.is_tested else ():
        guessing.made.append(f"{look}=ignore")
        guessing.weak_point = f"we took the {look} for decoration"
        del groups[look]
    unread = [part for part in puzzle.unread if part.look in groups]
    for rule in dict.fromkeys(_whole_board_rules(guessing.puzzle, text.statements, unread)):
        guessing.add(_TEXT, [rule], [Unread(_TEXT)])
    made, rejected = tuple(guessing.made), tuple(guessing.rejected)
    guesses = Guesses(made, tuple(text.unmatched), rejected, guessing.weak_point)
    return replace(guessing.puzzle, unread=tuple(dict.fromkeys(unread)), guesses=guesses)


class _Guessing:
    """A puzzle, while guesses are added to it."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self._stored = puzzle, _stored_solution(puzzle)
        self.made: list[str] = []
        self.rejected: list[str] = []
        self.weak_point = ""

    @property
    def is_tested(self) -> bool:
        """Whether each guess is tried on a stored solution."""
        return self._stored is not None

    def add(self, look: Look, rules: Sequence[str], drawings: Sequence[Unread]) -> bool:
        """Reads the drawings as all of these rules, or as none, and says which."""
        read, made = self.puzzle, []
        for rule in rules:
            try:
                before, read = read, with_drawings_as(read, drawings, rule)
            except PuzzleError:
                return False
            added = read.rules[len(before.rules) :]
            slopes = {vars(other)["slope"] for other in before.rules if other.type == "diagonal"}
            has_both_diagonals = look == _TEXT and rule == "diagonal" and len(slopes) > 1
            if set(added) <= set(before.rules) or has_both_diagonals:
                read = before
                continue
            if self._stored and len(read.layers) > 1:
                self._stored = None
                self.weak_point = f"the stored solution does not show where the {added[0].type} are"
            if self._stored and not _hold(added, read, self._stored):
                self.rejected.append(f"{look}={rule}")
                return False
            made.append(f"{look}={rule}")
        self.puzzle = read
        self.made += made
        return True


def _add_to_bare_cages(guessing: _Guessing, text: RulesText) -> None:
    """The link may state only that a cage's digits differ, and leave the rest to its text."""
    killers = [vars(rule) for rule in guessing.puzzle.rules if rule.type == "killer"]
    cages = [Unread(Look("cage"), cage["cells"]) for cage in killers if cage["sum"] is None]
    said = {s.rule for s in text.statements if s.convention.forms == (Look("cage"),)}
    if said and cages and len(cages) == len(killers) and not text.unclear:
        guessing.add(Look("cage"), sorted(said), cages)


def _decorations(looks: Iterable[Look], text: RulesText) -> list[Look]:
    """Colouring and pictures of which a text that explains the other clues says nothing."""
    explained = [each for each in text.statements if each.is_explained and each.convention.forms]
    if text.unclear or not explained:
        return []
    is_shading_a_clue = any(Look("shading") in each.convention.forms for each in text.statements)
    return [
        look
        for look in looks
        if (look.noun == "shading" and not is_shading_a_clue)
        or any(unicodedata.category(sign) == "So" and sign > "\u25ff" for sign in look.noun)
    ]


def _lets_cages_repeat(text: RulesText) -> bool:
    return any(each.type == "sum" and "mayrepeat" in each.words for each in text.statements)


def _hold(rules: Sequence[Rule], puzzle: Puzzle, stored: Solution) -> bool:
    grid = FilledGrid(puzzle, stored)
    return all(rule.holds(grid, stored) for rule in rules)


def _stored_solution(puzzle: Puzzle) -> Solution | None:
    """Only if it is a whole answer to the bare grid: digits are all that a link stores."""
    if len(puzzle.layers) > 1 or len(puzzle.stored_solution) != len(puzzle.board.cells):
        return None
    solution = Solution({cell: (digit,) for cell, digit in puzzle.stored_solution.items()})
    if puzzle.board.extra or any(layout_faults(puzzle, solution)):
        return None
    return with_values(puzzle, solution)


def _whole_board_rules(
    puzzle: Puzzle, statements: Sequence[Statement], unread: Sequence[Unread]
) -> Iterator[str]:
    kinds: set[str] = set()
    for statement in statements:
        if statement.rule == "all given":
            kinds |= kinds_of_clue(statement, statements)
        elif statement.rule and not (statement.convention.forms or MODIFIERS & {*statement.words}):
            yield from statement.rule.split("; ")
    types = {rule.type for rule in puzzle.rules}
    # A drawing that is still unread may be one of the dots, and then it lifts the ban.
    if "" in kinds or any(len(part.cells) == 2 for part in unread):
        return
    for type, without in _NEGATIVES.items():
        if kinds & without.keys() and type not in types:
            yield " ".join([type, *(keys for kind, keys in without.items() if kind not in kinds)])
