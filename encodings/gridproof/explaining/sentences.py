"""Deductions in the puzzle's words. The reasons and the names are in `wording`."""

from collections.abc import Sequence
from typing import NamedTuple

from gridproof.board import House
from gridproof.explaining.argument import Line
from gridproof.explaining.clue_reasoner import ClueReasoner
from gridproof.explaining.house_reasoners import Fillings, Pointing, Singles, Totals
from gridproof.explaining.knowledge import Claim, Knowledge
from gridproof.explaining.quantities import QUANTITY
from gridproof.explaining.reasoner import Facts, Reasoner
from gridproof.explaining.reasons import Source
from gridproof.explaining.wording import houses
from gridproof.explaining.wording.claims import in_words
from gridproof.explaining.wording.clues import of_a_clue
from gridproof.explaining.wording.givens import what_is_given
from gridproof.explaining.wording.names import Names
from gridproof.explaining.wording.summaries import summary
from gridproof.explaining.wording.view import View, Why
from gridproof.explaining.words import gathered, listed, sentence
from gridproof.puzzle.layers import key_name
from gridproof.puzzle.solution import DIGITS

MOST_LINES_IN_A_TEXT, LONGEST_TEXT = 4, 420


class Told(NamedTuple):
    """One inference, with all that its sentence may need."""

    kind: str
    """One of `derivation.Kind`, or "recalled"."""
    before: Facts
    """All that was known or supposed when it was made."""
    claims: Sequence[Claim]
    """None at all is a contradiction."""
    premises: Sequence[Claim] = ()
    """What it needs of the lines above it. It may also need what earlier steps concluded."""
    reasoner: Reasoner | None = None
    house: House | None = None
    """For a digit that is `seen`."""
    clash: bool = False
    """Whether its claim is the opposite of one before."""
    step: int = 0


def of_a_line(known: Knowledge, told: Told) -> str:
    """The sentence for one line of an argument."""
    # `before` also has what no line shows, so only the ranges of quantities are read from it.
    grid = Facts(known.true, known.false).among(~known.quantities)
    view = View(known, grid).with_(told.premises)
    before = View(known, view.facts.with_(told.before.among(known.quantities)))
    is_literal = told.clash or told.kind == "supposed"
    follows = in_words(View(known, Facts()) if is_literal else before, told.claims)
    if told.kind in ("supposed", "refuted", "recalled"):
        opening = {"supposed": "suppose that", "refuted": "so", "recalled": f"by step {told.step},"}
        return sentence(f"{opening[told.kind]} {follows}")
    why, reasoner = _why(view, told), told.reasoner
    if why.says_all and not told.clash:
        return sentence(why.text)
    given = ""
    if not why.is_complete:
        cells, scope = (reasoner.cells, reasoner.scope) if reasoner else ((), 0)
        given = what_is_given(view, before, cells, scope, told.premises)
    if told.clash:
        denial = in_words(View(known, Facts()), [Claim(atom, not it) for atom, it in told.claims])
        follows += f". But {denial}"
    goes_on = any(atom.layer != QUANTITY for atom, _ in told.premises)
    goes_on = goes_on and not given and not why.text.startswith("otherwise")
    return _composed(why, given, follows, "then " if goes_on else "")


def _composed(why: Why, given: str, follows: str, opening: str) -> str:
    """The rule, what is known of its cells, what that leaves, and the conclusion."""
    if why.is_a_name and not given:
        result = ", so ".join(filter(None, (why.then, follows)))
        return sentence(opening + (f"by {why.text}, {result}" if result else f"{why.text} fails"))
    if not follows:
        ending = ": a contradiction" if why.is_complete else ", which cannot be"
        if why.is_a_name:
            return sentence(f"{given}, which breaks {why.text}")
        if given:
            return f"{sentence(why.text)} {sentence(f'that fails, as {given}')}"
        return sentence(opening + why.text + ending)
    result = f"{why.then}, and {follows}" if why.then else follows
    if why.is_a_name:
        return sentence(f"{given}, so by {why.text}, {result}")
    if given:
        rest = f"{why.then}. So {follows}" if why.then else follows
        return f"{sentence(why.text)} {sentence(f'here {given}, so {rest}')}"
    return sentence(f"{opening}{why.text}{f': {why.then}' if why.then else ''}, so {follows}")


def _why(view: View, told: Told) -> Why:
    match told.reasoner:
        case ClueReasoner():
            return of_a_clue(view, told.reasoner, told.claims)
        case Singles():
            return houses.of_singles(view, told.reasoner, told.claims)
        case Pointing():
            return houses.of_pointing(view, told.reasoner, told.claims)
        case Fillings():
            return houses.of_fillings(view, told.reasoner)
        case Totals():
            return houses.of_totals(view, told.reasoner, told.claims)
        case Reasoner():
            names = view.known.puzzle.once(Names)
            sources = listed([*map(names.of_source, told.reasoner.sources)] or ["what is known"])
            return Why(sources, is_complete=False, is_a_name=True)
    return _unsaid(view, told)


def _unsaid(view: View, told: Told) -> Why:
    """For what mostly goes without saying: one value at a key, and one of a digit in a house."""
    atoms = [atom for atom, _ in (*told.premises, *told.claims)]
    if told.house and atoms:
        return Why(
            f"{told.house.name} has its {atoms[0].value} in {atoms[0].key}"
            if told.premises
            else f"no digit repeats in {told.house.name}"
        )
    if told.kind == "one value" and told.premises:
        return Why(in_words(View(view.known, Facts()), told.premises))
    if not atoms:
        return Why("nothing is left")
    layer, key, _ = atoms[0]
    left = "nothing else" if told.claims else "nothing"
    if layer == QUANTITY:
        return Why(f"{left} is left for the {key.kind} of {listed(key.cells)}")
    return Why(
        f"{left} is left for {key if layer == DIGITS else f'{layer} {key_name(key)}'.strip()}"
    )


def of_an_argument(known: Knowledge, lines: Sequence[Line], claims: Sequence[Claim]) -> str:
    """The text of a step that has these lines and concludes these claims."""
    whole = " ".join(line.text for line in lines)
    is_long = len(lines) > MOST_LINES_IN_A_TEXT or len(whole) > LONGEST_TEXT
    if is_long and sum(line.kind != "recalled" for line in lines) > 1:
        return summary(_on_the_grid(known), lines, claims)
    return whole


def of_a_trial(known: Knowledge, claims: Sequence[Claim], because: Sequence[Source]) -> str:
    """The text of a step for which no argument was found."""
    if not claims:
        names = known.puzzle.once(Names)
        return sentence(
            f"{gathered([names.of_source(each) for each in because])} cannot all be met"
        )
    return sentence(
        f"no short argument was found, but a search shows that {conclusions(known, claims)}"
    )


def conclusions(known: Knowledge, claims: Sequence[Claim]) -> str:
    """The claims in words, for someone who sees the grid."""
    return in_words(_on_the_grid(known), claims)


def _on_the_grid(known: Knowledge) -> View:
    return View(known, Facts(known.true, known.false))
