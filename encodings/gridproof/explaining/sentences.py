"""Deductions in the puzzle's words."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, groupby, islice
from typing import Any, NamedTuple

from gridproof.board import Cell, House
from gridproof.explaining.argument import Line
from gridproof.explaining.knowledge import Atom, Claim, Knowledge
from gridproof.explaining.quantities import QUANTITY
from gridproof.explaining.reasoner import Facts, Reasoner
from gridproof.explaining.reasons import Source
from gridproof.explaining.words import a, gathered, listed, sentence
from gridproof.puzzle import Rule
from gridproof.puzzle.layers import key_name
from gridproof.puzzle.marks import Footprint, Marks, Prey
from gridproof.puzzle.region_layer import Joins
from gridproof.puzzle.shapes import written
from gridproof.puzzle.solution import DIGITS
from gridproof.rules.line_clue import LineClue

MOST_COMBINATIONS = 8
MOST_LINES_IN_A_TEXT = 3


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
    follows = conclusions(known, told.claims) if told.claims else ""
    if told.kind in ("supposed", "refuted", "recalled"):
        opening = {"supposed": "suppose that", "refuted": "so", "recalled": f"by step {told.step},"}
        return sentence(f"{opening[told.kind]} {follows}")
    sources = told.reasoner.sources if told.reasoner else ()
    name = listed(_reason(known, each) for each in sources) if sources else "what is known"
    name = told.house.name if told.house else name
    if not follows:
        return sentence(f"{name} cannot be met")
    return sentence(f"by {name}, {follows}{', a contradiction' if told.clash else ''}")


def of_an_argument(known: Knowledge, lines: Sequence[Line], claims: Sequence[Claim]) -> str:
    """The text of a step that has these lines and concludes these claims."""
    if len(lines) <= MOST_LINES_IN_A_TEXT:
        return " ".join(line.text for line in lines)
    follows = conclusions(known, claims) if claims else "there is no solution"
    return sentence(f"by an argument of {len(lines)} lines, {follows}")


def of_a_trial(known: Knowledge, claims: Sequence[Claim], because: Sequence[Source]) -> str:
    """The text of a step for which no argument was found."""
    if not claims:
        return sentence(f"{gathered([_reason(known, each) for each in because])} cannot all be met")
    return sentence(
        f"no short argument was found, but a search shows that {conclusions(known, claims)}"
    )


def conclusions(known: Knowledge, claims: Sequence[Claim]) -> str:
    """The claims in words. Keys of which the same is said are named together."""
    values: dict[tuple[str, Any, bool], list[int]] = {}
    for (layer, key, value), is_true in claims:
        values.setdefault((layer, key, is_true), []).append(value)
    keys: dict[tuple[str, bool, tuple[int, ...]], list[Any]] = {}
    for (layer, key, is_true), numbers in values.items():
        keys.setdefault((layer, is_true, tuple(numbers)), []).append(key)
    phrases = [_phrase(known, *what, where) for what, where in keys.items()]
    return "; ".join(phrases) if len(phrases) > 2 else ", and ".join(phrases)


def _phrase(
    known: Knowledge, name: str, is_true: bool, values: Sequence[int], keys: list[Any]
) -> str:
    if name == QUANTITY:
        return listed(
            f"{key.kind} {key.which or ''} of {listed(key.cells)} is{'' if is_true else ' not'} {listed(values, 'or')}"
            for key in keys
        )
    layer, is_one = known.puzzle.layers[name], len(keys) == 1
    places, verb = listed(map(key_name, keys)), "is" if is_one else "are"
    negation = "" if is_true else " not"
    if name == DIGITS and is_true and not known.one_digit_each:
        return f"{places} {'holds' if is_one else 'hold'} {listed(map(a, values))}"
    if layer.values:
        subject = layer.name if layer.is_single else places
        subject = subject if name == DIGITS or layer.is_single else f"{layer.name} at {places}"
        return f"{subject} {verb}{negation} {listed(values, 'or')}"
    if isinstance(layer, Footprint):
        return f"{places} {verb} {'on' if is_true else 'off'} the {layer.name}"
    if isinstance(layer, Marks):
        return f"{places} {verb}{negation} {_as_marked(layer, is_one)}"
    if isinstance(layer, Prey):
        verb = "preys" if is_true else "does not prey"
        hunts = groupby(keys, lambda key: key[0])
        return listed(f"{c} {verb} on {listed((k[1] for k in ks), 'or')}" for c, ks in hunts)
    places = listed(key_name(key).replace(" ", "-") for key in keys)
    if layer.kind == "routes":
        return f"the {layer.name} {'takes' if is_true else 'does not take'} {places}"
    if layer.kind == "regions":
        border = "a border" if isinstance(layer, Joins) else a(f"{layer.name} border")
        return f"{border} {'does not cut' if is_true else 'cuts'} {places}"
    return f"{places} {verb}{negation} in {'' if ' ' in layer.name else 'the '}{layer.name}"


def _as_marked(layer: Marks, is_one: bool) -> str:
    mark = layer.name
    noun = "s-cell" if mark == "schrodinger" else mark
    if layer.fill or mark in ("hot", "cold", "empty"):
        return mark
    return f"{noun}s" if not is_one else "an s-cell" if noun == "s-cell" else a(noun)


def _reason(known: Knowledge, source: Source) -> str:
    return source.house or _clue(known.puzzle.rules[source.rule - 1])


def _clue(rule: Rule) -> str:
    keys, noun = vars(rule), rule.type
    if rule.in_words:
        return f"the rule {rule.in_words}"
    cells = keys.get("cells")
    cells = cells if isinstance(cells, tuple) and cells and isinstance(cells[0], Cell) else ()
    start = next((keys[k] for k in ("at", "circle", "cell") if isinstance(keys.get(k), Cell)), None)
    if rule.is_structural or not (start or cells):
        return f"the {noun} rule"
    if rule.type == "kropki":
        return f"the {keys['dot']} dot between {listed(cells)}"
    if rule.type == "killer":
        noun = "cage"
    elif not re.search("thermo|line|arrow|cage", noun):
        noun += " line" if isinstance(rule, LineClue) else " clue"
    number = next((keys[k] for k in ("sum", "count") if isinstance(keys.get(k), int)), None)
    label = "" if number is None else f"{written(number)} "
    return f"the {label}{noun} at {start or cells[0]}"


def _of_a_cage(known: Knowledge, cage: Any, claims: Sequence[Claim]) -> str:
    follows = conclusions(known, claims)
    if type(cage.sum) is not int:
        return f"has no repeats, so {follows}" if cage.sum is None else ""
    if known.puzzle.modifiers:
        marks = {atom.layer for atom, _ in claims}
        is_bare = len(marks) == 1 and not any(is_true for _, is_true in claims)
        if is_bare and isinstance(layer := known.puzzle.layers[min(marks)], Marks):
            left = [Atom(layer.id, cell, 1) for cell in cage.cells]
            if known.mask(left) & ~known.false == known.mask(atom for atom, _ in claims):
                mark = _as_marked(layer, is_one=True)
                return f"cannot hold {mark}, because its values could not then add up to {cage.sum}"
        return f"can reach its total only if {follows}"
    options = [set(known.digits(cell, ~known.false)) for cell in cage.cells]
    ways = list(islice(_combinations(options, cage.sum), MOST_COMBINATIONS + 1))
    if not ways or len(ways) > MOST_COMBINATIONS:
        return ""
    return f"can only be {listed(('+'.join(map(str, way)) for way in ways), 'or')}, so {follows}"


def _combinations(options: list[set[int]], total: int) -> Iterator[tuple[int, ...]]:
    """The sets of digits that add up to the total and can be shared out among the cells."""
    for digits in islice(combinations(sorted(set().union(*options)), len(options)), 20_000):
        if sum(digits) == total:
            rests = {frozenset(digits)}
            for own in options:
                rests = {rest - {digit} for rest in rests for digit in rest & own}
            if rests:
                yield digits
