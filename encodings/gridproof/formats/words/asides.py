"""Sentences of a rules text that only greet, thank or joke.

All the words of one must be known. None of these can name a digit, a place or a relation.
"""

import re

from gridproof.formats.typed.remarks import GRADES
from gridproof.formats.words.titles import variants_in

_SMALL_TALK = """
    a an the this that thats it its is was be been has have had of to for from by with in on at as
    and but so very really much too quite just what how here there i im ive me my we our you your
    one can may will would do did hope like likes liked love enjoy enjoyed fun good great best luck
    happy merry welcome hello hi cheers please sorry thanks thank many solving solve solver solvers
    puzzle puzzles sudoku setter setting set made created published originally first appeared
    dedicated inspired tested testing testers test feedback comment comments leave let know think
    video channel watch watching subscribe follow support check out more visit website discord
    birthday christmas year new day today anniversary holidays gift friend friends everyone contest
    competition championship leftover difficulty estimated stars nice lovely ideal perfect favourite
    favorite who helped help helping assisted construction appreciated everybody all write email
    contact find page blog patreon twitter youtube instagram logic masters germany or if any
    questions are beautiful try go time look looks looking hear see say performance peak space world
"""
_WORDS = frozenset(f"{_SMALL_TALK} {GRADES}".split())
_CREDIT = re.compile(
    r"\b(?:thanks?|birthday|dedicated|(?:inspired|set|made|created|tested) by|(?:19|20)\d\d)\b",
    re.IGNORECASE,
)
_NAME = re.compile(
    r"\b(?:by|to|from|for|birthday|thanks|you|and),?(?: [A-Z]\w*)+|\b(?:19|20)\d\d\b"
)
_ADDRESS = re.compile(
    r"\b(?:https?://|www\.)\S+|\b[\w.+-]{1,64}@[\w.-]+"
    r"|^solution code\b(?:[\s:,.\d]|rows?|columns?|and|from|left|to|right|top|bottom)*$",
    re.IGNORECASE,
)
"""A solution code only says which digits to send in."""


def is_aside(sentence: str) -> bool:
    """Whether it is only small talk. If it names a variant, that is checked elsewhere."""
    text = _ADDRESS.sub(" ", re.sub("['’]", "", sentence))
    if _CREDIT.search(text):
        text = _NAME.sub(" ", text)
    words = set(re.findall(r"\w+|[^\w\s.,:;!?()\"“”…–—-]", text.casefold()))
    if words & {"you", "i"} and not words & {"sudoku", "puzzle"}:
        words -= {"no", "not", "dont"}
    if words & {"you", "i", "enjoy", "fun"}:
        words -= {name for name, _ in variants_in(sentence)}
    return words <= _WORDS
