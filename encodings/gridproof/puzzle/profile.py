"""What the rest of the toolkit needs to know of a type of rule, declared in the rule's own class.

The reference, error messages, importers, link writers and `--guess` all read these records, through
`catalogue/registry.py`.
"""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from gridproof.puzzle.look import COLOURS, Look

Family = Literal[
    "Cells and dots",
    "Cages and groups",
    "Lines and arrows",
    "Classes of values",
    "Outside clues",
    "The whole board",
    "Modifiers",
    "Shadings and regions",
    "Loops and paths",
    "General rules",
    "Flagships",
]
"""The headings of the rule reference, in order."""
ANY_COLOUR = "any colour"
"""Stands for the colour of a usual look that may have any."""

Keys = Mapping[str, Any]
"""The values that some of a rule's keys have whenever it is this constraint of another format."""


class FPuzzles(NamedTuple):
    """The f-puzzles constraint that means the same as a rule.

    The rule's fields say how it is laid out: as a line, as a number outside the board, as some
    cells, or as a switch for the whole board. The same goes for `SudokuMaker` and `Iss`.
    """

    name: str
    keys: Keys = MappingProxyType({})
    tag: str = ""
    """If only a userscript knows it: the tag of the drawing that shows it to other players. It is
    the name again, with any capitals and spaces."""
    look: str = ""
    """How the site draws it, in words, if that is not how we do."""
    frame: str = ""
    """The symbol that is drawn round a number outside the board."""
    fewest_cells: int = 2
    """The site passes over a shorter line."""


class SudokuMaker(NamedTuple):
    """The SudokuMaker constraint that means the same as a rule."""

    name: int
    """The number of its type."""
    called: str
    """What messages call it."""
    keys: Keys = MappingProxyType({})
    look: str = ""
    fewest_cells: int = 2
    is_written: bool = True
    """If not, it is only read."""


class Iss(NamedTuple):
    """The Interactive Sudoku Solver's constraint that means the same as a rule."""

    name: str
    keys: Keys = MappingProxyType({})
    number: str = ""
    """The key that takes the number which stands before the cells."""
    on_edges: bool = False
    """Whether it stands for one rule on each two of its cells that share an edge."""
    needs: Literal["", "a sudoku grid", "the digits 1 to 9", "a clue other than 0"] = ""
    """ISS refuses it without this."""


class Convention(NamedTuple):
    """A rule as setters state it in a rules text, and the drawings that it speaks of.

    It is matched against claims, whose terms are in `formats/words/lexicon.py`. A pattern is a
    regular expression on whole terms, in which `~` stands for any that say nothing by themselves,
    and `#` for the number that a key takes.
    """

    keys: str = ""
    """The rule's keys as `--as` takes them. `{}` stands for the number that `says` caught."""
    forms: tuple[Look, ...] = ()
    """The looks that it reads, less their colour. Empty for a rule of the whole board."""
    usual: tuple[Look, ...] = ()
    """The looks that most often mean it, even where no text says so."""
    name: str = "(?!)"
    """What a setter calls it, where that alone states it."""
    says: tuple[str, ...] = ()
    """The patterns that an explanation of it must have: its subject, relation and numbers."""
    words: str = ""
    """All the terms that an explanation may have, besides those that say nothing."""
    unless: str = ""
    """What the same words say when they are the other way round."""
    remarks: str = ""
    """What a further sentence in the same terms may say, without adding a rule."""
    colours: str = ""
    """Its usual colours, for a text that names none."""
    rule: str = ""
    """The type and then `keys`, which is filled in for a profile. Empty if it adds no rule."""

    def reads(self, look: Look) -> bool:
        """Whether it may speak of this look. No text is followed that names an unknown colour."""
        return look.form in self.forms and look.colour in ("", *COLOURS)


class Profile(NamedTuple):
    """A type of rule as people and other programs know it. A subclass does not inherit it."""

    family: Family = "General rules"
    sentence: str = ""
    """What a player is told, as a template that `formats/publishing/sentences.py` explains. It can
    name the rule's keys, and whatever its method `sentence_slots(puzzle)` returns."""
    aliases: str = ""
    """What else setters call it, where its own name and help do not lead to it."""
    aliases_with: Mapping[str, str] = MappingProxyType({})
    """The aliases that also call for a key, under that key as TOML."""
    formats: tuple[FPuzzles | SudokuMaker | Iss, ...] = ()
    read_back_as: tuple[str, ...] = ()
    """The types that it may come back as from a link, if we then have other words for it."""
    is_set: bool = False
    """Whether its cells are a set, so that a drawing which passes one twice has it once."""
    on_forks: Literal["each branch", "the whole shape", "each region's piece"] = "each branch"
    """What it reads of a line that forks."""
    joins: Literal["", "its shapes", "cell to cell"] = ""
    """What letters must show in a link, if its shapes lie apart and belong together."""
    levels_off: bool = False
    """Whether it only sets its numbers against its cells' values, a sum or a ratio of those, or a
    count of cells. Past their range all numbers fare alike, so a bound needs only one end."""
    titles: tuple[str, ...] = ()
    """Patterns for the start of a word that names it in a title. A title with such a word stops a
    verdict, unless the puzzle has one of the types that list this very pattern."""
    title_word: str = ""
    """The same for an everyday word, which counts only alone or beside one such as "sudoku"."""
    chosen_keys: tuple[str, ...] = ()
    """Keys that may be left out, but that `--add` chooses for each new clue as a setter would."""
    conventions: tuple[Convention, ...] = ()
    """How `--guess` knows it."""


def profile_of(kind: type) -> Profile:
    """The `profile` that was declared together with the class's type, or else an empty one."""
    declared = next((vars(base) for base in kind.__mro__ if "type" in vars(base)), None)
    profile = declared.get("profile") if declared else None
    return profile if isinstance(profile, Profile) else Profile()
