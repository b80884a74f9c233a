"""The fact that `why` asks about: reading it, and making sure that every solution has it."""

import re
from collections.abc import Callable, Sequence

from gridproof.analysis.search import searching
from gridproof.board import Cell
from gridproof.clock import Clock
from gridproof.errors import PuzzleError, place, quoted
from gridproof.explaining.knowledge import Atom, Claim, Knowledge, bits_of, digit_in
from gridproof.explaining.reasons import formula_of
from gridproof.logic import Bool, all_of
from gridproof.puzzle import Puzzle
from gridproof.puzzle.marks import Marks
from gridproof.puzzle.solution import DIGITS

_FACT = re.compile(
    r"(?P<cell>r\s*\d+\s*c\s*\d+|x\s*\d+)\s*"
    r"(?:(?:(?P<denied>!\s*=|≠|<>|/=|is\s+not\b|isn't\b|not\b)|==?|is\b)"
    r"\s*(?:(?:an?|on the)\s+)?(?P<what>[^=\s].*))?"
)


def forced_fact(puzzle: Puzzle, text: str, clock: Clock) -> list[Claim]:
    """The claims that the text stands for. It raises `PuzzleError` unless steps could show them."""
    known = Knowledge(puzzle)
    known.give(puzzle.givens)
    if not isinstance(text, str) or not (match := _FACT.fullmatch(text.strip().lower())):
        raise PuzzleError(f"why: {quoted(text)} is no fact; write it like r1c1=4, r1c1!=4 or r1c1")
    with place(f"why {quoted(text.strip())}"):
        cell = Cell.parse("".join(match["cell"].split()))
        if cell not in known.houses_of:
            raise PuzzleError(f"{cell} is not on the board")
        claim = match["what"] and Claim(_atom(puzzle, cell, match["what"]), not match["denied"])
        if not claim or claim.atom.layer == DIGITS:
            _require_open(known, cell, claim or None)
        # A search of its own leaves the steps, and so their numbers, as they are without `why`.
        with searching(puzzle, "cnf", clock) as search:

            def stating(claim: Claim) -> Bool:
                formula = formula_of(search.grid, claim.atom)
                return formula if claim.is_true else ~formula

            if claim and not search.find([stating(claim)]) and search.find([]):
                raise PuzzleError("that is false in every solution")
            digits = [Claim(digit_in(cell, digit), True) for digit in puzzle.digits]
            claims = [claim] if claim else _in_a_solution(digits, search.find, stating)
            if not search.find([]):
                raise PuzzleError("the puzzle has no solution; `steps` alone shows what clashes")
            if search.find([~all_of(map(stating, claims))]):
                raise PuzzleError("that is not forced: the puzzle's solutions differ there")
    return [each for each in claims if each.is_true or claim or not puzzle.one_digit_each]


def _in_a_solution(
    claims: Sequence[Claim], find: Callable[[list[Bool]], object], stating: Callable[[Claim], Bool]
) -> list[Claim]:
    """Each claim or its opposite, as one solution has them."""
    held: list[Claim] = []
    for claim in claims:
        held.append(Claim(claim.atom, bool(find([*map(stating, [*held, claim])]))))
    return held


def _atom(puzzle: Puzzle, cell: Cell, word: str) -> Atom:
    if re.fullmatch(r"-?[0-9]{1,9}", word):
        if int(word) not in puzzle.digits:
            raise PuzzleError(f"the digits are {puzzle.digits[0]} to {puzzle.digits[-1]}")
        return digit_in(cell, int(word))
    marks = {each.name.lower(): each for each in puzzle.layers.values() if isinstance(each, Marks)}
    layer = marks.get(word) or marks.get("schrodinger" if word == "s-cell" else word.rstrip("s"))
    if layer is None:
        others = f"; the marks are {', '.join(marks)}" if marks else ", and the puzzle has no marks"
        raise PuzzleError(f"{quoted(word)} is no digit{' or mark' if marks else ''}{others}")
    if cell not in layer.keys:
        raise PuzzleError(f"{layer.name} cannot stand on {cell}")
    return Atom(layer.id, cell, 1)


def _require_open(known: Knowledge, cell: Cell, claim: Claim | None) -> None:
    if (held := known.puzzle.givens.get(cell)) is not None:
        raise PuzzleError(f"{cell} is given as {'/'.join(map(str, held)) or 'empty'}")
    for house, peers in known.peers(known.index[claim.atom]) if claim else ():
        for number in bits_of(peers & known.true):
            _, given, digit = known.atoms[number]
            verdict = "that is false" if claim and claim.is_true else "that takes no step"
            raise PuzzleError(f"{verdict}: {house.name} has its {digit} given in {given}")
