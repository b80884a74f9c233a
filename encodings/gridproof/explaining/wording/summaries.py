"""A long argument in a sentence or two."""

from collections.abc import Sequence

from gridproof.board import Cell
from gridproof.explaining.argument import Line
from gridproof.explaining.knowledge import Claim
from gridproof.explaining.wording.claims import in_words
from gridproof.explaining.wording.names import Names
from gridproof.explaining.wording.view import View
from gridproof.explaining.words import counted, gathered, listed, sentence

MOST_NAMED, LONGEST_IDEA = 4, 100


def summary(view: View, lines: Sequence[Line], claims: Sequence[Claim]) -> str:
    """What is supposed, what the argument runs through, where it fails, and what follows."""
    names = view.known.puzzle.once(Names)
    follows = in_words(view, claims) if claims else "there is no solution"
    supposed = [line for line in lines if line.kind == "supposed"]
    outer = [line for line in supposed if line.depth == 1]
    if len(outer) != 1 or not claims:
        text = f"by {_through(names, lines)}"
        text += f", in {counted(len(supposed))} cases" if supposed[1:] else ""
        # The last link's premise is the idea of the step, where it is short.
        idea = [line for line in lines[:-1] if line.claims and not supposed][-1:]
        if (
            idea
            and len(found := in_words(view, idea[0].claims)) <= LONGEST_IDEA
            and lines[-1].because
        ):
            text = f"by {_through(names, lines[:-1])}, {found}"
            last = _through(names, lines[-1:])
            return f"{sentence(text)} {sentence(f'then by {last}, {follows}')}"
        return sentence(f"{text}, {follows}")
    failure = next(
        line for line in reversed(lines) if line.kind == "contradiction" or line.depth == 1
    )
    way = [line for line in lines if line.because and set(line.because) != set(failure.because)]
    text = f"supposing that {in_words(view, outer[0].claims)} leads"
    text += f", through {_through(names, way)}," if way else ""
    text += f" to a contradiction {_where(names, failure)}".rstrip()
    if inner := len(supposed) - 1:
        text += f", after {counted(inner)} further case{'s' * (inner > 1)}"
    return f"{sentence(text)} {sentence(f'so {follows}')}"


def _through(names: Names, lines: Sequence[Line]) -> str:
    own = list(dict.fromkeys(names.of_source(each) for line in lines for each in line.because))
    if len(own) > MOST_NAMED + 1:
        return listed([*own[:MOST_NAMED], f"{len(own) - MOST_NAMED} more"])
    return gathered(own) if own else "earlier steps"


def _where(names: Names, failure: Line) -> str:
    if not failure.because:
        return f"at {failure.claims[0].atom.key}" if _is_on_a_cell(failure) else ""
    name = listed(map(names.of_source, failure.because))
    if failure.because[0].house:
        return f"in {name}"
    has_place = " at " in name or " between " in name or " from " in name
    return f"with {name} {'' if has_place else names.where(failure.cells)}"


def _is_on_a_cell(line: Line) -> bool:
    return bool(line.claims) and isinstance(line.claims[0].atom.key, Cell)
