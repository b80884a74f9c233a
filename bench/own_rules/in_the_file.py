"""The rule sets in puzzles/ and naive/, each joined with its clues from the corpus."""

import re
import tomllib
from pathlib import Path

FOLDERS = {"first": Path(__file__).parent / "puzzles", "naive": Path(__file__).parent / "naive"}
"""The naive spellings are model-written, from each rule's words and the manual alone."""
NAMES = sorted(path.stem for path in FOLDERS["first"].glob("*.toml"))
_NOT_DATA = ("size", "digits", "regions", "givens")


def _text(name: str, spelling: str) -> str:
    return (FOLDERS[spelling] / f"{name}.toml").read_text(encoding="utf-8")


def lines_of(name: str, spelling: str = "first") -> list[str]:
    """What states the rules: neither blank lines nor comments."""
    lines = _text(name, spelling).splitlines()
    return [line for line in lines if line.strip() and not line.lstrip().startswith("#")]


def _without_nulls(value: object) -> object:
    """TOML has none, so a setter would leave such a key out."""
    if isinstance(value, dict):
        return {key: _without_nulls(each) for key, each in value.items() if each is not None}
    return list(map(_without_nulls, value)) if isinstance(value, list) else value


def document(name: str, clues: dict, spelling: str = "first") -> dict:
    """A value "$key" is that clue. Any other clue that the file names goes under [data]."""

    def filled(value: object) -> object:
        if isinstance(value, dict):
            return {key: filled(each) for key, each in value.items()}
        if isinstance(value, list):
            return list(map(filled, value))
        return clues[value[1:]] if isinstance(value, str) and value.startswith("$") else value

    words = re.findall(r"(?<![$\w])\w+", "\n".join(lines_of(name, spelling)))
    named = set(words).difference(_NOT_DATA)
    stated = filled(tomllib.loads(_text(name, spelling)))
    data = {key: _without_nulls(value) for key, value in clues.items() if key in named}
    return {**stated, "data": data | stated.get("data", {})}
