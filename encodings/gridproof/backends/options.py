"""The choices of encoding that a user can make. docs/encodings.md shows the clauses of each."""

import re
from dataclasses import asdict, dataclass, replace
from typing import Any

from gridproof.errors import PuzzleError, quoted, unknown_name

_TEXTBOOK = ("direct", "order", "binary")
FROM_PYSAT = (
    *("pairwise", "seqcounter", "sortnetwrk", "cardnetwrk", "bitwise", "ladder"),
    *("totalizer", "mtotalizer", "kmtotalizer"),
)
"""All of `pysat.card.EncType` but "native", which gives no clauses."""
CHOICES = {
    "cells": _TEXTBOOK,
    "at_most_one": ("auto", *_TEXTBOOK, *FROM_PYSAT),
    "sums": ("auto", *_TEXTBOOK),
}
PASSES = ("normal_forms", "tables", "digit_sets", "pieces")
"""What `implied` does to a puzzle's formulas. Each can be switched off by itself."""
_SWITCHES = (*PASSES, "implied")
_ON_OR_OFF = {"on": True, "off": False, "true": True, "false": False, "yes": True, "no": False}


@dataclass(frozen=True)
class Encoding:
    """How a puzzle becomes clauses.

    `cells` is "direct", "order" or "binary". `sums` is one of those, or gridproof's own "auto".
    So is `at_most_one`, which also takes the names in `pysat.card.EncType`.

    `implied` adds what gridproof works out before it encodes: digits struck by the givens, and
    sums restated as combinations. That hides much of the difference between encodings. It also
    makes four passes over formulas, each of which has a key that switches it off.
    """

    at_most_one: str = "auto"
    sums: str = "auto"
    implied: bool = False
    cells: str = "direct"
    normal_forms: bool = True
    tables: bool = True
    digit_sets: bool = True
    pieces: bool = True

    def __post_init__(self) -> None:
        for key, known in CHOICES.items():
            if (name := getattr(self, key)) not in known:
                raise unknown_name(f"encoding of {key.replace('_', '-')}", str(name), known)
        for key in _SWITCHES:
            if (setting := getattr(self, key)) not in (True, False):
                raise PuzzleError(f"{key} is True or False, not {quoted(setting)}")

    @property
    def as_option(self) -> str:
        """What `--encoding` takes to make these choices."""
        named = [
            f"{k}={getattr(self, k)}" for k in CHOICES if getattr(self, k) != getattr(TUNED, k)
        ]
        off = [f"{key}=off" for key in _SWITCHES if not getattr(self, key)]
        return ",".join([*named, *off]) or "default"


TUNED = Encoding(implied=True)
"""What every command uses unless it is told otherwise."""

EncodingChoice = Encoding | str | None
"""An `Encoding`, the text that `--encoding` takes, or None for the default."""


def chosen_encoding(
    choice: EncodingChoice, backend: str = "cnf", default: Encoding = TUNED
) -> Encoding:
    """Keys that a text leaves out keep their default. Z3 takes no key but `implied`."""
    if isinstance(choice, Encoding):
        keys = {k: v for k, v in asdict(choice).items() if v != getattr(default, k)}
    elif isinstance(choice, str | None):
        keys = _keys_in(choice or "")
    else:
        raise PuzzleError(f'expected an Encoding or text like "sums=binary", not {quoted(choice)}')
    encoding = replace(default, **keys)
    if backend != "cnf" and (for_cnf := [key for key in keys if key != "implied"]):
        raise PuzzleError(
            f"the encoding's key {for_cnf[0]!r} is for CNF alone; {backend} takes only 'implied'"
        )
    return encoding


def _keys_in(text: str) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    for setting in re.sub(r"\s*=\s*", "=", text.lower()).replace(",", " ").split():
        if setting == "default":
            continue
        key, _, name = setting.replace("-", "_").partition("=")
        if not name:
            raise PuzzleError(
                f"an encoding is written like cells=order,implied=off, not {quoted(setting)};"
                f" the keys are {', '.join((*CHOICES, *_SWITCHES))}"
            )
        if key not in (*CHOICES, *_SWITCHES):
            raise unknown_name("key of an encoding", key, (*CHOICES, *_SWITCHES))
        if key in _SWITCHES and name not in _ON_OR_OFF:
            raise unknown_name(f"setting of {key}", name, ("on", "off"))
        value = _ON_OR_OFF[name] if key in _SWITCHES else name
        if keys.setdefault(key, value) != value:
            raise PuzzleError(f"the encoding sets {key} in two ways")
    return keys
