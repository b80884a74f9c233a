"""Why the placing of a modifier's marks gives what it does."""

from collections.abc import Sequence

from gridproof.board import Cell
from gridproof.explaining.knowledge import Claim
from gridproof.explaining.part import Part
from gridproof.explaining.quantities import QUANTITY, Quantity
from gridproof.explaining.wording.names import Names, marks_named, noun_for, one_with
from gridproof.explaining.wording.view import View, Why
from gridproof.explaining.words import a, listed, places
from gridproof.puzzle.marks import Marks

MOST_PLACES = 6


def of_placing(
    view: View, part: Part, cells: Sequence[Cell], claims: Sequence[Claim]
) -> Why | None:
    """That a house has one mark, or that one mark has a digit. None for any other part."""
    if not part.labels or part.labels[-1].idea == "each":
        return None
    puzzle, (idea, about, _) = view.known.puzzle, part.labels[-1]
    mark, layer = about["mark"], marks_named(puzzle, about["mark"])
    if idea == "one mark":
        if house := puzzle.once(Names).of_cells(cells):
            return _in_a_house(view, house, layer, cells, claims)
        return Why(f"each region has one {noun_for(layer)}", is_complete=False)
    digit = about["digit"]
    text = f"{'exactly' if about['is_needed'] else 'at most'} one {digit} is {one_with(layer)}"
    left = [c for c in cells if view.marked(mark, c) is not False and digit in view.digits(c)]
    if sure := [c for c in left if view.marked(mark, c) and view.digits(c) == [digit]]:
        return Why(f"{text}, and {listed(sure)} {'are both' if sure[1:] else 'is that one'}")
    if not left:
        return Why(f"{text}, but no cell is left that can be both")
    if len(left) == 1 and about["is_needed"]:
        return Why(f"{text}, and only {left[0]} can be both")
    if len(left) <= MOST_PLACES:
        text += f", and only {places(left)} can be both {a(digit)} and {one_with(layer)}"
    return Why(text, is_complete=False)


def _in_a_house(
    view: View, house: str, layer: Marks, cells: Sequence[Cell], claims: Sequence[Claim]
) -> Why:
    """Where the house's one mark must be, if the claims can be read from that alone."""
    names, noun, mark = view.known.puzzle.once(Names), noun_for(layer), layer.name
    held = view.known.claims(view.facts.true & view.known.quantities)
    homes = [[cell] for cell in cells if view.marked(mark, cell)]
    homes += [
        list(q.cells)
        for (_, q, _), _ in held
        if q == Quantity("mark", q.cells, mark) and set(cells) >= set(q.cells)
    ]
    homes.append([cell for cell in cells if view.marked(mark, cell) is not False])
    said = [
        (set(key.cells) if of == QUANTITY else {key}, it)
        for (of, key, _), it in claims
        if of == layer.id or (of == QUANTITY and key.kind == "mark")
    ]
    if not homes[-1]:
        return Why(f"{house} has no place for its {noun}")
    for home in homes if claims and len(said) == len(claims) else ():
        if all(own.issuperset(home) if is_true else own.isdisjoint(home) for own, is_true in said):
            where = names.of_cells(home) or places(home, "or")
            verb = "can only be" if home is homes[-1] else "is"
            return Why(f"the one {noun} of {house} {verb} in {where}")
    return Why(f"{house} has one {noun}", is_complete=False)
