"""The doubtful sentences of a link, less those that we wrote for it ourselves.

Knowing our own words takes the link writers, so this stands above the formats' packages.
"""

from dataclasses import replace

from gridproof.formats.words.doubts import unaccounted, with_sentences
from gridproof.puzzle import Puzzle
from gridproof.puzzle.unread import OWN_OPENING


def sentences_not_ours(puzzle: Puzzle) -> list[str]:
    """`unaccounted`, passing over what we would write for the puzzle's rules."""
    if not _has_our_text(puzzle):
        return unaccounted(puzzle)
    from gridproof.formats.own_words import without_own_words

    return unaccounted(puzzle, notes=without_own_words(puzzle))


def sentences_resting_on_drawings(puzzle: Puzzle) -> list[str]:
    """Those that pass only because an unread drawing may turn out to be their rule."""
    doubted = set(sentences_not_ours(puzzle))
    undrawn = replace(puzzle, unread=tuple(part for part in puzzle.unread if not part.cells))
    return [text for text in sentences_not_ours(undrawn) if text not in doubted]


def with_own_words_read(puzzle: Puzzle) -> Puzzle:
    """A puzzle that has just been imported, with none of our own sentences left unread."""
    if not _has_our_text(puzzle):
        return puzzle
    # What a remark elsewhere in the link says stays unread, since we wrote only the rules text.
    read_afresh = set(unaccounted(puzzle))
    others = tuple(p for p in puzzle.unread if not (p.is_sentence and p.label in read_afresh))
    rest = replace(puzzle, unread=others)
    return with_sentences(rest, sentences_not_ours(rest))


def _has_our_text(puzzle: Puzzle) -> bool:
    return puzzle.notes.strip().startswith(OWN_OPENING)
