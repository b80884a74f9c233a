"""How rules appear: in their colour and, inside a combination, with a tag that says how they count.

A tag is written into the shapes themselves, so that no picture or link can leave it out.
"""

from collections.abc import Iterable, Iterator
from itertools import count, product
from string import ascii_lowercase
from typing import NamedTuple

from gridproof.puzzle import Puzzle, Rule, Solution
from gridproof.puzzle.shapes import Badge, Cage, Colour, Dot, Fill, Label, Shape, Stroke, in_colour
from gridproof.rules.general import AllOf, AnyOf, Combination, NoneOf

FALSE_TAG = "¬"


class Tag(NamedTuple):
    sign: str
    meaning: str


class Part(NamedTuple):
    """A rule that is no combination, as it stands in the puzzle."""

    rule: Rule
    whole: Rule
    """The rule of the puzzle's own list that it is, or lies in."""
    colour: Colour | None
    tags: tuple[Tag, ...]
    """Those of the combinations round it, outermost first. It bears the last."""

    @property
    def sign(self) -> str:
        return self.tags[-1].sign if self.tags else ""

    @property
    def name(self) -> str:
        return self.rule.name

    def shapes(self, puzzle: Puzzle) -> list[Shape]:
        shapes = self.rule.draw(puzzle)
        shapes = _tagged(shapes, self.sign, puzzle) if self.tags else shapes
        return [in_colour(shape, self.colour) for shape in shapes]

    def solved_shapes(self, puzzle: Puzzle, solution: Solution) -> list[Shape]:
        return [in_colour(shape, self.colour) for shape in self.rule.draw_solved(puzzle, solution)]


def shapes_of(rule: Rule, puzzle: Puzzle) -> list[Shape]:
    """The rule as it is printed: `draw`, with colours and tags."""
    # A combination's letter depends on those before it.
    is_lettered = isinstance(rule, Combination) and any(rule is other for other in puzzle.rules)
    parts = parts_of(puzzle.rules if is_lettered else [rule])
    return [shape for part in parts if part.whole is rule for shape in part.shapes(puzzle)]


def parts_of(rules: Iterable[Rule]) -> list[Part]:
    """The rules with their combinations taken apart. The innermost colour counts."""
    signs = ("?" + "".join(word) for n in count(1) for word in product(ascii_lowercase, repeat=n))

    def opened(part: Part) -> Iterator[Part]:
        rule, tags = part.rule, part.tags
        if not isinstance(rule, Combination):
            yield part
            return
        if isinstance(rule, NoneOf) and not tags:
            tags = (Tag(FALSE_TAG, f"a clue marked {FALSE_TAG} is false"),)
        elif tags or not isinstance(rule, AllOf):
            sign = next(signs)
            within = f" (which counts as one clue marked {part.sign})" if tags else ""
            tags += (Tag(sign, f"of the clues marked {sign} {_claim(rule)}{within}"),)
        for inner in rule.rules:
            yield from opened(Part(inner, part.whole, inner.colour_ or part.colour, tags))

    return [part for rule in rules for part in opened(Part(rule, rule, rule.colour_, ()))]


def _claim(rule: Combination) -> str:
    if not isinstance(rule, AnyOf):
        return "none is true" if isinstance(rule, NoneOf) else "all are true"
    if rule.count is None:
        return "at least one is true"
    return f"exactly {rule.count} {'is' if rule.count == 1 else 'are'} true"


def _tagged(shapes: Iterable[Shape], sign: str, puzzle: Puzzle) -> Iterator[Shape]:
    def before(text: str) -> str:
        return f"{sign}{':' * bool(text and sign != FALSE_TAG)}{text}"

    # A badge's text may stand for a symbol, so the sign goes in a badge of its own.
    badged = []
    for shape in shapes:
        match shape:
            case Cage():
                shape = shape._replace(label=before(shape.label))
            case Dot() | Label():
                shape = shape._replace(text=before(shape.text))
            case Stroke():
                shape = shape._replace(dashed=True)
                badged += [cell for cell in shape.cells if cell in puzzle.board][:1]
            case Fill():
                badged += shape.cells
            case Badge():
                badged.append(shape.cell)
        yield shape
    yield from (Badge(cell, sign) for cell in dict.fromkeys(badged))
