"""Whether a puzzle's rules do what a sentence or a title says."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from gridproof.board import Cell, boxes, rectangle
from gridproof.formats.drawings.places import main_diagonals
from gridproof.formats.own.namings import rule_in_words
from gridproof.formats.words import titles
from gridproof.formats.words.lexicon import MODIFIERS
from gridproof.formats.words.statements import (
    Statement,
    changes_every_clue,
    kinds_of_clue,
    read_rules_text,
)
from gridproof.puzzle import Puzzle
from gridproof.puzzle.look import Look
from gridproof.puzzle.unread import by_look

_UNLESS_SAID: dict[str, dict[str, object]] = {
    "thermo": {"slow": False},
    "whisper": {"difference": 5},
    "modular": {"modulus": 3},
    "indexer": {"of": "column"},
    "doublers": {"distinct": True},
    "negators": {"distinct": True},
}
_BANS = {"white": ("differences", 1), "black": ("ratios", 2), "x": ("sums", 10), "v": ("sums", 5)}
_BOTH = re.compile(r"\b(both|each) (\w+ ){0,2}diagonal")
_NEGATIVE = ("negative-kropki", "negative-xv", "non-consecutive")


def sentences_in_doubt(puzzle: Puzzle, notes: str) -> Iterator[str]:
    """The sentences of a rules text that may state a rule which the puzzle lacks."""
    text = read_rules_text(puzzle, notes)
    carried, unclear = _Carried(puzzle, text.statements), {*text.unclear, *text.illustrated}
    for sentence, clauses in text.sentences.items():
        if (
            not all(map(carried.restates, clauses))
            if clauses and sentence not in unclear
            else sentence in unclear or carried.lacks_a_variant_in(sentence)
        ):
            yield sentence


def title_adds_a_rule(puzzle: Puzzle, title: str) -> bool:
    """Whether a title, a heading or a comment names or states a rule which the puzzle lacks."""
    if titles.reads_like_a_rule(title):
        return any(sentences_in_doubt(puzzle, title))
    # Beside a rules text, an unknown word is the puzzle's own name.
    is_unknown = not puzzle.notes.strip() and titles.names_an_unknown_variant(title)
    return is_unknown or _Carried(puzzle).lacks_a_variant_in(title)


class _Carried:
    """What a puzzle has, in the terms of its rules text. `statements` are all that text's."""

    def __init__(self, puzzle: Puzzle, statements: Sequence[Statement] = ()) -> None:
        self._puzzle, self._statements = puzzle, set(statements)
        self._looks = list(by_look(puzzle.unread))
        self._rules: dict[str, list[dict[str, Any]]] = {}
        for rule in puzzle.rules:
            self._rules.setdefault(rule.type, []).append(vars(rule))

    def restates(self, readings: Sequence[Statement]) -> bool:
        """Of the readings of a bare name one is enough, as "XV" needs no V."""
        is_named = not readings[0].is_explained
        return (any if is_named else all)(map(self._holds, readings))

    def lacks_a_variant_in(self, text: str) -> bool:
        """While a drawing is unread, it may be what is named."""
        return not any(part.cells for part in self._puzzle.unread) and any(
            self.types.isdisjoint(types) for _, types in titles.variants_in(text)
        )

    @cached_property
    def types(self) -> set[str]:
        """Its types of rule, those that cages spell out, and what is special about its board."""
        puzzle, usual = self._puzzle, boxes(self._puzzle.board)
        regions = {frozenset(region) for region in puzzle.regions}
        corners = [(r, c) for r in (2, 6) for c in (2, 6)]
        windows = (rectangle(Cell(r, c), Cell(r + 2, c + 2)) for r, c in corners)
        places = list(zip(*map(sorted, regions)))
        full = {cells for cells in self._distinct if len(cells) == len(puzzle.digits)}
        facts = {
            "irregular": puzzle.region_size or regions - set(map(frozenset, usual or ())),
            "grids": puzzle.board.grids,
            "modifier": puzzle.modifiers,
            "diagonal": self._slopes,
            "region-sum": any(
                all(any(region.issuperset(piece) for region in regions) for piece in rule["groups"])
                for rule in self._of("equal-sums")
            ),
            "inequality": any(len(rule["cells"]) == 2 for rule in self._of("thermo")),
            "windoku": self._distinct.issuperset(map(frozenset, windows)),
            "disjoint-groups": places and self._distinct.issuperset(map(frozenset, places)),
            "house": "windoku" in self._rules or full - regions - set(map(frozenset, puzzle.lines)),
        }
        return {*self._rules, *(name for name, holds in facts.items() if holds)}

    @cached_property
    def _distinct(self) -> set[frozenset[Cell]]:
        cages = (rule["cells"] for rule in self._of("killer"))
        return set(map(frozenset, (*self._puzzle.houses, *cages)))

    @cached_property
    def _slopes(self) -> set[str]:
        stated = {rule["slope"] for rule in self._of("diagonal")}
        return {
            slope
            for slope, cells in main_diagonals(self._puzzle.board).items()
            if stated & {slope, "both"} or cells in self._distinct
        }

    @cached_property
    def _banned(self) -> set[str]:
        """The kinds of clue of which all are given."""
        rules = list(self._of(*_NEGATIVE))
        return {kind for kind, (key, n) in _BANS.items() if any(n in rule[key] for rule in rules)}

    @cached_property
    def _may_repeat_in_a_cage(self) -> bool:
        cages = {frozenset(rule["cells"]) for rule in self._of("sum")} - self._distinct
        return any(not any(cage <= set(house) for house in self._puzzle.houses) for cage in cages)

    def _of(self, *types: str) -> Iterator[dict[str, Any]]:
        return (rule for name in types for rule in self._rules.get(name, ()))

    def _holds(self, statement: Statement) -> bool:
        forms, words = statement.convention.forms, set(statement.words)
        if any(map(statement.convention.reads, self._looks)):
            return True  # The drawing stops the verdict. Once it is named, this is asked again.
        match statement.rule.split():
            case []:
                return self._allows(statement)
            case ["all", "given"]:
                kinds = kinds_of_clue(statement, self._statements)
                drawn = {rule["dot"] for rule in self._of("kropki")} or {""}
                return self._banned >= (drawn if "" in kinds else set()) | kinds - {""}
            case ["non-consecutive"]:
                return "white" in self._banned
            case ["diagonal", *slope]:
                is_both = _BOTH.search(" ".join(statement.words)) if forms else not slope
                wanted = {"rising": "positive" in words, "falling": "negative" in words}
                return bool(self._slopes) and all(
                    name in self._slopes for name, said in wanted.items() if said or is_both
                )
            case ["killer"] if statement.is_of_lines:
                return self._lines_have_no_repeats(statement)
            case ["killer"] if Look("shading") in forms or "alldigit" in words:
                return "house" in self.types
            case ["killer"]:
                has_cages = bool(self.types & {"killer", "sum", "rellik"})
                return has_cages and not self._may_repeat_in_a_cage
            case ["sum"] if "mayrepeat" in words:
                return "sum" in self.types and not any(cage["sum"] for cage in self._of("killer"))
            case ["sum"]:
                has_sums = any(rule["sum"] is not None for rule in self._of("killer", "sum"))
                return has_sums and (statement.is_explained or not self._may_repeat_in_a_cage)
            case ["arrow" | "pill-arrow"]:
                return bool(self.types & {"arrow", "pill-arrow"})
        if statement.type == "kropki" and self._swaps_colours(statement):
            return False
        if Look("line") in forms and self._shares_its_lines(statement):
            return False
        if MODIFIERS & words and not changes_every_clue(statement, list(self._statements)):
            return False
        return all(map(self._has, statement.rule.split("; ")))

    def _has(self, written: str) -> bool:
        keys = rule_in_words(written)
        name = keys.pop("type")
        keys.pop("together", None)
        kind = keys.get("dot") or {10: "x", 5: "v"}.get(keys.get("sum", 0))
        if "by" not in keys and name in ("kropki", "sum") and kind in self._banned:
            return True
        keys = _UNLESS_SAID.get(name, {}) | keys
        usual_by = {"by": 1 if kind == "white" else 2} if name == "kropki" else {}
        return (not keys and name in self.types) or any(
            all(
                (usual_by.get(key) if rule[key] is None else rule[key])
                == (tuple(value) if isinstance(value, list) else value)
                for key, value in (usual_by | keys).items()
            )
            for rule in self._of(name)
        )

    def _lines_have_no_repeats(self, statement: Statement) -> bool:
        """Those that the text gives another rule, or else any, as cages without a sum."""
        types = {
            other.type
            for other in self._statements
            if other.is_of_lines and (other.colours & statement.colours or not statement.colours)
        }
        lines = [rule["cells"] for rule in self._of(*types - {"killer", "renban", "nabner"})]
        return self._distinct.issuperset(map(frozenset, lines)) and bool(types & self.types)

    def _allows(self, statement: Statement) -> bool:
        """For what adds no rule: the board's own rules, and what is said not to be a rule."""
        puzzle, words = self._puzzle, set(statement.words)
        if "notall" in words:
            kinds = kinds_of_clue(statement, self._statements) - {""}
            return not self._banned or bool(kinds - self._banned)
        if "mayrepeat" in words:
            forbids, allows = (
                ("diagonal", "little-killer") if "diagonal" in words else ("renban", "")
            )
            return forbids not in self.types or (allows or "arrow") in self.types
        if "irregular" in words:
            return puzzle.latin and "irregular" in self.types
        if (
            "given" in words
            and words & {"region", "alldigit", "differ"}
            and not words & {"house", "box"}
        ):
            return bool(self.types & {"irregular", "house"})
        has_regions = bool(puzzle.regions or puzzle.region_size)
        return (has_regions or not words & {"sudoku", "house", "box", "region"}) and (
            bool(puzzle.lines or puzzle.board.is_hex)
            or not words & {"sudoku", "house", "rowcolumn", "row", "column"}
        )

    def _swaps_colours(self, statement: Statement) -> bool:
        guessed = self._puzzle.guesses.made if self._puzzle.guesses else ()
        others = statement.colours - {statement.convention.colours}
        return any(f"{colour} dot={statement.rule}" not in guessed for colour in others)

    def _shares_its_lines(self, statement: Statement) -> bool:
        """Whether the text gives lines of this colour a second rule, which they do not all have."""
        names = {
            other.type
            for other in self._statements
            if other.is_of_lines and other.colours & statement.colours and other.type != "killer"
        }
        lines = ([rule.get("cells", ()) for rule in self._of(name)] for name in names)
        covered = {frozenset().union(*cells) for cells in lines}
        return len(covered) > 1 and bool(names - {"thermo", "between", statement.type})
