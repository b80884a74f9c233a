"""Lists in English."""

from collections.abc import Iterable


def listed(items: Iterable[object], joint: str = "and") -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} {joint} {last}" if others else last


def a(thing: object) -> str:
    is_vowel = str(thing) in ("8", "11", "18") or str(thing)[0] in "aeio"
    return f"{'an' if is_vowel else 'a'} {thing}"


def sentence(text: str) -> str:
    """A cell keeps its small letters."""
    is_cell = text[0] in "rx" and text[1:2].isdigit()
    return f"{text if is_cell else text[0].upper() + text[1:]}."
