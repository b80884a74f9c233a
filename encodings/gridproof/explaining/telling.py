"""From the inferences that a conclusion needs to a deduction, with its argument and difficulty."""

from collections.abc import Iterator, Sequence
from functools import partial

from gridproof.board import Cell
from gridproof.explaining import deduction as scale
from gridproof.explaining.argument import Line, LineKind
from gridproof.explaining.deduction import Deduction
from gridproof.explaining.derivation import Derivation, Used
from gridproof.explaining.knowledge import Knowledge
from gridproof.explaining.memory import Memory
from gridproof.explaining.reasoner import Facts, Reasoner
from gridproof.explaining.reasons import Source
from gridproof.explaining.sentences import Told, of_a_line, of_an_argument

_LINE_KINDS: dict[str, LineKind] = {"supposed": "supposed", "refuted": "refuted"}


def deduction_from(derivation: Derivation, wanted: int, memory: Memory) -> Deduction:
    """The deduction of these atoms. With none, it is the derivation's contradiction."""
    known = derivation.known
    used, recalled = derivation.cut(wanted)
    every = list(_flattened(used))
    sources = [source for each, _ in every for source in sources_of(each)]
    because = list(dict.fromkeys([*sources, *memory.sources_of(recalled)]))
    claims = known.with_last_values(known.claims(*derivation.facts.among(wanted)))
    shown = [(each, depth) for each, depth in every if _is_shown(each, known)]
    links = [each for each, _ in shown if each.inference.kind not in ("supposed", "refuted")]
    reasoners = [(it.inference.reasoner, it.inference.before) for it in links]
    largest = max((min(r.open_cells(f), scale.MOST_CELLS) for r, f in reasoners if r), default=0)
    jointly = sum(2 * len(each.sources) for each, _ in reasoners if type(each) is Reasoner)
    cases = sum(each.inference.kind == "supposed" for each, _ in every)
    if cases:
        kind, difficulty = (
            "cases" if cases > 1 else "chain",
            scale.of_cases(len(links) + jointly, cases),
        )
    elif len(links) > 1:
        kind, difficulty = "clues together", scale.of_several(len(links), largest)
    else:
        kind, difficulty = "clue", scale.of_one_clue(largest)
    lines = partial(_lines, known, memory, shown, recalled)
    return Deduction(
        difficulty,
        kind if claims else "contradiction",
        claims,
        because,
        lambda: of_an_argument(known, lines(), claims),
        lines,
        [cell for each, _ in every for cell in _cells_of(each)],
        used,
    )


def sources_of(used: Used) -> Sequence[Source]:
    """The houses and rules that one inference uses."""
    inference = used.inference
    if inference.house:
        return [Source(inference.house.name)]
    return inference.reasoner.sources if inference.reasoner else ()


def _cells_of(used: Used) -> Sequence[Cell]:
    return used.inference.reasoner.cells if used.inference.reasoner else ()


def _flattened(used: Sequence[Used], depth: int = 0) -> Iterator[tuple[Used, int]]:
    for each in used:
        yield from _flattened(each.case, depth + 1)
        yield each, depth


def _is_shown(used: Used, known: Knowledge) -> bool:
    """A line that only repeats what goes without saying is left out, unless it fails."""
    kind, found = used.inference.kind, used.found
    if not any(found) or used.inference.clash or kind not in ("one value", "seen", "last value"):
        return True
    return kind == "last value" and not found.true & known.quantities


def _lines(
    known: Knowledge, memory: Memory, shown: Sequence[tuple[Used, int]], recalled: int
) -> list[Line]:
    lines = []
    for step, atoms in memory.by_step(recalled):
        claims = known.claims(known.true & atoms, known.false & atoms)
        told = Told("recalled", Facts(known.true, known.false), claims, step=step)
        lines.append(Line("recalled", of_a_line(known, told), (), claims, (), 0, step))
    for each, depth in shown:
        inference = each.inference
        claims = known.claims(*each.found)
        holds = claims and not inference.clash
        kind = _LINE_KINDS.get(inference.kind, "follows") if holds else "contradiction"
        premises = known.claims(*inference.before.among(each.premises))
        told = Told(
            inference.kind,
            inference.before,
            claims,
            premises,
            inference.reasoner,
            inference.house,
            inference.clash,
        )
        text = of_a_line(known, told)
        lines.append(Line(kind, text, sources_of(each), claims, _cells_of(each), depth))
    return lines
