"""The terminal's colours. None of them carries meaning that the characters do not."""

from gridproof.puzzle.shapes import Colour

GIVEN = "bold"
SOLVED = "bold cyan"
MARK = "magenta"
POINTER = "bold red"
DIFFERENT = "bold reverse yellow"
CLUE = "bold"
CAGE = "green"
FAINT = "dim"
WALL = "dark_orange3"
_TRACKS = ("red1", "green3", "medium_purple", "dark_orange", "dodger_blue1")

STROKES: dict[Colour, str] = {
    "grey": "grey58",
    "green": "green3",
    "purple": "medium_purple",
    "blue": "dodger_blue1",
    "orange": "dark_orange",
    "yellow": "gold3",
    "red": "red1",
    "teal": "dark_cyan",
    "pink": "hot_pink",
}


def inked(colour: Colour | None, usual: str) -> str:
    """The style of a shape that has this colour, or none of its own."""
    return f"bold {STROKES[colour]}" if colour else usual


def track(number: int) -> str:
    return f"bold {_TRACKS[number % len(_TRACKS)]}"
