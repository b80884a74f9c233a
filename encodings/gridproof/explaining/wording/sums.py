"""Why a sum gives what it does: it is out of reach otherwise, or few sets of digits make it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gridproof.board import Cell
from gridproof.explaining.knowledge import Claim
from gridproof.explaining.part import Addition
from gridproof.explaining.quantities import QUANTITY, Quantity
from gridproof.explaining.reasoner import Facts
from gridproof.explaining.wording.names import Names, marks_named, one_with
from gridproof.explaining.wording.view import View, Why
from gridproof.explaining.words import counted, listed
from gridproof.puzzle.shapes import written
from gridproof.puzzle.solution import mark_id

MOST_WAYS, MOST_STATES = 6, 600


class Option(NamedTuple):
    """One way to fill a cell."""

    digit: int
    mark: str
    worth: int


Options = Mapping[Cell, Sequence[Option]]


def of_a_sum(view: View, name: str, addition: Addition, claims: Sequence[Claim]) -> Why | None:
    """None if the part says more than the sum, and the sum alone was not seen to be enough."""
    options = _options(view, addition)
    if options and (why := _out_of_reach(view, name, addition, options, claims)):
        return why
    if not addition.is_all:
        return None
    noun = "values" if addition.reads_values else "digits"
    text = f"the {noun} of {name} add up to {addition.total}"
    if addition.are_distinct:
        text = f"{name} makes {addition.total} from different digits"
    ways = _ways(addition, options) if options else None
    if not ways:
        return Why(text, is_complete=False)
    sums = listed(("+".join(map(_term, way)) for way in ways), "or")
    if len(ways) == 1 and not all(own[1:] for own in (options or {}).values()):
        return Why(text, is_complete=False)  # Plain subtraction.
    return Why(text, is_complete=False, then=f"only {sums} fits")


def _term(option: Option) -> str:
    return f"({option.mark} {option.digit})" if option.mark else str(option.digit)


def _options(view: View, addition: Addition) -> Options | None:
    """None where a cell's value depends on more than its own digit and one mark."""
    modifiers = view.known.puzzle.modifiers if addition.reads_values else []
    if not all(each.is_local and each.is_exclusive for each in modifiers):
        return None
    options = {}
    for cell in addition.cells:
        sure = [each for each in modifiers if view.marked(each.mark, cell)]
        possible = sure or [each for each in modifiers if view.marked(each.mark, cell) is None]
        digits = view.digits(cell)
        own = [] if sure else [Option(digit, "", digit) for digit in digits]
        own += [Option(d, each.mark, each.plain_worth(d)) for each in possible for d in digits]
        if worths := view.left(QUANTITY, Quantity("value", (cell,))):
            own = [each for each in own if each.worth in worths or not addition.reads_values]
        options[cell] = own
    return options


def _out_of_reach(
    view: View, name: str, addition: Addition, options: Options, claims: Sequence[Claim]
) -> Why | None:
    """If all that is claimed is that some cells hold a mark, or none, and bounds show it."""
    said = [_about_a_mark(view, claim) for claim in claims]
    kinds = {(each[0], claim.is_true) if each else None for each, claim in zip(said, claims)}
    if len(kinds) != 1 or not (kind := kinds.pop()):
        return None
    (mark, is_held), groups = kind, [each[1] for each in said if each]
    if is_held and groups[1:]:
        return None
    cells = {cell for group in groups for cell in group}
    if not cells.issubset(options):
        return None
    where = "" if cells == set(options) else f" in {listed(sorted(cells), 'or')}"
    supposing = (
        f"{'without' if is_held else 'with'} {one_with(marks_named(view.known.puzzle, mark))}"
    )
    digits = f"{counted(len(options))} {'different ' * addition.are_distinct}digits"
    # What holds of any digits needs no word about the candidates.
    for tried in _options(View(view.known, Facts()), addition) or {}, options:
        cases = (
            [_only(tried, cells, mark, False)]
            if is_held
            else [_only(tried, {c}, mark, True) for c in cells]
        )
        reaches = [_reach(case, addition.are_distinct) for case in cases]
        if None in reaches or not (ends := [end for each in reaches for end in each or ()]):
            continue
        if not min(ends) <= addition.total <= max(ends):
            is_short = max(ends) < addition.total
            bound = (
                f"reach only {written(max(ends))}"
                if is_short
                else f"make at least {written(min(ends))}"
            )
            if tried is options:
                text = f"{name} adds up to {addition.total}"
                return Why(text, False, f"{supposing}{where}, these {digits} {bound}")
            is_named = not where and view.known.puzzle.once(Names).of_cells(cells) == name
            is_named = is_named and claims[0].atom.layer == QUANTITY
            text = f"{supposing}{where}, {digits} {bound}"
            return Why(text if is_named else f"{name} adds up to {addition.total}, and {text}")
    return None


def _about_a_mark(view: View, claim: Claim) -> tuple[str, Sequence[Cell]] | None:
    layer, key, _ = claim.atom
    if layer == QUANTITY:
        return (key.which, key.cells) if key.kind == "mark" else None
    marks = (each.mark for each in view.known.puzzle.modifiers)
    return next(((mark, [key]) for mark in marks if mark_id(mark) == layer), None)


def _only(options: Options, cells: set[Cell], mark: str, is_marked: bool) -> Options:
    return {
        cell: [each for each in own if cell not in cells or (each.mark == mark) == is_marked]
        for cell, own in options.items()
    }


def _reach(options: Options, are_distinct: bool) -> tuple[int, ...] | None:
    """The least and the greatest total. Empty if there is none, and None if that takes long."""
    spans = {frozenset[int](): (0, 0)}
    for own in options.values():
        onward: dict[frozenset[int], tuple[int, int]] = {}
        for used, (low, high) in spans.items():
            for digit, _, worth in own:
                if digit not in used:
                    key = used | {digit} if are_distinct else used
                    least, most = onward.get(key, (low + worth, high + worth))
                    onward[key] = min(least, low + worth), max(most, high + worth)
        if len(spans := onward) > MOST_STATES:
            return None
    ends = [end for span in spans.values() for end in span]
    return (min(ends), max(ends)) if ends else ()


def _ways(addition: Addition, options: Options) -> list[tuple[Option, ...]] | None:
    """The sets of digits and marks that make the total, if they are few."""
    every = sorted(options.values(), key=len)
    if not all(every):
        return None
    ways: set[tuple[Option, ...]] = {()}
    for k, own in enumerate(every):
        least, most = (
            sum(end(o.worth for o in later) for later in every[k + 1 :]) for end in (min, max)
        )
        ways = {
            tuple(sorted((*way, each)))
            for way in ways
            for rest in [addition.total - sum(chosen.worth for chosen in way)]
            for each in own
            if least <= rest - each.worth <= most
            and not (addition.are_distinct and any(each.digit == chosen.digit for chosen in way))
        }
        if len(ways) > MOST_STATES:
            return None
    return sorted(ways) if len(ways) <= MOST_WAYS else None
