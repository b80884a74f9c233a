"""A rules text, cut into sentences."""

import re

_END = re.compile(r"(?<=[^.][.!?])\s+|(?<=[.!?]\))\s+|\n\s*\n|\n(?=[^a-z])|\s[•*]\s")
_ITEM_NUMBER = re.compile(r"\(?\d{1,2}(?:\)\.?|\.)(?:\s+|$)")
_SUDOKUPAD_FILLER = (
    "No rules provided for this puzzle. Please check the related video or website for rules."
)


def sentences(text: str) -> list[str]:
    """The text, cut into sentences and items of lists."""
    # Some editors save a line end as a backslash and an n.
    text = text.replace(_SUDOKUPAD_FILLER, "").replace("\\n", "\n")
    # A sentence may be set as a list.
    text = re.sub(r"(?<=[\w,])\n[-•*] (?=(?:by|and|each) )", ", ", text)
    text = re.sub(r"(?i)\b(?:i\. ?e|e\. ?g|ie|eg)\.,?", lambda m: re.sub("[. ]", "", m[0]), text)
    # A space may be missing after a full stop. A web address has small letters there.
    text = re.sub(r"(?<=[a-z0-9)]\.)(?=[A-Z][a-z]+ )", " ", text)
    text = re.sub(rf"(?m)^[ \t]*{_ITEM_NUMBER.pattern}(?=[A-Z])", "\n", text)
    found = (part.strip(" \t\n•*+-–") for part in _END.split(text))
    return [sentence for sentence in found if re.search(r"\w", sentence)]
