"""Giving each unread look a definition to fill in."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from gridproof.catalogue.registry import as_word
from gridproof.errors import PuzzleError
from gridproof.formats.link_doubts import sentences_resting_on_drawings
from gridproof.formats.own.stub_tables import BETWEEN_SENTENCES, stub_of
from gridproof.formats.stubs.descriptions import descriptions
from gridproof.formats.stubs.suggestions import suggestions
from gridproof.formats.stubs.tables import tables_of, type_name
from gridproof.formats.words.sentences import sentences
from gridproof.puzzle import Puzzle
from gridproof.puzzle.look import Look
from gridproof.puzzle.stub import Stub
from gridproof.puzzle.unread import UNCLEAR_SENTENCE, Unread, by_look

MAX_STUBS = 100
"""Further looks stay as they are."""
_KEY_REMARKS = {
    "at": "`cells` are those that the clue looks along, the nearest first.",
    "circle": "`cells` are the rest of the arrow, from the circle on.",
    "pill": "`cells` are the rest of the arrow, from the pill on.",
    "loop": "A closed line has `loop = true`, and goes on from its last cell to its first.",
}


def with_stubs(puzzle: Puzzle) -> Puzzle:
    """The puzzle with a stub for each look of unread drawing, which `write_toml` then writes.

    Whatever was unread stays so until the stub's formula is filled in.
    """
    kept, drafts = puzzle.open_stubs, _drafts(puzzle)
    if not drafts:
        return puzzle
    in_text = sentences(puzzle.notes)
    # Nothing asks again for the rule of such a sentence once its drawing has a formula.
    resting = [Unread(UNCLEAR_SENTENCE, label=it) for it in sentences_resting_on_drawings(puzzle)]
    unread = tuple(dict.fromkeys([*puzzle.unread, *resting]))
    doubted = [part.label for part in unread if part.is_sentence]
    ordered = dict.fromkeys([*(each for each in in_text if each in doubted), *doubted])
    about = descriptions(ordered, [stub.look for stub in drafts], puzzle.notes)
    stubs = []
    for stub in drafts:
        own = [sentence for sentence, it in about.items() if stub.look in it.looks]
        settled = [sentence for sentence in own if about[sentence].is_all]
        stubs.append(_described(stub, own, settled, puzzle))
    return replace(puzzle, unread=unread, stubs=(*kept, *stubs))


def _drafts(puzzle: Puzzle) -> list[Stub]:
    """A part that is no drawing, or that no type can hold, gets no stub."""
    done = {stub.look for stub in puzzle.open_stubs}
    taken = {stub.name for stub in puzzle.open_stubs}
    taken.update(as_word(head.split("(")[0]) for head in puzzle.glossary.tables.get("define", {}))
    drafts: list[Stub] = []
    for look, drawings in by_look(puzzle.unread).items():
        is_drawn = _is_a_drawing(look) and all(each.cells for each in drawings)
        if is_drawn and look not in done and len(drafts) < MAX_STUBS:
            with suppress(PuzzleError):
                name = type_name(look, taken)
                definition, clues = tables_of(name, drawings, puzzle)
                stub = stub_of(name, definition, clues, puzzle.board)
                drafts.append(stub._replace(drawings=tuple(drawings)))
                taken.add(name)
    return drafts


def _is_a_drawing(look: Look) -> bool:
    """Drawings have a plural. A doubt about the board, such as its margin, has none."""
    return look.counted(2) != f"2 of {look}"


def _described(stub: Stub, own: Sequence[str], settled: Sequence[str], puzzle: Puzzle) -> Stub:
    text = {"text": BETWEEN_SENTENCES.join(own)} if own else {}
    return stub._replace(
        definition={**stub.definition, **text, "holds": ""},
        sentences=tuple(Unread(UNCLEAR_SENTENCE, label=sentence) for sentence in settled),
        remarks=(*_remarks(stub, own != settled), *suggestions(stub, own, puzzle)),
    )


def _remarks(stub: Stub, may_say_more: bool) -> Iterator[str]:
    look, keys = stub.look, stub.definition["keys"]
    yield from (remark for key, remark in _KEY_REMARKS.items() if key in keys)
    if look.noun == "forked line":
        yield "These lines fork or cross, and each clue is one stroke of them."
    if look.noun == "stroke" or look.feature == "along edges":
        yield "Only the cells near this drawing are known. Compare them with the picture."
    if look.noun.endswith("arrow") and "cell" in keys and "direction" not in keys:
        yield "The way in which each arrow points is not known. Add a key for it."
    if may_say_more:
        yield "The text may state more than this clue, so some of it is also listed as unread."
