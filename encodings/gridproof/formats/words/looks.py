"""Which statement of the text speaks of which look."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise

from gridproof.catalogue.usual_rules import usual_rule
from gridproof.formats.drawings.forks import whole_shapes
from gridproof.formats.words.conventions import conventions
from gridproof.formats.words.lexicon import GRAMMAR, INKS, NEAREST_COLOURS, SHADES, term_for
from gridproof.formats.words.statements import RulesText, Statement
from gridproof.puzzle import Puzzle
from gridproof.puzzle.look import Look
from gridproof.puzzle.unread import Unread, by_look

_NEEDS_WORDS = (
    Look("line", colour="grey"),
    Look("line", colour="blue"),
    Look("number", place="outside"),
    Look("cage"),
)
"""Looks that are usual for one rule, but common for others."""
_NOUNS = {"line", "bulb", "arrow", "dot", "cage", "circle", "square", "outside", "x", "v"}
_LOOSENS = re.compile(
    r"\b(?:l(?:ie|ies|iars?|ying)|wrong\w*|wrogn|false|fake|incorrect|invalid|broken|breaks?|either"
    r"|except\w*|unless|instead|ignor\w+|however|exactly (?:one|1)|one of|not (?:apply|obey|follow)"
    r"|(?:may|can|might|could)(?! not| never| only| branch| cross| overlap| share))\b",
    re.IGNORECASE,
)
_ON_NEIGHBOURS = ("whisper", "modular modulus=2")
_FOR_NINE_DIGITS = ("whisper", "whisper difference=4", "entropic", "lockout")


def rules_for_looks(puzzle: Puzzle, text: RulesText, is_tested: bool) -> dict[Look, list[str]]:
    """The rules for each look of which the text, or else convention, leaves no doubt.

    If a stored solution tests the guesses, an unclear sentence may say more of a look that the
    text explains. It stays unread, as it does beside a clue that the link itself states.
    """
    groups = by_look(part for part in puzzle.unread if not part.is_sentence)
    statements = [each for each in text.statements if each.convention.forms]
    speaking = {
        look: [each for each in statements if _speaks_of(each, look, groups, statements)]
        for look in groups
    }
    # If the text has a kind of line that the picture lacks, lines may have been joined wrongly.
    types = {rule.type for rule in puzzle.rules} | {
        s.type for some in speaking.values() for s in some
    }
    lacks_a_line = any(each.is_of_lines and each.type not in types for each in statements)
    rules = {}
    for look, spoken in speaking.items():
        said = _together(
            spoken, any("both" in each.words for each in statements if each.is_of_lines)
        )
        if not spoken and not text.unclear and not (lacks_a_line and look.is_line):
            said = _by_convention(look, statements)
        is_explained = any(each.is_explained for each in spoken)
        fits = all(
            _fits(rule, groups[look], puzzle, is_explained)
            and _is_joined_plainly(rule, look, groups)
            for rule in said
        )
        doubts = [s for s in text.unclear if not (is_tested and is_explained) or _LOOSENS.search(s)]
        if said and fits and not _is_mentioned(look, doubts):
            rules[look] = sorted(said)
    return rules


def _together(statements: Sequence[Statement], says_both: bool) -> set[str]:
    """The rules of one look. There are several only if the text plainly gives it each of them."""
    explained = {each.type for each in statements if each.is_explained}
    kept = [
        each
        for each in statements
        if each.is_explained or not explained or (each.colours and each.type not in explained)
    ]
    rules = {each.rule for each in kept}
    if rules & {"renban", "nabner", "rellik"}:  # Each already keeps its digits apart.
        rules.discard("killer")
    if rules == {"killer", "sum"}:
        return set() if any("mayrepeat" in each.words for each in kept) else {"killer"}
    if "killer" in rules and any(each.convention.reads(Look("cage")) for each in kept):
        return rules if len(rules) < 3 else set()
    inks = {INKS.intersection(each.words) for each in kept if each.colours or each.type != "killer"}
    is_plain = says_both or (len(inks) == 1 and any(each.colours for each in kept))
    is_each_once = len({rule.split()[0] for rule in rules}) == len(rules)
    return rules if len(rules) == 1 or (is_plain and is_each_once) else set()


def _speaks_of(
    statement: Statement, look: Look, looks: Collection[Look], statements: Sequence[Statement]
) -> bool:
    convention, colour = statement.convention, look.colour
    if not convention.reads(look):
        return False
    has_arrows = "arrow" in statement.words or any("arrows" in str(other) for other in looks)
    if look.noun == "shading" and statement.rule in ("maximum", "minimum") and has_arrows:
        return False
    if look.shade and (shades := SHADES.intersection(statement.words)) and look.shade not in shades:
        return False
    alike = [other for other in looks if convention.reads(other)]
    if "together" in statement.rule and sum(o.colour == colour for o in alike) > 1:
        return False
    colours = {other.colour for other in alike}
    rivals = [each for each in statements if set(each.convention.forms) & set(convention.forms)]
    meant = _colours_meant({word for each in rivals for word in each.colours}, colours)
    if statement.colours:
        return any(meant.get(word) == colour for word in statement.colours)
    if "coloured" in statement.words:
        return colour not in ("grey", "black") and colour not in meant.values()
    usual = convention.colours.split()
    if look.form == Look("dot") and statement.type == "kropki":
        return colour in usual
    is_only_rule = len({each.rule for each in rivals}) == 1 and statement.is_explained
    is_a_stroke = look.is_line or look.noun == "arrow"
    if is_a_stroke and not meant and (is_only_rule or any("both" in s.words for s in rivals)):
        return True
    if colour in meant.values():
        return len(colours) == 1 and statement.is_explained and look.is_line
    near = set(NEAREST_COLOURS.get(colour, "").split())
    if colour in usual or (look.is_line and near.intersection(usual) - colours):
        return True
    if "together" in statement.rule or not look.is_line:
        return len(colours) == 1 and (statement.is_explained or not usual)
    # A line in the colour of one rule is not taken for another, unless the text explains it.
    is_bare_line = look.form == Look("line")
    is_taken = is_bare_line and not statement.is_explained and usual_rule(look) and colour != "grey"
    return len(colours) == 1 and not is_taken


def _colours_meant(words: Collection[str], drawn: Collection[str]) -> dict[str, str]:
    """The colour of the drawings that each word stands for. No two words get the same."""
    if len(words) == 1 and set(drawn) == {""}:  # We have no word for the one colour that is drawn.
        return dict.fromkeys(words, "")
    meant: dict[str, str] = {}
    for word in (word for word in NEAREST_COLOURS if word in words):
        own, *others = NEAREST_COLOURS[word].split()
        free = [own, *(colour for colour in others if colour not in words)]
        if found := [colour for colour in free if colour in drawn and colour not in meant.values()]:
            meant[word] = found[0]
    return meant


def _by_convention(look: Look, statements: Sequence[Statement]) -> set[str]:
    rule = usual_rule(look)
    if not rule or look.bare != look or look in _NEEDS_WORDS or look.feature == "between diamonds":
        return set()
    # The text may speak of its parts: a green line, say, whose ends happen to lie in circles.
    if look.feature and any(_speaks_of_a_part(each, look) for each in statements):
        return set()
    # If the text has this rule for another colour, or cages that may repeat, the look is in doubt.
    kinds = {rule.split()[0]} if look.noun != "dot" and "parity" not in rule else set()
    is_taken = any(each.rule == rule or each.type in kinds for each in statements)
    if look.is_cage and any(form.is_cage for each in statements for form in each.convention.forms):
        return set()
    return set() if is_taken and look.place != "on an edge" else {rule}


def _speaks_of_a_part(statement: Statement, look: Look) -> bool:
    forms = statement.convention.forms
    has_its_colour = any(look.colour in NEAREST_COLOURS[word] for word in statement.colours)
    is_of_its_line = look.is_line and Look("line") in forms and has_its_colour
    return is_of_its_line or ("circle" in look.feature and Look("circle") in forms)


def _is_mentioned(look: Look, unclear: Sequence[str]) -> bool:
    """Whether a sentence that we cannot follow may say more of this look."""
    names = (re.findall("[a-z]{5,}", each.name) for each in conventions() if each.reads(look))
    nouns = _NOUNS.intersection(word.removesuffix("s") for word in str(look.form).lower().split())
    stems = tuple(noun for noun in nouns.union(*names) - GRAMMAR if len(noun) > 1)
    for sentence in unclear:
        words = re.findall(r"\w+", unicodedata.normalize("NFKC", sentence).casefold())
        for before, word in pairwise(["", *words]):
            is_of_another = look.colour not in NEAREST_COLOURS.get(term_for(before), look.colour)
            is_noun = word.removesuffix("s") in nouns or word.startswith(stems)
            if is_noun and not is_of_another:
                return True
    return False


def _is_joined_plainly(rule: str, look: Look, groups: Mapping[Look, Sequence[Unread]]) -> bool:
    """Whether it is clear where each line ends, if that matters to the rule."""
    if not look.is_line or rule.startswith(_ON_NEIGHBOURS):
        return True
    kin = [other for other in groups if other.is_line and other.colour == look.colour]
    if look.noun == "forked line":
        return whole_shapes([part for other in kin for part in groups[other]]) is not None
    # One line may have been drawn in two inks that are nearly the same.
    tips = {part.cells[end] for part in groups[look] for end in (0, -1)}
    twins = (other for other in kin if other != look and other.bare == look.bare)
    return tips.isdisjoint(p.cells[end] for o in twins for p in groups[o] for end in (0, -1))


def _fits(rule: str, drawings: Sequence[Unread], puzzle: Puzzle, is_explained: bool) -> bool:
    if rule in _FOR_NINE_DIGITS and not is_explained:
        return puzzle.digits == range(1, 10)
    if rule.startswith("counting-circles"):  # Those of other clues may count too.
        has_more = any("circle" in part.look.feature for part in puzzle.unread)
        return not has_more and not any(it.type in ("arrow", "between") for it in puzzle.rules)
    if drawings[0].look.feature == "with a label":  # "?" says nothing, and a bound is a number.
        return all(re.fullmatch(r"\?|(?:[<>]=?|[≤≥])[0-9]+", each.label) for each in drawings)
    if rule == "clone":
        shapes = {
            tuple((r - each.cells[0].row, c - each.cells[0].column) for r, c in each.cells)
            for each in drawings
        }
        return len(shapes) == 1 < len(drawings)
    if rule == "killer" and drawings[0].look.noun == "shading":
        return all(len(each.cells) == len(puzzle.digits) for each in drawings)
    return True
