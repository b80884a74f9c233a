"""Which looks each sentence of a rules text describes, and whether it says nothing else.

A wrong match only shows a sentence beside the wrong formula. So the matching is loose, and the
test of whether a sentence may be left to the looks' formulas is strict.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gridproof.catalogue.usual_rules import usual_rule
from gridproof.formats.words.lexicon import NEAREST_COLOURS, term_for
from gridproof.puzzle.look import Look

_KINDS = {
    "line": r"lines?|loops?",
    "bulb": r"thermo\w*|bulbs?",
    "arrow": r"arrow\w*",
    "cage": r"cages?|caged|dashed",
    "circle": r"circle[sd]?|discs?|rings?",
    "dot": r"dots?|kropki",
    "square": r"squares?",
    "diamond": r"diamonds?",
    "pill": r"pills?",
    "shading": r"shaded|shading|highlighted|colou?red (?:cell|area|region)s?",
    "outside": r"outside",
    "inequality": r"inequalit\w+",
    "diagonal": r"(?:marked|main|both|two) diagonals?",
}
"""For each word of a look, what a setter calls it."""
_OTHER_KINDS = {"shading": {"square"}, "circle": {"dot"}, "dot": {"circle"}, "pill": {"circle"}}
_FOLLOWS_ON = re.compile(r"\(|(?:this|these|they|it|ie|eg|for example|that is)\b", re.IGNORECASE)
_REACHES_FURTHER = re.compile(
    r"""; | \b(?: also|additionally|addition|however|but|except|unless|other(?:wise)?|no\ two|only
    | negative\ constraints?|unmarked|not\ (?:marked|on|in|joined|separated|connected)|without
    | (?:all|every)\b.*\b(?:given|shown|marked|drawn|indicated)|unique|elsewhere|anywhere
    | (?:different|same|all|every|both|number\ of)\ (?:\w+\ )?(?:line|cage|circle|arrow|dot|clue)s?
    | (?<!outside\ the\ )(?<!outside\ of\ the\ )grid|puzzle|sudoku|knight|king|doublers?
    | l(?:ie|ies|iar|ying)|wrong|wrogn|false|(?:each|every)\ (?:row|column|box) )\b""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)


class Description(NamedTuple):
    """What one sentence is about."""

    looks: list[Look]
    is_all: bool
    """Whether nothing shows that it states more than the rule of each such drawing."""


def descriptions(
    sentences: Iterable[str], looks: Sequence[Look], text: str
) -> dict[str, Description]:
    """`sentences` are some of the text's, in order. One may go on with the subject of the last."""
    found: dict[str, Description] = {}
    last = ""
    for sentence in sentences:
        kinds = {k for k, words in _KINDS.items() if re.search(rf"\b(?:{words})\b", sentence, re.I)}
        named, is_all = _looks_in(sentence, kinds, looks), not _REACHES_FURTHER.search(sentence)
        if is_all and last and not (named or kinds) and f"{last} {sentence}" in text:
            named, is_all = found[last].looks, bool(_FOLLOWS_ON.match(sentence))
        is_all &= not kinds.difference(*map(_kinds_of, named)) and _has_colours(sentence, named)
        found[last := sentence] = Description(named, is_all and bool(named))
    return found


def _looks_in(sentence: str, kinds: set[str], looks: Sequence[Look]) -> list[Look]:
    colours = _colours_in(sentence)
    named = [look for look in looks if _is_named(look, sentence)]
    for kind in kinds:
        alike = [look for look in looks if _main_kind(look) == kind]
        alike = alike or [look for look in looks if kind in _kinds_of(look)]
        exact = [look for look in alike if look.colour in colours]
        # A colour that some look has is not another's nickname.
        spare = colours - {look.colour for look in exact}
        near = [look for look in alike if spare & _colours_of(look)]
        plain = [look for look in alike if not (look.colour and colours)]
        named += exact + near + plain
    return [look for look in looks if look in named]


def _is_named(look: Look, sentence: str) -> bool:
    """By the sign that it is, or by the name of its usual rule."""
    sign = re.search(r"""letter (\w)$|['"](.+)['"]""", look.noun)
    if sign and re.search(rf"(?<!\w){re.escape(sign[1] or sign[2])}(?![^\Ws])", sentence):
        return not (sign[1] in ("A", "a") and re.search(r"\b[Aa] (?!and|or)[a-z]", sentence))
    rule = (usual_rule(look) or "").partition(" ")[0].replace("-", " ")
    return rule not in ("", "sum", "parity", *_KINDS) and f"{rule} rule" in sentence.lower()


def _main_kind(look: Look) -> str:
    if look.place == "outside" or look.feature == "with a diagonal arrow":
        return "outside"
    words = look.noun.split()
    return "bulb" if look.feature == "with a bulb" else "cage" if look.is_cage else words[-1]


def _kinds_of(look: Look) -> set[str]:
    words = {word.removesuffix("s") for word in str(look.form).split()} | {_main_kind(look)}
    words |= {"line"} if look.noun == "arrow" else set()
    return words.union(*(_OTHER_KINDS.get(word, ()) for word in words))


def _colours_of(look: Look) -> set[str]:
    return {word for word, meant in NEAREST_COLOURS.items() if look.colour in meant.split()}


def _colours_in(sentence: str) -> set[str]:
    return set(map(term_for, re.findall(r"[a-z]+", sentence.lower()))).intersection(NEAREST_COLOURS)


def _has_colours(sentence: str, looks: Sequence[Look]) -> bool:
    """A colour that none of the looks has belongs to some other clue."""
    return not _colours_in(sentence).difference(*map(_colours_of, looks))
