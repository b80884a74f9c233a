"""The rules that a text can be known to state, and whether some claims state one.

One term from outside a convention's list leaves a claim unread: it may be the one that changes
the rule.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import dropwhile
from string import Template

from gridproof.catalogue.registry import Profiles, from_profiles
from gridproof.formats.words.claims import Claim
from gridproof.formats.words.lexicon import DRAWINGS, GRAMMAR, INKS, MODIFIERS, NAMES
from gridproof.puzzle.profile import Convention

_BESIDE_A_NAME = frozenset(
    ("normal", "sudoku", "rule", "apply", "to", "of", "be", "in", "it", "grid", "clue", "with")
)
_BESIDE_A_CLUES_NAME = _BESIDE_A_NAME | INKS | {"each", "all", "both", "as", "given", "shows"}
_GAP = rf"(?: (?:{'|'.join(sorted(GRAMMAR | INKS))}|,))* "
_SHARED_WORDS = {
    "colours": " ".join(sorted(INKS)),
    "clues": " ".join(sorted(DRAWINGS | NAMES - MODIFIERS - {"fog", "knight", "king"})),
    "line": "line $colours",
    "joined": "joined between adjacent orthogonal pair",
    "dot": "dot circle fill small edge border $joined $colours",
    "cage": "cage killer sum sumof differ small corner dashed outlined set around region",
    "move": "move apart away itself joined one other seen direction anti",
    "outside": "outside edge row column rowcolumn direction",
    "thirds": "one somewhere set differ vary",
}
"""What `$name` stands for in a convention's `words`."""
_HOW_DRAWN = "may branch overlap cross or other german dutch $clues $colours"
_OF_NO_ONE_RULE = (
    Convention(
        name="(irregular)?",
        says=("house|rowcolumn|row|column|region|box", "alldigit|differ"),
        words="house rowcolumn row column box region alldigit differ fill appear only irregular "
        "outlined thick border area empty anyorder square 9 set one",
        unless="(row|column|box|region)[^,]* differ digit (to|from)",
    ),
    Convention(says=("all clue be normal",)),
    Convention(says=("digit (be )?already given",), words="some already"),
    Convention(
        name="fog",
        says=("fog|(correct|solving).* reveal|reveal.* correct",),
        words="fog solving partly cover fill visit correct reveal around adjacent area 3x3 light "
        "grey may "
        "some most segment more extra square progressively often minimum further other own "
        "elsewhere somewhere underneath under "
        "beneath hide seen you sometime dense 8 only orthogonal diagonally touch start if once "
        "away information dynamically deduced",
        unless="^only|fog (digit|area)",
        remarks="reveal|cover",
    ),
    Convention(
        says=("not.* guess|guess.* not",),
        words="not guess needed or allowed may solve solved ever point",
    ),
    Convention(
        says=(
            "^(be )?notall( (in|of) .*| apply)?$|notall.* (given|be)|be not necessarily all given",
        ),
        words="notall possible valid existing necessarily not pair $clues $colours",
    ),
    Convention(
        says=("^(other|unmarked)|digit unmarked", "may|maygap"),
        words="other unmarked may maygap pair adjacent consecutive ratio ratio2 sum 5 10 5or10 "
        "or dot x v white black",
    ),
    Convention(
        says=("(dot|x|v)~may be missing|may be vary (dot|x|v)~not given",),
        words="some other vary may not missing dot x v",
    ),
    Convention(says=("line|arrow|thermo", "may (branch|overlap|cross)"), words=_HOW_DRAWN),
    Convention(
        says=("(colour|coloured|shaded|shading).* decoration",),
        words="decoration colour shaded background solution only purely not vary line arrow cage "
        "$colours",
        unless="not (?!apply)\\w+",
    ),
    Convention(
        says=("mayrepeat", "arrow|diagonal|line|segment"),
        words="mayrepeat segment combination even sum $clues $colours",
        unless="cage|killer|renban|nabner",
    ),
    # Under fog, a setter says how the hidden drawings run.
    Convention(
        says=("line|arrow|thermo|cage", "nocross|move~(only )?orthogonal|be solong"),
        unless="may|or",
        words=f"nocross solong only orthogonal {_HOW_DRAWN}",
    ),
    Convention(
        rule="anti-knight; anti-king",
        name="anti knight king",
        says=("knight king", "differ"),
        words="knight king differ $move",
    ),
    Convention(
        rule="all given",
        name="negative (xv|kropki)|(xv|kropki) negative",
        says=("allgiven", "dot|x|v|xv|kropki"),
        words="allgiven negative possible existing dot kropki x v xv white black pair",
        unless="in",
    ),
)


@from_profiles
def conventions(profiles: Profiles) -> list[Convention]:
    """Those of every type of rule, and those that state the board's own rules."""
    declared = (
        each._replace(rule=f"{kind.type} {each.keys}".strip())
        for kind, profile in profiles.items()
        for each in profile.conventions
    )
    return [each._replace(words=_spelt_out(each.words)) for each in (*_OF_NO_ONE_RULE, *declared)]


def is_named_by(convention: Convention, claim: Claim) -> bool:
    """Whether the claim is just its name, as in "Green lines are German whispers"."""
    beside = _BESIDE_A_CLUES_NAME if convention.forms else _BESIDE_A_NAME
    name = " ".join(term for term in claim if term not in beside)
    if "be" in claim:
        words = {word for form in convention.forms for word in str(form).split()}
        words |= {"edge"} if "outside" in words else set()
        name = " ".join(dropwhile(words.__contains__, name.split())) or name
    return bool(re.fullmatch(convention.name, name))


def allows(convention: Convention, claim: Claim) -> bool:
    """Whether the claim has only the convention's terms, and numbers if it takes any."""
    others = set(claim) - _vocabulary(convention.words)
    return not others or ("{}" in convention.rule and all(map(str.isdecimal, others)))


def matches(pattern: str, claims: Iterable[Claim]) -> re.Match[str] | None:
    """Where the claims, with commas between them, have the pattern. An empty one is nowhere."""
    return _compiled(pattern).search(" , ".join(map(" ".join, claims))) if pattern else None


def numbers_for(convention: Convention, claims: Sequence[Claim]) -> list[str] | None:
    """The numbers for its keys, if the claims say all that it takes, and have no other number."""
    found = [matches(pattern, claims) for pattern in convention.says]
    if not all(found):
        return None
    numbers = [each["number"] for each in found if each and "number" in each.re.groupindex]
    others = frozenset().union(*claims) - _vocabulary(convention.words)
    return numbers if others <= set(numbers) else None


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    spelt = pattern.replace("~", _GAP).replace("#", r"(?P<number>\d{1,3})")
    return re.compile(rf"(?<!\w)(?:{spelt})(?!\w)")


@cache
def _vocabulary(words: str) -> frozenset[str]:
    return GRAMMAR.union(words.split())


def _spelt_out(words: str) -> str:
    spelt = Template(words).substitute(_SHARED_WORDS)
    return _spelt_out(spelt) if "$" in spelt else spelt
