"""Taking a merged step apart into its deductions, and telling some of them as one step again."""

import re
from collections.abc import Sequence
from dataclasses import replace

from gridproof.explaining.argument import Line
from gridproof.explaining.solve_path import Step
from gridproof.puzzle.solution import DIGITS


def deductions_in(step: Step) -> list[Step]:
    """Each stands by itself. A step that is not plainly several stays whole."""
    lines = step.argument or _a_sentence_for_each_claim(step)
    keys = [{claim.atom[:2] for claim in line.claims} for line in lines]
    every = {claim.atom[:2] for claim in step.claims}
    are_apart = sum(map(len, keys)) == len(every) and set().union(*keys) == every
    is_flat = step.kind != "clues together" and all(line.kind == "follows" for line in lines)
    if not (lines[1:] and are_apart and is_flat):
        return [step]
    parts = []
    for line, own in zip(lines, keys):
        claims = [claim for claim in step.claims if claim.atom[:2] in own]
        places = {key for layer, key in own if layer == DIGITS}
        parts.append(
            replace(
                step,
                places={cell: held for cell, held in step.places.items() if cell in places},
                removes={cell: gone for cell, gone in step.removes.items() if cell in places},
                because=line.because,
                text=line.text,
                claims=claims,
                cells=line.cells,
                argument=[line],
            )
        )
    return parts


def joined(parts: Sequence[Step]) -> Step:
    """Some deductions of one merged step, as a step."""
    because = list(dict.fromkeys(name for part in parts for name in part.because))
    return replace(
        parts[0],
        places={cell: held for part in parts for cell, held in part.places.items()},
        removes={cell: gone for part in parts for cell, gone in part.removes.items()},
        because=because,
        text=" ".join(part.text for part in parts),
        claims=[claim for part in parts for claim in part.claims],
        cells=sorted({cell for part in parts for cell in part.cells}),
        argument=[line for part in parts for line in part.argument] if because[1:] else [],
    )


def _a_sentence_for_each_claim(step: Step) -> list[Line]:
    """Singles that name one house between them, or none, come with no argument."""
    said = list(zip(sentences := re.split(r"(?<=\.) ", step.text), step.claims))
    is_named = all(str(claim.atom.key) in text for text, claim in said)
    if len(sentences) != len(step.claims) or not is_named:
        return []
    lines = []
    for text, claim in said:
        because = [name for name in step.because if name.house.lower() in text.lower()]
        lines.append(Line("follows", text, because, [claim], step.cells if because else ()))
    return lines if {name for line in lines for name in line.because} == {*step.because} else []
