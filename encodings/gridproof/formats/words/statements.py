"""What a rules text states, and which of its sentences cannot be followed.

A *clause* is a run of a sentence's claims on one subject, and a *passage* is a run of clauses on
one subject. A sentence is followed if each of its claims is part of a statement.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from gridproof.formats.words.asides import is_aside
from gridproof.formats.words.claims import Claim, Subject, claims_in
from gridproof.formats.words.conventions import (
    allows,
    conventions,
    is_named_by,
    matches,
    numbers_for,
)
from gridproof.formats.words.lexicon import (
    DRAWINGS,
    GRAMMAR,
    INKS,
    MODIFIERS,
    NAMES,
    NEAREST_COLOURS,
)
from gridproof.formats.words.sentences import sentences
from gridproof.puzzle import Puzzle
from gridproof.puzzle.profile import Convention

MAX_SENTENCE = 600
MAX_SENTENCES = 200
"""Longer texts are not followed, and so stay in doubt."""
_MOST_CLAIMS = 20
_LONGEST_PASSAGE = 6
_NO_REPEATS = ("renban", "nabner")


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


class _Clause(NamedTuple):
    sentence: str
    claims: tuple[Claim, ...]


def read_rules_text(puzzle: Puzzle, notes: str) -> RulesText:
    """What each sentence of the notes states. The puzzle gives its digits and sizes."""
    text, clauses, only_examples = RulesText({}, [], []), list[_Clause](), set()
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
            clauses += (_Clause(sentence, run) for run in _on_one_subject(claims))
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


def _on_one_subject(claims: Sequence[Claim]) -> list[tuple[Claim, ...]]:
    runs: list[tuple[Claim, ...]] = []
    for claim in claims:
        old, new = Subject.of(*runs[-1]) if runs else None, Subject.of(claim)
        is_headed = runs and _is_heading(runs[-1]) and new.things & {"line", "circle"}
        if old is not None and old.may_be(new._replace(things=frozenset()) if is_headed else new):
            runs[-1] += (claim,)
        else:
            runs.append((claim,))
    return runs


def _passages(clauses: Sequence[_Clause]) -> Iterator[list[_Clause]]:
    passage: list[_Clause] = []
    for clause in clauses:
        old = Subject.of(*(claim for each in passage for claim in each.claims))
        new = Subject.of(*clause.claims)
        is_heading = all(_is_heading(each.claims) for each in passage)
        is_narrower = new.colours - old.colours or new.names - old.names
        is_new = not old.may_be(new) or (is_narrower and not is_heading and old.things)
        if is_new or len(passage) == _LONGEST_PASSAGE:
            yield passage
            passage = []
        passage.append(clause)
    yield passage


def _followed(clauses: Sequence[_Clause]) -> dict[str, list[Readings]]:
    """The sentences that are followed. No statement may rest on one that is not."""
    passages, lost = list(_passages(clauses)), set[str]()
    while True:
        found: dict[str, list[Readings]] = {}
        for passage in passages:
            kept = tuple(clause for clause in passage if clause.sentence not in lost)
            for clause, readings in zip(kept, _read(kept, len(conventions()))):
                found.setdefault(clause.sentence, []).extend(readings)
        more = {s for s, claims in found.items() if not all(claims) or _is_twisted(claims)}
        if not more:
            return found
        lost |= more


@lru_cache(maxsize=256)
def _read(passage: tuple[_Clause, ...], known: int) -> list[list[Readings]]:
    found: list[list[Readings]] = [[[] for _ in clause.claims] for clause in passage]
    for convention in conventions():
        for statement, places in _explanations(convention, passage):
            for clause, claim in places:
                found[clause][claim].append(statement)
    # Of two rules, the one that accounts for all that the other does and more is the one meant.
    spans: dict[Statement, set[tuple[int, int]]] = {}
    for n, readings in enumerate(found):
        for k, claim_readings in enumerate(readings):
            for each in claim_readings:
                spans.setdefault(each, set()).add((n, k))
    lesser = {a for a, b in permutations(spans, 2) if spans[a] < spans[b] and _is_part_of(a, b)}
    found = [[[s for s in claim if s not in lesser] for claim in clause] for clause in found]
    for clause, readings in zip(passage, found):
        subject = Subject.of(*clause.claims)
        for k, claim in enumerate(clause.claims):
            if not readings[k] and (named := _names(claim)):
                words = (*claim, *(() if Subject.of(claim).colours else sorted(subject.colours)))
                readings[k] = [Statement(each, each.rule, words, False) for each in named]
        # A colour in brackets belongs to the name beside it.
        named_here = [each for claim in readings for each in claim if not each.is_explained]
        for k, claim in enumerate(clause.claims):
            if not readings[k] and _is_a_colour(claim):
                readings[k] = [each for each in named_here if each.convention.forms]
    return found


def _is_part_of(lesser: Statement, greater: Statement) -> bool:
    return lesser.type == greater.type or (lesser.is_of_lines and lesser.type == "killer")


def _names(claim: Claim) -> list[Convention]:
    return [each for each in conventions() if is_named_by(each, claim)]


def _is_heading(claims: Sequence[Claim]) -> bool:
    """Whether it only names a rule, and perhaps its colour."""
    named = [claim for claim in claims if not _is_a_colour(claim)]
    return bool(named) and all(any(each.rule for each in _names(claim)) for claim in named)


def _is_a_colour(claim: Claim) -> bool:
    return bool(Subject.of(claim).colours) and INKS.issuperset(set(claim) - {"line", "given", "in"})


def _explanations(
    convention: Convention, passage: Sequence[_Clause]
) -> Iterator[tuple[Statement, list[tuple[int, int]]]]:
    """The convention's statements in this passage, each with the places of its claims."""
    if not convention.says:
        return
    said: dict[int, list[Claim]] = {}
    places: dict[int, list[tuple[int, int]]] = {}
    for n, clause in enumerate(passage):
        fitting = {
            k: claim
            for k, claim in enumerate(_with_subjects(convention, passage, n))
            if allows(convention, claim)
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
        is_explained = not all(_names(claim) or _is_a_colour(claim) for claim in own)
        return Statement(convention, convention.rule.format(*found), words, is_explained)

    whole = [n for n in said if stated_by([n])]
    if not whole:
        groups = [list(said)] if len(said) > 1 else []
    else:
        # Beside a whole statement, another sentence in its words may yet say something new.
        groups = [[n] for n in whole]
        for n in said.keys() - whole:
            is_heading = _is_heading(passage[n].claims)
            if is_heading or matches(convention.remarks, said[n]):
                min(groups, key=lambda group: abs(group[0] - n - 0.1 * is_heading)).append(n)
    for group in groups:
        if statement := stated_by(sorted(group)):
            yield statement, [place for n in group for place in places[n]]


def _with_subjects(convention: Convention, passage: Sequence[_Clause], n: int) -> Iterator[Claim]:
    """The claims of one clause. One that names no drawing is about those that came before it."""
    claims = passage[n].claims
    subject = Subject.of(*claims)
    refers_back = any("it" in claim[:3] or "allgiven" in claim for claim in claims)
    if not subject.things and (convention.forms or refers_back):
        subject = Subject.of(*(claim for clause in passage[: n + 1] for claim in clause.claims))
    elif not subject.colours and (refers_back or all(_is_heading(c.claims) for c in passage[:n])):
        earlier = Subject.of(*(claim for clause in passage[:n] for claim in clause.claims))
        subject = subject._replace(colours=earlier.colours)
    for claim in claims:
        own = Subject.of(claim)
        things = () if own.things else sorted(subject.things & DRAWINGS)
        colours = () if own.colours or (own.things and not convention.forms) else subject.colours
        yield (
            claim if _names(claim) and not convention.forms else (*claim, *things, *sorted(colours))
        )


def _is_twisted(claims: list[Readings]) -> bool:
    """Whether claims that are each known make another rule between them."""
    drawn = [claim[0] for claim in claims if all(each.convention.forms for each in claim)]
    # Beside an explanation, a clue's name must be its label: not "consecutive and odd".
    bare = [each for each in drawn if not each.is_explained and "be" not in each.words]
    has_a_stray_name = bool(bare) and any(each.is_explained for each in drawn)
    may_repeat = any("mayrepeat" in each.words for claim in claims for each in claim)
    return has_a_stray_name or (may_repeat and any(s.type in _NO_REPEATS for s in drawn))
