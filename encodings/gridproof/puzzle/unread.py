"""The parts of an imported puzzle that may be rules, and that nobody has yet named."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gridproof.board import Cell, Direction
from gridproof.errors import quoted
from gridproof.puzzle.look import Look

UNCLEAR_SENTENCE = Look("unclear sentence")
OWN_OPENING = "Fill the grid with the digits"
STATED_HEADING = "These rules also apply, and the site does not check them:"
"""In the rules text of a link that we wrote."""
_PLACES_SHOWN = 3


class Unread(NamedTuple):
    """A drawing, a sentence or any other part of a puzzle that has not been read as a rule."""

    look: Look
    cells: tuple[Cell, ...] = ()
    """In order, from the bulb if it has one. A closed line ends with its first cell."""
    label: str = ""
    direction: Direction | None = None
    head: int = 1
    """How many of the cells lie in its circle or pill."""

    @property
    def is_sentence(self) -> bool:
        """Whether it is a sentence of the rules text, or a title. `label` then holds its words."""
        return self.look == UNCLEAR_SENTENCE

    @property
    def place(self) -> str:
        """Its label, cells and direction, in words."""
        label = repr(self.label[:300]) if self.is_sentence else quoted(self.label)
        words = [label] if self.label else []
        words += ["on", *map(str, self.cells)] if self.cells else []
        return " ".join(words) + (f", pointing {self.direction}" if self.direction else "")

    def __str__(self) -> str:
        return f"{self.look} {self.place}".strip()


class Guesses(NamedTuple):
    """What `--guess` made of a puzzle. Any answer about it rests on these."""

    made: tuple[str, ...] = ()
    """Each as `LOOK=RULE`."""
    unmatched: tuple[str, ...] = ()
    """The sentences of the rules text that matched nothing."""
    rejected: tuple[str, ...] = ()
    """The readings that the stored solution breaks."""
    weak_point: str = ""
    """Why the guesses may be looser than the rules, if so. They can then only show uniqueness."""

    def to_json(self) -> dict[str, object]:
        """The keys that an answer in JSON has for the guesses."""
        others = {"unmatched": list(self.unmatched), "rejected": list(self.rejected)}
        weak = {"weak_point": self.weak_point} if self.weak_point else {}
        return {"guessed": list(self.made), **{key: v for key, v in others.items() if v}, **weak}


def by_look(parts: Iterable[Unread]) -> dict[Look, list[Unread]]:
    """The parts that share each look, in the order in which the looks first occur."""
    groups: dict[Look, list[Unread]] = {}
    for part in parts:
        groups.setdefault(part.look, []).append(part)
    return groups


def counted(look: Look, parts: Sequence[Unread]) -> str:
    """Such as "9 grey lines with a bulb", and where the first few are."""
    if len(parts) == 1:
        return str(parts[0])
    places = "; ".join(part.place for part in parts[:_PLACES_SHOWN] if part.place)
    more = "; ..." if places and len(parts) > _PLACES_SHOWN else ""
    return f"{look.counted(len(parts))} {places}{more}".strip()


def summary(look: Look, parts: Sequence[Unread]) -> list[str]:
    """A line for a look, but one for each sentence."""
    return list(map(str, parts)) if look == UNCLEAR_SENTENCE else [counted(look, parts)]
