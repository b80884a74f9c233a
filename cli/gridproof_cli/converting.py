"""`convert`."""

from dataclasses import replace
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

import gridproof
from gridproof.files import require_new
from gridproof_cli.options import AsJson, Force, Output, Source, open_puzzle
from gridproof_cli.output import deliver, progress_shown, say

if TYPE_CHECKING:
    from gridproof.formats.publishing.edition import Digits, Link


class Format(StrEnum):
    TOML = "toml"
    FPUZZLES = "fpuzzles"
    SUDOKUPAD = "sudokupad"
    SUDOKUMAKER = "sudokumaker"


_WITHOUT_SOLUTION = {
    "multiple": "the puzzle has several",
    "none": "the puzzle has none",
    "unknown": "time ran out before the puzzle was proved unique (see --timeout)",
}


def convert(
    source: Source,
    to: Annotated[Format, typer.Option(case_sensitive=False, help="A puzzle file, or a link.")],
    output: Output = None,
    force: Force = False,
    no_solution: Annotated[
        bool, typer.Option("--no-solution", help="Leave the solution out.")
    ] = False,
    timeout: Annotated[
        float, typer.Option(min=0, metavar="SECONDS", help="How long to look for the solution.")
    ] = 60,
    as_json: AsJson = False,
) -> None:
    """Give the puzzle in another format. A link holds the solution, if the puzzle is unique."""
    if output:
        require_new(output, force)
    puzzle = open_puzzle(source)
    details: dict[str, object] = {"format": to.value, "unread": list(map(str, puzzle.unread))}
    if to is Format.TOML:
        text = gridproof.write_toml(replace(puzzle, stored_solution={}) if no_solution else puzzle)
    else:
        link = _link(puzzle, to, None if no_solution else timeout)
        text = link.text
        details |= {"missing": link.missing, "unchecked": link.unchecked}
        if not as_json:
            _report(link)
    deliver(text, output, force, details if as_json else None)


def _link(puzzle: gridproof.Puzzle, to: Format, timeout: float | None) -> "Link":
    """Without a time-out, no solution is looked for."""
    from gridproof.formats.fpuzzles.writer import fpuzzles_link, sudokupad_link
    from gridproof.formats.sudokumaker.writer import sudokumaker_link

    write = {
        Format.FPUZZLES: fpuzzles_link,
        Format.SUDOKUPAD: sudokupad_link,
        Format.SUDOKUMAKER: sudokumaker_link,
    }[to]
    link = write(puzzle)  # A puzzle that does not fit is refused before any search.
    solution, cause = _solution(puzzle, timeout) if timeout is not None else (None, "")
    if solution:
        link = write(puzzle, solution)
        if any(len(digits) > 1 for digits in solution.values()):
            link.missing.append("the solution of the cells with two digits")
    elif cause:
        link.missing.append(f"the solution: {cause}")
    if puzzle.fog is not None and not solution:
        link.missing.append("a solution, without which the fog cannot clear")
    return link


def _solution(puzzle: gridproof.Puzzle, timeout: float) -> tuple["Digits | None", str]:
    """The solution, or why there is none to give."""
    stored = {cell: (digit,) for cell, digit in puzzle.stored_solution.items()}
    is_whole = len(stored) == len(puzzle.board.cells)
    if puzzle.unread:
        return stored if is_whole else None, "parts of the puzzle are unread"
    with progress_shown() as progress:
        verdict = gridproof.solve(puzzle, timeout=timeout, progress=progress)
    if verdict.status == "unique":
        return verdict.solutions[0].digits, ""
    # Rules that stand only in a link's prose may be what makes its stored solution the only one.
    is_kept = is_whole and puzzle.imported_from and verdict.status != "none"
    return stored if is_kept else None, _WITHOUT_SOLUTION[verdict.status]


def _report(link: "Link") -> None:
    if link.unchecked:
        names = ", ".join(link.unchecked)
        say(f"Drawn or stated, but not checked by the site: {names}.", "dim", stderr=True)
    if link.missing:
        say("\n  ".join(["Missing from the link:", *link.missing]), "yellow", stderr=True)
