"""What a rules text states, and which of its sentences cannot be followed.

A sentence is followed if each of its claims is part of a statement.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, permutations
from typing import NamedTuple

from gridproof.formats.words.asides import is_aside
from gridproof.formats.words.claims import Claim, Subject, claims_in
from gridproof.formats.words.conventions import (
    allows,
    conventions,
    matches,
    numbers_for,
)
from gridproof.formats.words.lexicon import (
    DRAWINGS,
    GRAMMAR,
    MODIFIERS,
    NAMES,
    NEAREST_COLOURS,
)
from gridproof.formats.words.passages import (
    Clause,
    is_a_colour,
    is_heading,
    named_by,
    on_one_subject,
    passages_of,
    with_subjects,
)
from gridproof.formats.words.sentences import sentences
from gridproof.puzzle import Puzzle
from gridproof.puzzle.profile import Convention

MAX_SENTENCE = 600
MAX_SENTENCES = 200
"""Longer texts are not followed, and so stay in doubt."""
_MOST_CLAIMS = 20
_NO_REPEATS = ("renban", "nabner", "thermo")


class Statement(NamedTuple):
    """One reading of some claims: the rule that they state, and their terms."""

    convention: Convention
    rule: str
    words: tuple[str, ...]
    is_explained: bool
    """If not, it is only named."""

    @property
    def type(self) -> str:
        """The type of its rule, without the keys."""
        return self.rule.partition(" ")[0]

    @property
    def is_of_lines(self) -> bool:
        """Whether it speaks of lines through cells."""
        return any(form.noun == "line" for form in self.convention.forms)

    @property
    def colours(self) -> set[str]:
        """What it calls the colours of the drawings that it speaks of."""
        words = " ".join(self.words).partition(" than ")[0].split()
        return set(words).intersection(NEAREST_COLOURS)


Readings = list[Statement]
"""The statements that one claim is part of."""


class RulesText(NamedTuple):
    """A rules text, with the readings of each claim of its sentences."""

    sentences: dict[str, list[Readings]]
    """One that is not understood has none."""
    unclear: list[str]
    """Those that are neither understood nor mere asides, and so may change any rule."""
    illustrated: list[str]
    """Those with an example. It changes no rule, but we cannot check that it fits our reading."""

    @property
    def statements(self) -> list[Statement]:
        """Every reading of every claim, once."""
        found = (each for claims in self.sentences.values() for claim in claims for each in claim)
        return list(dict.fromkeys(found))

    @property
    def unmatched(self) -> list[str]:
        """The sentences that are not understood, asides included."""
        return [sentence for sentence, found in self.sentences.items() if not found]


_Place = tuple[int, int]
"""The number of a clause in its passage, and of a claim in that clause."""


def read_rules_text(puzzle: Puzzle, notes: str) -> RulesText:
    """What each sentence of the notes states. The puzzle gives its digits and sizes."""
    text, clauses, only_examples = RulesText({}, [], []), list[Clause](), set()
    for number, written in enumerate(dict.fromkeys(sentences(notes))):
        sentence = " ".join(written.split())
        text.sentences[sentence] = []
        if len(written) > MAX_SENTENCE or number == MAX_SENTENCES:
            text.unclear.append(sentence)
            if number == MAX_SENTENCES:
                break
            continue
        claims, has_example = claims_in(written, puzzle)
        text.illustrated.extend([sentence] if has_example else [])
        only_examples.update([sentence] if has_example and not claims else [])
        if len(claims) <= _MOST_CLAIMS:
            clauses += (Clause(sentence, run) for run in on_one_subject(claims))
    text.sentences.update(_followed(clauses))
    text.unclear.extend(
        sentence
        for sentence in text.unmatched
        if sentence not in (*text.unclear, *only_examples) and not is_aside(sentence)
    )
    return text


def kinds_of_clue(statement: Statement, statements: Iterable[Statement]) -> set[str]:
    """The dots and letters that it speaks of. "Dots" are those that the text knows, or else ""."""
    words = set(statement.words)
    kinds = words & {"white", "black", "x", "v"}
    kinds |= {"x", "v"} if "xv" in words and not kinds & {"x", "v"} else set()
    if words & {"dot", "kropki"} and not words & {"white", "black"}:
        rules = " ".join(other.rule for other in statements)
        kinds |= set(re.findall(r"dot=(\w+)", rules)) or (
            {"white", "black"} if "kropki" in words else {""}
        )
    return kinds


def changes_every_clue(modifier: Statement, statements: Sequence[Statement]) -> bool:
    """Whether the text has all clues read values, and only digits differ, as our rules do."""
    clues = [s for s in statements if s.convention.forms and s.type not in ("killer", "diagonal")]
    apart = (s for s in statements if s.type in ("killer", "diagonal", "anti-knight", "anti-king"))
    if any(re.search(r"value (\w+ ){0,3}differ|differ value", " ".join(s.words)) for s in apart):
        return False
    if scope := (DRAWINGS | NAMES - MODIFIERS).intersection(modifier.words):
        return all(scope.intersection(each.words) for each in clues)
    with_values = {each.rule for each in clues if "value" in each.words}
    return not with_values or with_values >= {each.rule for each in clues if each.is_explained}


def _followed(clauses: Sequence[Clause]) -> dict[str, list[Readings]]:
    """The sentences that are followed. No statement may rest on one that is not."""
    passages, lost = list(passages_of(clauses)), set[str]()
    while True:
        found: dict[str, list[Readings]] = {}
        for passage in passages:
            kept = tuple(clause for clause in passage if clause.sentence not in lost)
            for clause, readings in zip(kept, _read(kept)):
                found.setdefault(clause.sentence, []).extend(readings)
        more = {s for s, claims in found.items() if not all(claims) or _is_twisted(claims)}
        if not more:
            return found
        lost |= more


def _read(passage: Sequence[Clause]) -> list[list[Readings]]:
    """The readings of each claim of each clause."""
    spans: dict[Statement, set[_Place]] = {}
    for convention in conventions():
        for statement, places in _explanations(convention, passage):
            spans.setdefault(statement, set()).update(places)
    # Of two rules, the one that accounts for all that the other does and more is the one meant.
    lesser = {a for a, b in permutations(spans, 2) if spans[a] < spans[b] and _is_part_of(a, b)}
    return [
        [
            [each for each, places in spans.items() if (n, k) in places and each not in lesser]
            or _named(claim, clause)
            for k, claim in enumerate(clause.claims)
        ]
        for n, clause in enumerate(passage)
    ]


def _named(claim: Claim, clause: Clause) -> Readings:
    """What a bare name states. A colour in brackets belongs to the name beside it."""
    if is_a_colour(claim):
        others = (other for other in clause.claims if not is_a_colour(other))
        return [each for other in others for each in _named(other, clause) if each.convention.forms]
    colours = () if Subject.of(claim).colours else sorted(Subject.of(*clause.claims).colours)
    return [Statement(each, each.rule, (*claim, *colours), False) for each in named_by(claim)]


def _is_part_of(lesser: Statement, greater: Statement) -> bool:
    return lesser.type == greater.type or (lesser.is_of_lines and lesser.type == "killer")


def _is_the_base(claim: Claim) -> bool:
    """Such as "normal sudoku rules apply", which is no part of any other rule."""
    return "sudoku" in claim and GRAMMAR.issuperset(claim)


def _explanations(
    convention: Convention, passage: Sequence[Clause]
) -> Iterator[tuple[Statement, list[_Place]]]:
    """The convention's statements in this passage, each with the places of its claims."""
    if not convention.says or not any(allows(convention, c) for it in passage for c in it.claims):
        return
    said: dict[int, list[Claim]] = {}
    places: dict[int, list[_Place]] = {}
    for n, clause in enumerate(passage):
        fitting = {
            k: claim
            for k, claim in enumerate(with_subjects(convention, passage, n))
            if allows(convention, claim)
            and not (convention.rule and _is_the_base(clause.claims[k]))
        }
        says_something = not GRAMMAR.issuperset(term for k in fitting for term in clause.claims[k])
        if says_something and not matches(convention.unless, fitting.values()):
            said[n], places[n] = list(fitting.values()), [(n, k) for k in fitting]

    def stated_by(numbers: Sequence[int]) -> Statement | None:
        claims = [claim for n in numbers for claim in said[n]]
        if (found := numbers_for(convention, claims)) is None:
            return None
        words = tuple(term for claim in claims for term in claim)
        own = [passage[n].claims[k] for number in numbers for n, k in places[number]]
        is_explained = not all(named_by(claim) or is_a_colour(claim) for claim in own)
        return Statement(convention, convention.rule.format(*found), words, is_explained)

    whole = [n for n in said if stated_by([n])]
    if not whole:
        groups = [list(said)] if len(said) > 1 else []
    else:
        # Beside a whole statement, another sentence in its words may yet say something new.
        groups = [[n] for n in whole]
        for n in said.keys() - whole:
            heads = is_heading(passage[n].claims)
            if heads or matches(convention.remarks, said[n]):
                min(groups, key=lambda group: abs(group[0] - n - 0.1 * heads)).append(n)
    for group in groups:
        if statement := stated_by(sorted(group)):
            yield statement, [place for n in group for place in places[n]]


def _is_twisted(claims: list[Readings]) -> bool:
    """Whether claims that are each known make another rule between them."""
    drawn = [claim[0] for claim in claims if all(each.convention.forms for each in claim)]
    # Beside an explanation, a clue's name must be its label: not "consecutive and odd".
    named = [each for each in drawn if not each.is_explained and "apply" not in each.words]
    is_bare = any("be" not in each.words for each in named)
    has_a_stray_name = is_bare and any(each.is_explained for each in drawn)
    may_repeat = any("mayrepeat" in each.words for claim in claims for each in claim)
    if has_a_stray_name or (may_repeat and any(s.rule in _NO_REPEATS for s in drawn)):
        return True
    # In "quads and Xs are all given", the first name is no heading, and it is all given too.
    every = [each for claim in claims for each in claim]
    given = [kinds_of_clue(each, every) for each in every if each.rule == "all given"]
    return bool(given) and any(kinds_of_clue(s, every).isdisjoint(chain(*given)) for s in named)
