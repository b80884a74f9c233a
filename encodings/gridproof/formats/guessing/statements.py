"""What a rules text states, and which of its sentences cannot be followed."""

import re
from difflib import get_close_matches
from functools import cache
from typing import NamedTuple

from gridproof.formats.guessing.conventions import (
    ANYWHERE,
    BESIDE_A_NAME,
    COLOURS,
    DRAWN,
    WHOLE_BOARD,
    Convention,
)
from gridproof.formats.guessing.wording import clauses, sentences
from gridproof.puzzle import Puzzle

MAX_SENTENCE = 600
MAX_SENTENCES = 200
"""Longer texts are not followed, and so stay in doubt."""
_MOST_CLAUSES = 12
_RULE_LIKE = re.compile(
    r"\b(digit|alldigit|number|cell|value|sum|must|differ\w*|row|column|box|house|line|cage|dot"
    r"|circle|square|arrow|clue|grid|region|except|rule|apply|applie|constraint|liar|lying|false"
    r"|wrong|wrogn|invalid|broken|consecutive|adjacent|diagonal\w*|odd|prime|thermo\w*|kropki"
    r"|knight\w*|king|queen|anti\w+|shad\w+|negative|renban|killer|sandwich\w*|palindrom\w+"
    r"|doubler|ratio2|ignore\w*|count|outside|r\dc\d|\w*[a-z]{3}doku)\b"
)
_SHORT = 5
"""So few words may be a rule's name, whatever they are."""
_PLEASANTRIES = re.compile(r"\b(enjoy|fun|luck|thank|happy|that it|welcome|good)\b")


class Statement(NamedTuple):
    convention: Convention
    rule: str
    words: tuple[str, ...]
    is_explained: bool
    """If not, it is only named."""

    @property
    def colours(self) -> set[str]:
        """Those of the drawings that it speaks of."""
        words = " ".join(self.words).partition(" than ")[0].split()
        return set(words).intersection(COLOURS.split())


class RulesText(NamedTuple):
    statements: list[Statement]
    unmatched: list[str]
    unclear: list[str]
    """Those unmatched sentences that may well state a rule."""


def read_rules_text(puzzle: Puzzle) -> RulesText:
    text = RulesText([], [], [])
    for number, sentence in enumerate(sentences(puzzle.notes)):
        is_long = len(sentence) > MAX_SENTENCE or number >= MAX_SENTENCES
        parts = [] if is_long else [list(map(_respelt, part)) for part in clauses(sentence, puzzle)]
        if found := _statements_in(parts if len(parts) <= _MOST_CLAUSES else []):
            text.statements.extend(found)
            continue
        text.unmatched.append(" ".join(sentence.split()))
        if is_long or _may_be_a_rule(sentence, [word for part in parts for word in part]):
            text.unclear.append(text.unmatched[-1])
        if number == MAX_SENTENCES:
            break
    # A text of which nothing is known may be in another language.
    return text if text.statements else text._replace(unclear=text.unmatched)


def _may_be_a_rule(sentence: str, words: list[str]) -> bool:
    joined = " ".join(words)
    if _RULE_LIKE.search(joined) or not re.sub("[’“”•–—…]", "", sentence).isascii():
        return True
    is_aside = _PLEASANTRIES.search(joined) or re.search(r"\b(19|20)\d\d\b|^thi is\b", joined)
    return len(words) <= _SHORT and not is_aside


def _statements_in(parts: list[list[str]]) -> list[Statement]:
    """Empty unless the clauses fall into runs of which each states something. Long runs first."""
    from_here: dict[int, list[Statement]] = {len(parts): []}
    for start in reversed(range(len(parts))):
        for end in sorted(from_here, reverse=True):
            if stated := _stated_by(tuple(word for part in parts[start:end] for word in part)):
                from_here[start] = stated + from_here[end]
                break
    return from_here.get(0, [])


def _stated_by(words: tuple[str, ...]) -> list[Statement]:
    name = " ".join(word for word in words if word not in _words(BESIDE_A_NAME))
    conventions = (*WHOLE_BOARD, *DRAWN)
    named = [
        Statement(convention, convention.rule, words, is_explained=False)
        for convention in conventions
        if re.fullmatch(convention.name, name)
    ]
    return named or [found for each in conventions if (found := _explains(words, each))]


def _explains(words: tuple[str, ...], convention: Convention) -> Statement | None:
    others = set(words) - _words(ANYWHERE) - _words(convention.words)
    if not convention.says or any(not word.startswith("atleast") for word in others):
        return None
    text = " ".join(words)
    matches = [re.search(pattern, text) for pattern in convention.says]
    if not all(matches) or (convention.unless and re.search(convention.unless, text)):
        return None
    if len(others) != convention.rule.count("{}"):
        return None
    numbers = (word.removeprefix("atleast") for word in others)
    return Statement(convention, convention.rule.format(*numbers), words, is_explained=True)


@cache
def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


_SLIPS = (
    "separated",
    "respect",
    "respective",
    "thermometer",
    "palindrome",
    "orthogonally",
    "sudoku",
)


def _respelt(word: str) -> str:
    """Only words whose near misses mean nothing else are mended."""
    is_near = len(word) > 4 and any(word[:2] == known[:2] for known in _SLIPS)
    if not is_near or word in ("respectively", "orthogonal", "palindromic"):
        return word
    return next(iter(get_close_matches(word, _SLIPS, 1, 0.88)), word)
