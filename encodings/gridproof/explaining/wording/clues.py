"""Why a clue gives what it does, whatever its rule."""

import re
from collections.abc import Sequence
from math import prod

from gridproof.board import Cell
from gridproof.explaining.clue_reasoner import ClueReasoner
from gridproof.explaining.knowledge import Claim, digit_in
from gridproof.explaining.wording.marks import of_placing
from gridproof.explaining.wording.names import Names
from gridproof.explaining.wording.routes import of_a_route
from gridproof.explaining.wording.sandwiches import of_a_sandwich, of_a_satanic_sandwich
from gridproof.explaining.wording.shadings import of_a_shading
from gridproof.explaining.wording.sums import of_a_sum
from gridproof.explaining.wording.view import View, Why
from gridproof.explaining.words import listed
from gridproof.formats.publishing.sentences import sentence_for
from gridproof.puzzle import Puzzle, Rule
from gridproof.puzzle.profile import profile_of
from gridproof.puzzle.solution import DIGITS
from gridproof.rules.areas.shading import Shading
from gridproof.rules.crusts import Sandwich
from gridproof.rules.routes.finder import RouteFinder
from gridproof.rules.sandwiches.rule import SatanicSandwich

LONGEST_STATEMENT = 150
MOST_FILLINGS, MOST_GLANCES, MOST_OPEN_CELLS, MOST_TO_CHOOSE_FROM = 4, 30, 5, 400
_LOOK = "\0"


def of_a_clue(view: View, clue: ClueReasoner, claims: Sequence[Claim]) -> Why:
    """The plainest reason that is seen to apply."""
    puzzle, source, part = view.known.puzzle, clue.reason.source, clue.reason.part
    if source is None:
        if clue.scope & view.known.of_digits:
            return Why("a cell holds one digit, and an s-cell two different ones", False)
        return Why("a cell has one modifier at most", is_complete=False)
    if source.house and not part:
        return Why(f"no digit repeats in {source.house}", is_complete=False)
    name = puzzle.once(Names).of_part(source, part, clue.cells)
    if not (part and source.rule):
        return Why(f"the rules for {name}", is_complete=False, is_a_name=True)
    rule, why = puzzle.rules[source.rule - 1], of_placing(view, part, clue.cells, claims)
    if isinstance(rule, RouteFinder):
        why = of_a_route(view, rule, part, claims)
    elif isinstance(rule, Shading):
        why = of_a_shading(view, rule, clue.cells, claims)
    elif isinstance(rule, Sandwich):
        why = of_a_sandwich(view, name, rule)
    elif isinstance(rule, SatanicSandwich):
        why = of_a_satanic_sandwich(view, puzzle.once(Names).of_source(source), rule)
    elif part.addition:
        why = of_a_sum(view, name, part.addition, claims)
    if why:
        return why
    statement = _statement(puzzle, rule, puzzle.once(Names).of_source(source))
    return Why(statement or name, False, _fillings(view, clue, claims), is_a_name=not statement)


def _statement(puzzle: Puzzle, rule: Rule, name: str) -> str:
    """What players are told of such a clue, said of this one, if that is one short sentence."""
    if not profile_of(type(rule)).sentence:
        return ""
    text = sentence_for(rule, puzzle, list(rule.draw(puzzle))).about(_LOOK).removesuffix(".")
    if len(text) > LONGEST_STATEMENT or ". " in text:
        return ""
    text = text[0].lower() + text[1:]
    if len(routes := puzzle.rules_of(RouteFinder)) == 1:
        text = text.replace("the route", f"the {routes[0].name_}")
    if re.search(f"on either side of an? {_LOOK}", text) and " between " in name:
        return re.sub(f"on either side of an? {_LOOK}", lambda _: f"at {name}", text)
    return re.sub(rf"(\b(an?|each|the) )?{_LOOK}", lambda _: name, text)


def _fillings(view: View, clue: ClueReasoner, claims: Sequence[Claim]) -> str:
    """The few ways in which its open cells can be filled, if the claims can be read from them."""
    known = view.known
    cells = [c for c in clue.cells if known.at[DIGITS, c] & clue.scope and view.digits(c)[1:]]
    is_small = prod(len(view.digits(cell)) for cell in cells) <= MOST_TO_CHOOSE_FROM
    are_digits = claims and all(atom.layer == DIGITS for atom, _ in claims)
    if not (known.one_digit_each and are_digits and is_small and 1 < len(cells) <= MOST_OPEN_CELLS):
        return ""
    ways = _ways(view, clue, cells)
    if not ways or not all(
        atom.key in cells and (way[cells.index(atom.key)] == atom.value) == is_true
        for way in ways
        for atom, is_true in claims
    ):
        return ""
    if len(ways) == 1:
        return ""  # The conclusion would say it again.
    spelt = listed(("-".join(map(str, way)) for way in ways), "or")
    return f"{listed(cells)} can only read {spelt}"


def _ways(view: View, clue: ClueReasoner, cells: Sequence[Cell]) -> list[tuple[int, ...]] | None:
    """Those that unit propagation allows, which include all true ones. None if there are many."""
    found: list[tuple[int, ...]] = []
    waiting: list[tuple[tuple[int, ...], View]] = [((), view)]
    for _ in range(MOST_GLANCES):
        if not waiting or len(found) > MOST_FILLINGS:
            break
        way, case = waiting.pop()
        if (more := clue.glance(case.facts)) is None:
            continue
        if len(way) == len(cells):
            found.append(way)
            continue
        case, cell = View(case.known, case.facts.with_(more)), cells[len(way)]
        for digit in reversed(case.digits(cell)):
            waiting.append(((*way, digit), case.with_([Claim(digit_in(cell, digit), True)])))
    return None if waiting or len(found) > MOST_FILLINGS else found
