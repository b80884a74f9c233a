"""Who a claim speaks of, where that is said in the claims around it.

A *clause* is a run of a sentence's claims on one subject, and a *passage* is a run of clauses on
one subject.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from gridproof.catalogue.registry import Profiles, from_profiles
from gridproof.formats.words.claims import Claim, Subject
from gridproof.formats.words.conventions import conventions, is_named_by
from gridproof.formats.words.lexicon import DRAWINGS, INKS
from gridproof.puzzle.profile import Convention

_LONGEST_PASSAGE = 6


class Clause(NamedTuple):
    """Some claims of one sentence."""

    sentence: str
    claims: tuple[Claim, ...]


def on_one_subject(claims: Sequence[Claim]) -> list[tuple[Claim, ...]]:
    """A sentence's claims, cut wherever the subject changes."""
    runs: list[tuple[Claim, ...]] = []
    for claim in claims:
        old, new = Subject.of(*runs[-1]) if runs else None, Subject.of(claim)
        # After a heading, or alone in brackets, a line or a circle is a part of the same clue.
        is_a_part = runs and is_heading(runs[-1]) and new.things & {"line", "circle"}
        is_headed = is_a_part or is_a_colour(claim)
        if old is not None and old.may_be(new._replace(things=frozenset()) if is_headed else new):
            runs[-1] += (claim,)
        else:
            runs.append((claim,))
    return runs


def passages_of(clauses: Sequence[Clause]) -> Iterator[list[Clause]]:
    """The clauses, cut wherever the subject changes or narrows."""
    passage: list[Clause] = []
    for clause in clauses:
        old = Subject.of(*(claim for each in passage for claim in each.claims))
        new = Subject.of(*clause.claims)
        heads = all(is_heading(each.claims) for each in passage)
        is_narrower = new.colours - old.colours or new.names - old.names
        is_new = not old.may_be(new) or (is_narrower and not heads and old.things)
        if is_new or len(passage) == _LONGEST_PASSAGE:
            yield passage
            passage = []
        passage.append(clause)
    yield passage


def with_subjects(convention: Convention, passage: Sequence[Clause], n: int) -> Iterator[Claim]:
    """The claims of one clause. One that names no drawing is about those that came before it."""
    claims = passage[n].claims
    subject = Subject.of(*claims)
    refers_back = any("it" in claim[:3] or "allgiven" in claim for claim in claims)
    if not subject.things and (convention.forms or refers_back):
        subject = Subject.of(*(claim for clause in passage[: n + 1] for claim in clause.claims))
    elif (
        convention.forms
        and not subject.colours
        and (refers_back or all(is_heading(c.claims) for c in passage[:n]))
    ):
        earlier = Subject.of(*(claim for clause in passage[:n] for claim in clause.claims))
        subject = subject._replace(colours=earlier.colours)
    for claim in claims:
        own = Subject.of(claim)
        things = () if own.things else sorted(subject.things & DRAWINGS)
        colours = () if own.colours or (own.things and not convention.forms) else subject.colours
        yield (
            claim
            if named_by(claim) and not convention.forms
            else (*claim, *things, *sorted(colours))
        )


def named_by(claim: Claim) -> list[Convention]:
    """The conventions of which the claim is just the name."""
    return _namings()(claim)


@from_profiles
def _namings(profiles: Profiles) -> Callable[[Claim], list[Convention]]:
    """It remembers its answers, for as long as the types of rule stay the same."""
    return lru_cache(4096)(lambda claim: [c for c in conventions() if is_named_by(c, claim)])


def is_heading(claims: Sequence[Claim]) -> bool:
    """Whether it only names a rule, and perhaps its colour."""
    named = [claim for claim in claims if not is_a_colour(claim)]
    return bool(named) and all(any(each.rule for each in named_by(claim)) for claim in named)


def is_a_colour(claim: Claim) -> bool:
    """Whether it is like "green line" or "marked in blue"."""
    return bool(Subject.of(claim).colours) and INKS.issuperset(set(claim) - {"line", "given", "in"})
