"""Why a house gives what it does."""

from collections.abc import Sequence

from gridproof.board import Cell
from gridproof.explaining.house_reasoners import Fillings, Pointing, Singles, Totals
from gridproof.explaining.knowledge import Claim, bits_of
from gridproof.explaining.quantities import QUANTITY, Quantity
from gridproof.explaining.wording.names import Names
from gridproof.explaining.wording.view import View, Why
from gridproof.explaining.words import a, choices, gathered, listed, places

MOST_SETS = 6


def of_singles(view: View, house: Singles, claims: Sequence[Claim]) -> Why:
    """A digit has one place left, or none."""
    name = house.house.name
    if claims:
        return Why(f"{name} has one place left for {listed(a(atom.value) for atom, _ in claims)}")
    lacking = [digit for digit, own in house.places.items() if not own & ~view.facts.false]
    return Why(f"{name} has no place for {a(lacking[0]) if lacking else 'one of its digits'}")


def of_pointing(view: View, pointing: Pointing, claims: Sequence[Claim]) -> Why:
    """A digit is confined to where two houses cross."""
    one, other = pointing.houses
    digits = sorted({atom.value for atom, _ in claims})
    if digits:
        return Why(f"in {one.name}, the {listed(digits)} must lie in {other.name}")
    for digit in view.known.puzzle.digits:
        taken = [cell for cell in other if cell not in one and view.digits(cell) == [digit]]
        if taken and not any(digit in view.digits(cell) for cell in one if cell not in other):
            return Why(
                f"in {one.name}, the {digit} must lie in {other.name}, but {taken[0]} has it"
            )
    return Why(f"{one.name} needs a digit that {other.name} has elsewhere")


def of_fillings(view: View, fillings: Fillings) -> Why:
    """The few sets of digits that fit some cells of a house."""
    house, cells, digits = fillings.house, fillings.cells, view.known.puzzle.digits
    elsewhere = {digit for cell in house if cell not in cells for digit in view.digits(cell)}
    are_open = {digit for cell in cells if view.digits(cell)[1:] for digit in view.digits(cell)}
    needed = sorted(are_open - elsewhere) if len(house) == len(digits) else []
    text = f"{places(cells)} take different digits of {house.name}"
    text += f", which has no other place for its {listed(needed)}" if needed else ""
    sets = fillings.sets(view.facts)
    if not 0 < len(sets) <= MOST_SETS:
        return Why(text, is_complete=False)
    ways = listed(("+".join(str(digits[k]) for k in bits_of(each)) for each in sets), "or")
    return Why(text, is_complete=False, then=f"only {ways} fits")


def of_totals(view: View, totals: Totals, claims: Sequence[Claim]) -> Why:
    """The arithmetic of what some houses leave over."""
    names = view.known.puzzle.once(Names)
    houses = gathered([source.house for source in totals.sources])
    subject = f"the digits of {houses} add up to {totals.total}"
    concluded = {atom.key.cells if atom.layer == QUANTITY else (atom.key,) for atom, _ in claims}
    terms = {part: _sums(view, part) for part in totals.parts}
    if len(concluded) == 1:
        terms = {part: sums for part, sums in terms.items() if part not in concluded}
    placed = {part[0]: sums[0] for part, sums in terms.items() if len(part) == len(sums) == 1}
    shares = [
        f"{_span(sums)} in {names.of_cells(part) or '+'.join(map(str, part))}"
        for part, sums in terms.items()
        if part[0] not in placed
    ]
    if placed:
        shares.append(f"{sum(placed.values())} in {'+'.join(map(str, sorted(placed)))}")
    text = f"{subject}, with {listed(shares)}" if shares else subject
    if shares[1:] and all(terms.values()):
        low, high = (sum(map(end, terms.values())) for end in (min, max))
        text += f", which makes {low if low == high else f'{low} to {high}'}"
    return Why(text)


def _sums(view: View, part: tuple[Cell, ...]) -> list[int]:
    return view.left(QUANTITY, Quantity("sum", part)) if part[1:] else view.digits(part[0])


def _span(sums: Sequence[int]) -> str:
    if not sums:
        return "nothing that fits"
    is_unbroken = len(sums) == sums[-1] - sums[0] + 1
    return f"{sums[0]} to {sums[-1]}" if is_unbroken and sums[2:] else choices(sums)
