"""`certify`, `verify` and `encode`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

import gridproof
from gridproof_cli.invocation import Invocation, command
from gridproof_cli.options import PUZZLE
from gridproof_cli.output import (
    IGNORED,
    Exit,
    print_json,
    print_stored_breaks,
    say,
    say_list,
)

_CLAIMS = {
    "unique": "the puzzle has exactly one solution",
    "multiple": "the puzzle has several solutions",
    "none": "the puzzle has no solution",
}
_OUTCOMES = {
    "holds": ("Verified: {}.", "green", Exit.YES),
    "fails": ("NOT verified: the certificate is wrong.", "red", Exit.NO),
    "undecided": ("NOT verified: a part could not be checked.", "yellow", Exit.UNDECIDED),
}


class FormulaFormat(StrEnum):
    """The choices of `encode --to`."""

    DIMACS = "dimacs"
    SMTLIB = "smtlib"
    SMTLIB_BV = "smtlib-bv"


@command(*PUZZLE, "unique_on", "timeout", "ignore_unread", "force")
def certify(
    call: Invocation,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="A new or empty folder.")
    ],
) -> Exit:
    """Write a proof of the verdict that others can check.

    Exits with 0 once it is written, whatever the verdict, but with 1 if the puzzle stores a wrong
    solution, and with 3 if time ran out.
    """
    made = call.ask(
        gridproof.certify, call.puzzle(), output, ignore_unread=call.ignore_unread, force=call.force
    )
    if call.as_json:
        print_json(made.to_json())
    elif made.files:
        say_list(IGNORED, made.unread, "yellow")
        claim = _claim(made.status, made.unique_on, made.unread)
        say(f"Wrote {output}, a certificate that {claim}.", "bold")
        print_stored_breaks(made.stored_breaks)
    else:
        say("Unknown: time ran out before a verdict, so nothing was written.", "bold yellow")
    return Exit.NO if made.stored_breaks else Exit.YES if made.files else Exit.UNDECIDED


@command("timeout")
def verify(
    call: Invocation,
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder that certify wrote.")],
    no_search: Annotated[
        bool, typer.Option("--no-search", help="Never prove an older release's claim again.")
    ] = False,
) -> Exit:
    """Check a certificate. If its formula cannot be tied to the puzzle, prove the claim again.

    Exits with 0 if every part holds, 1 if one fails, and 3 if one could not be checked.
    """
    result = call.ask(gridproof.verify, folder, search=not no_search)
    words, colour, status = _OUTCOMES[result.outcome]
    if call.as_json:
        print_json(result.to_json())
    else:
        for part, outcome, detail in result.parts:
            say(f"{part:<11}{outcome}: {detail}", _OUTCOMES[outcome][1])
        say_list(IGNORED, result.unread, "yellow")
        say(words.format(_claim(result.claim, result.unique_on, result.unread)), f"bold {colour}")
    return status


@command(*PUZZLE, "encoding", "output", "ignore_unread", "force")
def encode(
    call: Invocation,
    to: Annotated[
        FormulaFormat,
        typer.Option(case_sensitive=False, help="CNF, or SMT-LIB over integers or bits."),
    ] = FormulaFormat.DIMACS,
    stats: Annotated[
        bool, typer.Option("--stats", help="Give the CNF's variables and clauses by rule instead.")
    ] = False,
) -> Exit:
    """Give the formula, each part labelled with its rule."""
    if stats and to != FormulaFormat.DIMACS:
        raise gridproof.PuzzleError(f"--stats counts clauses, which {to.value} does not have")
    puzzle = call.puzzle()
    unread = list(map(str, puzzle.unread))
    details: dict[str, object] = {"format": to.value, **({"unread": unread} if unread else {})}
    if stats:
        sizes = gridproof.encode_stats(puzzle, **call.encoder_keywords())
        rows = [*sizes.parts, ("total", sizes.variables, sizes.clauses)]
        lines = [f"{variables:>9,} {clauses:>11,}  {label}" for label, variables, clauses in rows]
        if sizes.dearest:
            lines += ["", f"{'clauses':>21}  dearest in the formulas"]
            lines += [f"{clauses:>21,}  {written}" for written, clauses in sizes.dearest]
        text = "\n".join(["variables     clauses  part", *lines])
        details |= sizes.to_json()
    else:
        text = gridproof.encode(puzzle, to.value, **call.encoder_keywords())
    say_list(IGNORED, unread, "yellow", stderr=True)
    call.deliver(text, details)
    return Exit.YES


def _claim(status: str, unique_on: str, unread: list[str]) -> str:
    claim = _CLAIMS[status] if status == "none" else f"{_CLAIMS[status]} (--unique-on {unique_on})"
    return f"without those parts {claim}" if unread else claim
