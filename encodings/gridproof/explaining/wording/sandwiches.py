"""A sandwich's crusts, and its filling or its path as far as they are known."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from gridproof.board import Cell
from gridproof.explaining.wording.view import View, Why
from gridproof.explaining.words import listed, places
from gridproof.rules.crusts import Sandwich
from gridproof.rules.sandwiches.rule import SatanicSandwich

MOST_PAIRS, MOST_SEGMENTS = 4, 8


def of_a_sandwich(view: View, name: str, rule: Sandwich) -> Why:
    """Where its crusts can lie, going by the candidates and by what fits between."""
    puzzle = view.known.puzzle
    crusts, line = (
        rule.crusts or (puzzle.digits[0], puzzle.digits[-1]),
        puzzle.board.sightline(rule.at),
    )
    text = f"{name} has {rule.sum} between its crusts, {listed(crusts)}"
    pairs = list(_crust_pairs(view, rule, line, crusts)) if puzzle.one_digit_each else []
    if not 0 < len(pairs) <= MOST_PAIRS:
        return Why(text, is_complete=False)
    if pairs[1:]:
        ends = listed((f"{line[i]} and {line[j]}" for i, j in pairs), "or in")
        return Why(text, False, f"the crusts can only be in {ends}")
    ((i, j),) = pairs
    filling = places(line[i + 1 : j]) if j > i + 1 else "nothing"
    return Why(text, False, f"the crusts are {line[i]} and {line[j]}, with {filling} between them")


def _crust_pairs(
    view: View, rule: Sandwich, line: Sequence[Cell], crusts: Sequence[int]
) -> Iterator[tuple[int, int]]:
    (one, other), options = crusts, [set(view.digits(cell)) for cell in line]
    plain = [own.difference(crusts) for own in options]
    is_bounded = type(rule.sum) is int and not view.known.puzzle.modifiers
    for i, j in combinations(range(len(line)), 2):
        fits = any(x in options[i] and y in options[j] for x, y in ((one, other), (other, one)))
        if fits and all(own for k, own in enumerate(plain) if k not in (i, j)):
            least, most = (sum(map(end, plain[i + 1 : j])) for end in (min, max))
            if not is_bounded or least <= rule.sum <= most:
                yield i, j


def of_a_satanic_sandwich(view: View, name: str, rule: SatanicSandwich) -> Why:
    """Its path from crust to crust, with the scores of the segments that are filled in."""
    puzzle = view.known.puzzle
    board, crusts = puzzle.board, rule.crusts or (puzzle.digits[0], puzzle.digits[-1])
    goal = "must be endless" if rule.sum == "endless" else f"must score {rule.sum}"
    text = f"the path of {name} {goal}"
    firsts = _crusts_among(view, board.sightline(rule.at), crusts)
    if len(firsts) != 1:
        where = f" is in {places(firsts, 'or')}" if firsts else " has no place"
        return Why(f"{text}, and its first crust ({listed(crusts, 'or')}){where}", False)
    crust, along_row, markers = firsts[0], 1 <= rule.at.row <= board.height, 0
    legs = [f"it starts at the crust in {crust}"]
    for number in range(1, MOST_SEGMENTS + 1):
        line = board.rows[crust.row - 1] if along_row else board.columns[crust.column - 1]
        others = [cell for cell in line if cell != crust and set(view.digits(cell)) & set(crusts)]
        others = [cell for cell in others if set(view.digits(cell)) <= set(crusts)] or others
        if len(others) != 1:
            legs += [f"its next crust is in {places(others, 'or')}"] if others else []
            break
        filling = [view.digits(c) for c in line if min(crust, *others) < c < max(crust, *others)]
        crust, along_row = others[0], not along_row
        score = number * sum(own[0] for own in filling if own and own[0] != rule.marker)
        is_filled = all(len(own) == 1 for own in filling)
        legs.append(f"segment {number} runs to {crust}" + f" and scores {score}" * is_filled)
        markers += filling.count([rule.marker])
        # It may end in this segment, so nothing further is certain.
        unsure = sum(rule.marker in own and len(own) > 1 for own in filling)
        if markers + unsure >= rule.quota or crust == firsts[0]:
            break
        markers += bool(unsure)
    return Why(f"{text}: {'; '.join(legs)}", is_complete=False)


def _crusts_among(view: View, line: Sequence[Cell], crusts: Sequence[int]) -> list[Cell]:
    """The cells that may be the line's first crust."""
    found = []
    for cell in line:
        digits = set(view.digits(cell))
        found += [cell] if digits.intersection(crusts) else []
        if digits.issubset(crusts):
            break
    return found
