"""Claims in words."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from gridproof.board import Cell
from gridproof.explaining.knowledge import Claim
from gridproof.explaining.quantities import QUANTITY
from gridproof.explaining.wording.amounts import of_quantities
from gridproof.explaining.wording.names import is_a_quality, noun_for, one_with
from gridproof.explaining.wording.view import View
from gridproof.explaining.words import a, choices, clauses, listed, places
from gridproof.puzzle.layers import Layer, key_name
from gridproof.puzzle.marks import Footprint, Marks, Prey
from gridproof.puzzle.region_layer import Joins
from gridproof.puzzle.solution import DIGITS
from gridproof.rules.routes.steps import Steps

MOST_RULED_OUT = 2
"""Where more digits go, and fewer are left, those that are left are named instead."""


def in_words(before: View, claims: Sequence[Claim]) -> str:
    """Keys of which the same is said are named together."""
    known, after = before.known, before.with_(claims)
    placed = {atom[:2] for atom, is_true in claims if is_true}
    values: dict[tuple[str, Any, bool], list[int]] = {}
    for (layer, key, value), is_true in claims:
        is_needless = (
            not is_true and (layer, key) in placed and known.at[layer, key] & known.exclusive
        )
        if layer != QUANTITY and not is_needless:
            values.setdefault((layer, key, is_true), []).append(value)
    keys: dict[tuple[str, bool, tuple[int, ...]], list[Any]] = {}
    for (layer, key, is_true), numbers in values.items():
        if not is_true and known.at[layer, key] & known.exclusive:
            left = after.left(layer, key)
            if len(left) == 1 or (0 < len(left) <= len(numbers) > MOST_RULED_OUT):
                is_true, numbers = True, left
        keys.setdefault((layer, is_true, tuple(numbers)), []).append(key)
    phrases = [each for what, where in keys.items() for each in _phrases(after, *what, where)]
    return clauses([*phrases, *of_quantities(before, claims)])


def _phrases(
    after: View, name: str, is_true: bool, values: Sequence[int], keys: list[Any]
) -> Iterator[str]:
    layer = after.known.puzzle.layers[name]
    if isinstance(layer, Steps):
        yield from _of_steps(after, layer, is_true, keys)
    elif isinstance(layer, Prey):
        yield from _of_prey(is_true, keys)
    else:
        yield _phrase(after, layer, is_true, values, keys)


def _phrase(
    after: View, layer: Layer, is_true: bool, values: Sequence[int], keys: list[Any]
) -> str:
    is_one, negation = len(keys) == 1, "" if is_true else " not"
    are_cells = all(isinstance(key, Cell) for key in keys)
    where, verb = places(keys) if are_cells else _edges(keys), "is" if is_one else "are"
    if layer.id == DIGITS and not after.known.one_digit_each:
        if is_true:
            return f"{where} {'holds' if is_one else 'hold'} {listed(map(a, values))}"
        return f"{where} {'holds' if is_one else 'hold'} no {choices(values)}"
    if layer.values:
        subject = where if layer.id == DIGITS else f"{layer.name} at {where}"
        each = " each" if is_true and values[1:] and not is_one else ""
        return (
            f"{layer.name if layer.is_single else subject} {verb}{each}{negation} {choices(values)}"
        )
    if layer.is_single:
        return f"{layer.name} is {'true' if is_true else 'false'}"
    if isinstance(layer, Footprint):
        steps = after.known.puzzle.layers.get(layer.name)
        is_fence = steps and steps.keys and not isinstance(steps.keys[0][0], Cell)
        sides = ("outside", "inside") if is_fence else ("off", "on")
        return f"{where} {verb} {sides[is_true]} the {layer.name}"
    if isinstance(layer, Marks):
        noun = one_with(layer) if is_one else f"{noun_for(layer)}s"
        return f"{where} {verb}{negation} {layer.name if is_a_quality(layer) else noun}"
    if layer.kind == "regions":
        border = "border" if isinstance(layer, Joins) else f"{layer.name} border"
        return f"no {border} cuts {_edges(keys, 'or')}" if is_true else f"{a(border)} cuts {where}"
    return f"{where} {verb}{negation} in {'' if ' ' in layer.name else 'the '}{layer.name}"


def _of_steps(after: View, layer: Steps, is_true: bool, keys: list[Any]) -> Iterator[str]:
    """A link is only said not to be taken if it is taken in neither direction."""
    one_way = [
        k
        for k in keys
        if layer.directed and (is_true or after.flag(layer.id, k[::-1]) is not False)
    ]
    links = list(dict.fromkeys(tuple(sorted(key)) for key in keys if key not in one_way))
    joint = "and" if is_true else "or"
    if links:
        yield f"the {layer.name} {'takes' if is_true else 'does not take'} {_edges(links, joint)}"
    if one_way:
        moves = listed((f"from {start} to {end}" for start, end in one_way), joint)
        yield f"the {layer.name} {'goes' if is_true else 'does not go'} {moves}"


def _of_prey(is_true: bool, keys: list[Any]) -> Iterator[str]:
    hunters: dict[tuple[Cell, ...], list[Cell]] = {}
    for hunter, own in groupby(keys, lambda key: key[0]):
        hunters.setdefault(tuple(victim for _, victim in own), []).append(hunter)
    for victims, own_hunters in hunters.items():
        verbs = ("do not prey", "prey") if own_hunters[1:] else ("does not prey", "preys")
        yield f"{listed(own_hunters)} {verbs[is_true]} on {listed(victims, 'or')}"


def _edges(keys: Sequence[Any], joint: str = "and") -> str:
    return listed((key_name(key).replace(" ", "-") for key in keys), joint)
