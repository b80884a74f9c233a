"""The options that commands share, each declared once."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option


class Backend(StrEnum):
    """The choices of `--backend`."""

    CNF = "cnf"
    Z3_INT = "z3-int"
    Z3_BV = "z3-bv"


class UniqueOn(StrEnum):
    """The choices of `--unique-on`."""

    DIGITS = "digits"
    MARKS = "marks"
    ALL = "all"


Output = Annotated[
    Path | None, Option("--output", "-o", metavar="FILE", help="Write to this new file.")
]
Add = Annotated[
    list[str] | None,
    Option(metavar="TYPE", help='A type of new clue, like killer or "whisper difference=4".'),
]
Cells = Annotated[str | None, Option(metavar="LOW-HIGH", help="How many cells a new clue has.")]
Seed = Annotated[int, Option(help="The same seed gives the same choices.")]
Symmetry = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help="Clues come and go with their images: 180, 90, left-right, up-down or diagonal.",
    ),
]
Plugins = Annotated[
    list[Path] | None, Option(metavar="FILE", help="Run this Python file for its rules.")
]


@dataclass
class SharedOptions:
    """A command names those that it takes, and the others keep their defaults."""

    source: Annotated[
        str,
        Argument(
            metavar="PUZZLE",
            help="A file, - for standard input, a bundled puzzle's name, or a pasted link or"
            " string.",
        ),
    ]
    backend: Annotated[
        Backend, Option(case_sensitive=False, help="CNF for PySAT, or Z3 over integers or bits.")
    ] = Backend.CNF
    encoding: Annotated[
        list[str] | None,
        Option(
            metavar="KEY=CHOICE,...",
            help="Set cells, at_most_one, sums, implied or a pass, like cells=order,implied=off.",
        ),
    ] = None
    unique_on: Annotated[
        UniqueOn,
        Option(
            case_sensitive=False,
            help="What tells solutions apart: digits; also marks and found regions; or also prey.",
        ),
    ] = UniqueOn.MARKS
    timeout: Annotated[
        float | None, Option(min=0, metavar="SECONDS", help="Give up after this long.")
    ] = None
    jobs: Annotated[int, Option(min=1, help="Put this many cores on a hard search.")] = 1
    watch: Annotated[bool, Option("--watch", help="Answer again at each save.")] = False
    trace: Annotated[
        str | None,
        Option(metavar="CLUE", help="Pick out one clue's path or ray: a rule's number, or r0c3."),
    ] = None
    svg: Annotated[
        Path | None, Option("--svg", metavar="FILE", help="Also draw it in this new SVG file.")
    ] = None
    output: Output = None
    force: Annotated[bool, Option("--force", help="Replace the output if it exists.")] = False
    ignore_unread: Annotated[
        bool, Option("--ignore-unread", help="Go on without the parts that cannot be read.")
    ] = False
    as_json: Annotated[bool, Option("--json", help="Print one JSON object and nothing else.")] = (
        False
    )
    namings: Annotated[
        list[str] | None,
        Option(
            "--as",
            metavar="LOOK=RULE",
            help='Read each drawing of this look as a rule: "green line=whisper", or "...=ignore".',
        ),
    ] = None
    guess: Annotated[
        bool, Option("--guess", help="Read drawings by convention and by the rules text.")
    ] = False
    define: Annotated[
        Path | None,
        Option("--define", metavar="FILE", help="Add this TOML file's definitions and rules."),
    ] = None
    plugin: Plugins = None


INTERPRETATION = ("namings", "guess", "define")
PUZZLE = ("source", *INTERPRETATION)
SEARCH = (*PUZZLE, "backend", "timeout", "ignore_unread")
