"""A step of a solve as a scene: what is known before it, with its reasons and conclusions."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import ClassVar

from gridproof.board import Cell
from gridproof.explaining.knowledge import Claim, Knowledge
from gridproof.explaining.quantities import QUANTITY
from gridproof.explaining.solve_path import SolvePath, Step
from gridproof.puzzle import Puzzle, Rule
from gridproof.puzzle.layers import Layer
from gridproof.puzzle.marks import Marks, Prey
from gridproof.puzzle.shapes import Badge, Colour, Fill, Pointer, Shape, Track
from gridproof.puzzle.solution import DIGITS
from gridproof.render.scene import Pencilled, Scene, mark_letters, pencil_scene

MOST_TRIALS_NAMED = 8
ENDINGS = {
    "solved": "Solved, with no guess.",
    "multiple": "Nothing more follows: the puzzle has several solutions.",
    "none": "That is a contradiction: the puzzle has no solution.",
    "unknown": "Time ran out. These are the steps so far.",
    "hint": "",
    "stopped": "",
    "shown": "That is all that the fact needs.",
}


class _Overlay(Rule):
    """Shapes that are drawn as a rule's would be, under a name of their own in the key."""

    shapes: tuple[Shape, ...]
    meaning: str

    encode_is_definition: ClassVar[bool] = True

    @property
    def type(self) -> str:  # type: ignore[override]
        return self.meaning

    def draw(self, puzzle: Puzzle) -> Iterable[Shape]:
        return self.shapes


def summary(path: SolvePath) -> str:
    """How the solve ended, its trials, its rating, and the hardest step and the break-in."""
    words = ["Solved, but not explained." if path.solved and path.trials else ENDINGS[path.status]]
    if trials := [str(step.number) for step in path.steps if step.kind == "trial"]:
        more = ", ..." if trials[MOST_TRIALS_NAMED:] else ""
        which = f"{', '.join(trials[:MOST_TRIALS_NAMED])}{more}"
        many = (
            f"{len(trials)} steps ({which}) are trials"
            if trials[1:]
            else f"Step {which} is a trial"
        )
        words = [] if path.status == "shown" else words
        words.append(f"{many}: no argument was found, only a search.")
    if path.steps and path.status not in ("hint", "stopped"):
        is_whole = path.status != "shown"
        words.append(f"Rating{' so far' * (is_whole and not path.solved)}: {path.rating:.1f}.")
        named = (("The hardest is", path.hardest), ("The break-in is", is_whole and path.break_in))
        words += [f"{what} step {n} ({path.step(n).kind})." for what, n in named if n]
    return " ".join(filter(None, words))


def scene_of(puzzle: Puzzle, steps: Sequence[Step], step: Step) -> Scene:
    """The step, on a grid that has what those of the `steps` before it found."""
    known = Knowledge(puzzle)
    known.give(puzzle.givens)
    known.learn([claim for each in steps if each.number < step.number for claim in each.claims])
    cells = puzzle.board.cells
    named = {name.rule for name in step.because}
    worked = _worked_cells(puzzle, step)
    overlays = {
        "found": _found(known, known.claims(known.true)),
        "reason": _tint(puzzle, _reason_cells(puzzle, step) - worked, "yellow"),
        "argument": _tint(puzzle, worked, "blue"),
        "supposed": list(_suppositions(known, step)),
        "follows": list(_conclusions(known, step.claims)),
    }
    rules = [
        rule for number, rule in enumerate(puzzle.rules, 1) if number in named or rule.is_structural
    ]
    rules += [_Overlay(shapes=tuple(s), meaning=name) for name, s in overlays.items() if s]
    settled = {
        c: held for c in cells if known.is_settled(c) and (held := known.digits(c, known.true))
    }
    shown = replace(puzzle, rules=tuple(rules), givens={c: tuple(d) for c, d in settled.items()})
    digits = {cell: known.digits(cell, ~known.false) for cell in cells if cell not in settled}
    marks = {
        layer.name: [key for key in layer.keys if known.at[layer.id, key] & known.open]
        for layer in puzzle.layers.values()
        if isinstance(layer, Marks) and layer.is_lettered
    }
    return pencil_scene(shown, Pencilled(digits, marks), Pencilled())


def _reason_cells(puzzle: Puzzle, step: Step) -> set[Cell]:
    """A tint over the whole board would pick out nothing."""
    narrow = (line.cells for line in step.argument if len(line.cells) < len(puzzle.board.cells))
    options = set(step.cells), {cell for cells in narrow for cell in cells}
    return next((cells for cells in options if not cells.issuperset(puzzle.board.cells)), set())


def _worked_cells(puzzle: Puzzle, step: Step) -> set[Cell]:
    """Where the argument finds something on the way to its conclusions."""
    concluded = {claim.atom[:2] for claim in step.claims}
    return {
        cell
        for line in step.argument
        for (layer, key, _), _ in line.claims
        if (layer, key) not in concluded
        for cell in (key.cells if layer == QUANTITY else puzzle.layers[layer].cells_of(key))
    }


def _tint(puzzle: Puzzle, cells: set[Cell], colour: Colour) -> list[Shape]:
    on_board = tuple(cell for cell in sorted(cells) if cell in puzzle.board)
    return [Fill(on_board, colour)] if on_board else []


def _suppositions(known: Knowledge, step: Step) -> Iterator[Shape]:
    """The cases within the argument. What it supposes first is the opposite of its conclusion."""
    concluded = {claim.atom for claim in step.claims}
    supposed = (line.claims for line in step.argument if line.kind == "supposed")
    cases = [c for claims in supposed for c in claims if c.atom not in concluded]
    for shape in _conclusions(known, [c for c in dict.fromkeys(cases) if c.atom.layer != QUANTITY]):
        if isinstance(shape, Badge):
            yield Badge(shape.cell, f"{shape.text.removeprefix('=')}?", "orange")


def _letter(known: Knowledge, layer: Layer) -> str:
    return mark_letters(sorted(known.puzzle.marks))[layer.name]


def _found(known: Knowledge, claims: Sequence[Claim]) -> list[Shape]:
    """Marks, prey and pieces of routes. What is ruled out is not drawn."""
    shapes: list[Shape] = []
    for (name, key, _), is_true in claims:
        layer = known.puzzle.layers[name]
        if is_true and isinstance(layer, Marks):
            shapes.append(Badge(key, f"[{_letter(known, layer)}]"))
        elif is_true and isinstance(layer, Prey):
            shapes.append(Pointer(key[0], key[1], "preys on", "Prey"))
        elif is_true and layer.kind == "routes":
            shapes.append(Track(key))
    return shapes


def _conclusions(known: Knowledge, claims: Sequence[Claim]) -> Iterator[Shape]:
    puzzle = known.puzzle
    gap = "," if puzzle.digits[-1] > 9 or puzzle.digits[0] < 0 else ""
    signs: dict[tuple[Cell, bool], list[str]] = {}
    for (name, key, value), is_true in claims:
        layer = puzzle.layers[name]
        if (name == DIGITS or isinstance(layer, Marks)) and key in puzzle.board:
            word = str(value) if name == DIGITS else _letter(known, layer)
            signs.setdefault((key, is_true), []).append(word)
        elif is_true and layer.kind == "routes":
            yield Track(key, colour="green")
    for (cell, is_true), words in signs.items():
        sign, colour = ("=", "green") if is_true else ("≠", "red")
        for line in range(0, len(words), 4):
            yield Badge(cell, sign + gap.join(words[line : line + 4]), colour)  # type: ignore[arg-type]
