"""A sentence as claims: runs of terms, in which each negation and each role has been settled."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from gridproof.formats.words.idioms import without_idioms
from gridproof.formats.words.lexicon import (
    DRAWINGS,
    GRAMMAR,
    INKS,
    MODIFIERS,
    NAMES,
    NEAREST_COLOURS,
    RELATIONS,
    term_for,
)
from gridproof.puzzle import Puzzle

Claim = tuple[str, ...]
"""The terms between two commas or conjunctions."""

_END = re.compile(r"[,;:\n]|\s[-–—]+\s|\b(?:and|while|whereas|whilst|but|so|then)\b")
_BRACKETS = re.compile(r"[(\[{]([^()\[\]{}]*)[)\]}]")
_EXAMPLE = re.compile(
    r"\b(?:eg|for (?:example|instance)|(?<!an )examples?(?=[:,])|(?:such as|like)(?= \d))\b"
)
_NEGATED = {
    "repeat": "differ",
    "same": "differ",
    "equals": "differ",
    "itself": "differ",
    "consecutive": "notconsecutive",
    "decrease": "notdecrease",
    "sum": "notsum",
    "ratio2": "notratio2",
}
_SOFT = rf"(?: (?:{'|'.join(sorted(GRAMMAR | INKS))}))*"
_INK = "|".join(sorted(INKS))
_CLUE = "|".join(sorted(DRAWINGS - {"outside"} | {"bulb"}))
_RELATION = "|".join(sorted({*RELATIONS, *_NEGATED.values(), "ratio2", "sumof", "not"}))
_WHICH = "small|large|smaller|larger|low|high|end|corner|first|extra|hide"
_DIGITS = "digit|number|value|alldigit"

_BEFORE_NEGATION = [
    (rf"\b({_INK}) (?:or|/) (?={_INK})", r"\1 "),
    (r"\b(\w+) (?:or|/) \1\b", r"\1"),
    (r"\bmay or may not\b", "may"),
    (r"\bor not\b", "whether"),
    (r"\b(?:not(?: has| joined by)?|unmarked by) (?:(?:white|black|kropki) )?(?:dot|x"
     r"|v)\b", "unmarked"),
    (r"\bwith not sum\b|\bnot (?:given )?(?:sum|clue|number)(?= has| may| not)", ""),
    (r"^consecutive (digit|number|value)(?: may)? not\b", r"\1 notconsecutive"),
    # A negation reaches across "or".
    (r"\b(not(?: \w+)*?) (consecutive|same|repeat|equals)((?: digit)?) or(?: be| has)? "
     r"(consecutive|same|repeat|equals)\b", r"\1 \2\3 not \4"),
    (r"\bsame (digit|number) (?:may )?not\b", r"\1 differ"),
    (r"\b(?:may )?not(?: may)?\b((?: (?!may\b)\w+)*)(?: may\b)?", r"not\1"),
    (rf"^not (?:2 )?(?=(?:(?:{_INK}) )?(?:{_CLUE})\b.* same\b)", "vary "),
    (rf"\bnot{_SOFT} between(?: or equals)?\b", "notbetween"),
]  # fmt: skip
_AFTER_NEGATION = [
    (r"\bmay(?: be| has)? repeat\b", "mayrepeat"),
    (r"\bmay(?= (?:\w+ ){0,3}anyorder\b)", ""),
    (r"\bmay(?: be| has| sum to)? (?:distinct|vary)\b", "mayvary"),
    (r"\bonce\b", "differ"),
    (r"\bdistinct (?=box|region)", "other "),
    (r"\bsum of\b|(?<!to )\bsum in\b", "sumof"),
    # Cells that follow one another, rather than digits that do.
    (r"\bconsecutive(?= digit .*line .*\b(?:difference|third1|low|class1|parity|remainder)\b)",
     "adjacent"),
    # A condition that only says where the clue is.
    (rf"\bif(?= (?!.*\b(?:{_RELATION}|may)\b).*\b(?:{_CLUE})\b)", ""),
    (rf"^if (?=digit be joined by(?: (?:{_INK}))? (?:{_CLUE}) it )", ""),
    # Not every clue, or not every digit.
    (rf"\b(?:other|set of) (?=(?:(?:{_INK}) )*(?:{_CLUE})\b(?! digit))", "vary "),
    (rf"\b(?:one|somewhere) (?=(?:of )?(?:(?:{_INK}|given) )*(?:{_CLUE})\b)", "some "),
    (rf"\b(?:{_WHICH}|given|diagonal) (?=digit (?:in|of|joined by){_SOFT} (?:{_CLUE})\b)"
     r"(?!digit in bulb)", "some "),
    (r"\b(?:corner|end|hide) (?=cage|arrow|thermo|dot)",
     "some "),
    (r"^(?:all |each )?given digit\b(?! in column n)", "givens"),
    # The converse of a rule: wherever it holds, a clue is drawn.
    (rf"\b(?:all|each)\b((?: (?!(?:{_RELATION})\b)\w+)*) be (?:always )?given\b(?! in corner)"
     r"|(?<!which )\bbe (?:always|all) given\b", r"allgiven\1"),
    (r"^(all(?: \w+){0,4}) given$", r"allgiven \1"),
    (rf"^((?!.*\b(?:{_CLUE})\b.*\b(?:{_RELATION})\b).*\b(?:consecutive|ratio2|sum)\b"
     r".* (?:be|appear) (?:always )?(?:given|joined|in) .*\b(?:dot|x|v))\b", r"converse \1"),
    (r"^(?=(?:odd|even) (?:digit|number) appear\b)", "converse "),
    (rf"^(?:all|each)(?= (?:(?!{_CLUE})\w+ )*(?:consecutive|odd|even)\b.*\b(?:dot|circle"
     rf"|square)\b)",
     "converse"),
]  # fmt: skip


class Subject(NamedTuple):
    """What some claims speak of."""

    things: frozenset[str] = frozenset()
    colours: frozenset[str] = frozenset()
    names: frozenset[str] = frozenset()

    @classmethod
    @lru_cache(4096)
    def of(cls, *claims: Claim) -> "Subject":
        """All that these claims name."""
        terms = frozenset().union(*claims)
        if (
            terms & (MODIFIERS | {"worth", "purpose"}) or {"one", "house"} <= terms
        ):  # Any clues are only those that it affects.
            return cls(names=terms & MODIFIERS)
        if claims and all(claim[:2] in (("given", "with"), ("given", "by")) for claim in claims):
            return cls(colours=terms.intersection(NEAREST_COLOURS))  # How its subject is drawn.
        things = terms & (DRAWINGS | {"house", "knight", "king", "fog"})
        return cls(things, terms.intersection(NEAREST_COLOURS), terms & NAMES)

    def may_be(self, other: "Subject") -> bool:
        """Whether nothing tells the two apart."""
        return all(not a or not b or a & b for a, b in zip(self, other))


def claims_in(sentence: str, puzzle: Puzzle) -> tuple[list[Claim], bool]:
    """The sentence's claims, and whether it also has an example, which is left out of them."""
    pieces = list(_pieces(without_idioms(sentence, puzzle)))
    claims: list[Claim] = []
    for piece in filter(None, pieces):
        terms = " ".join(filter(None, map(term_for, re.findall(r"\w+|[<>%^=+/≤≠]", piece))))
        terms = _rewritten(_negated(_rewritten(terms, _BEFORE_NEGATION)), _AFTER_NEGATION)
        if terms:
            claims.append(_with_what_differs(terms.split(), claims))
    return claims, None in pieces


def _pieces(text: str) -> Iterator[str | None]:
    """What stands in brackets follows the piece that it interrupts. None stands for an example."""
    asides: list[str] = []

    def set_aside(match: re.Match[str]) -> str:
        asides.append(match[1])
        return "\0"

    stated, *example = _EXAMPLE.split(_BRACKETS.sub(set_aside, text.replace("\0", " ")), 1)
    for piece in _END.split(stated):
        yield piece
        for _ in range(piece.count("\0")):
            yield from _pieces(asides.pop(0))
    if example:
        yield None


def _rewritten(terms: str, rules: list[tuple[str, str]]) -> str:
    for pattern, replacement in rules:
        terms = " ".join(re.sub(pattern, replacement, terms).split())
    return terms


def _negated(text: str) -> str:
    """Each "not" joins the next relation, if there is a term for the two. Otherwise it stays."""
    terms, waiting = text.split(), None
    for k, term in enumerate(terms):
        if term == "not":
            waiting = k
        elif waiting is not None and term in _NEGATED:
            is_a_place = term == "same" and re.search(
                r"position|fill|box|region", " ".join(terms[k:])
            )
            terms[waiting], terms[k] = "", f"{_NEGATED[term]} {'same' if is_a_place else ''}"
            waiting = None
        elif term in RELATIONS:
            waiting = None
    return " ".join(terms)


def _with_what_differs(terms: list[str], before: list[Claim]) -> Claim:
    """Digits `differ`. Where it is totals or whole clues that do, the term is `vary`."""
    for k, term in enumerate(terms):
        if term in ("differ", "distinct"):
            are_digits = _are_digits(terms[:k], terms[k + 1 :], before, term == "differ")
            terms[k] = "differ" if are_digits else "vary"
    return tuple(terms)


def _are_digits(left: list[str], right: list[str], before: list[Claim], is_repeat: bool) -> bool:
    after = " ".join(right)
    if re.match(rf"(?:(?:{_INK}) )?(?:{_CLUE}|sum|sumof|clue|row|column)\b", after):
        return False
    if re.match("set", after):
        return "consecutive" in (*left, *right, *(before[-1] if before else ()))
    if re.match(rf"(?:consecutive )?(?:{_DIGITS})\b", after):
        return True
    if {"sum", "sumof", "corner", "clue"}.intersection(left):
        return False
    if re.search(rf"\b(?:{_DIGITS})\b", " ".join(left)):
        return True
    if re.search(rf"\b(?:{_CLUE}|row|column|box|house|region)\b", " ".join(left)):
        return (is_repeat and "has" in left) or "consecutive" in right
    # It has no subject of its own.
    earlier = [term for claim in before for term in claim]
    heads = [t for t in earlier if t in ("digit", "number", "value", "sum", "sumof", "clue")]
    has_totals = not {"sum", "sumof", "clue", "corner"}.isdisjoint(earlier)
    refers_back = not {"which", "each"}.isdisjoint(left) or ("it" in left and not is_repeat)
    return not has_totals or (heads[:1] in (["digit"], ["number"], ["value"]) and not refers_back)
