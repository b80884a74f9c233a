"""`convert`."""

from dataclasses import replace
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

import gridproof
from gridproof import Puzzle
from gridproof_cli.invocation import Invocation, command
from gridproof_cli.options import PUZZLE
from gridproof_cli.output import (
    Exit,
    print_stored_breaks,
    say,
    say_list,
)

if TYPE_CHECKING:
    from gridproof.formats.publishing.edition import Digits, Link


class PuzzleFormat(StrEnum):
    """The choices of `convert --to`."""

    TOML = "toml"
    FPUZZLES = "fpuzzles"
    SUDOKUPAD = "sudokupad"
    SUDOKUMAKER = "sudokumaker"


_WITHOUT_SOLUTION = {
    "multiple": "the puzzle has several",
    "none": "the puzzle has none",
    "unknown": "time ran out before the puzzle was proved unique (see --timeout)",
}


@command(*PUZZLE, "output", "force")
def convert(
    call: Invocation,
    to: Annotated[
        PuzzleFormat, typer.Option(case_sensitive=False, help="A puzzle file, or a link.")
    ],
    no_solution: Annotated[
        bool, typer.Option("--no-solution", help="Leave the solution out.")
    ] = False,
    replace_solution: Annotated[
        bool,
        typer.Option(
            "--replace-solution", help="Store the proved solution in place of the puzzle's own."
        ),
    ] = False,
    timeout: Annotated[
        float, typer.Option(min=0, metavar="SECONDS", help="How long to look for the solution.")
    ] = 60,
) -> Exit:
    """Give the puzzle in another format. A link holds the stored solution, or else the only one.

    Exits with 1 if the link that it wrote holds a stored solution which is wrong.
    """
    if no_solution and replace_solution:
        raise gridproof.PuzzleError("--no-solution cannot go with --replace-solution")
    puzzle = call.puzzle()
    details: dict[str, object] = {"format": to.value, "unread": list(map(str, puzzle.unread))}
    breaks: list[str] = []
    if no_solution or replace_solution:
        puzzle = replace(puzzle, stored_solution=_proved(call, puzzle) if replace_solution else {})
    if to is PuzzleFormat.TOML:
        puzzle = gridproof.with_stubs(puzzle)
        text = gridproof.write_toml(puzzle)
        if names := [stub.name for stub in puzzle.open_stubs]:
            details["to_fill_in"] = names
            if not call.as_json:
                headings = [f"[define.{name}]" for name in names]
                say_list("Fill in `holds`, then run `check`:", headings, "yellow", stderr=True)
    else:
        link, breaks = _link(call, puzzle, to, no_solution)
        text = link.text
        details |= {"missing": link.missing, "unchecked": link.unchecked}
        details |= {"stored_breaks": breaks} if breaks else {}
        if not call.as_json:
            _report(link, breaks)
    call.deliver(text, details)
    return Exit.NO if breaks else Exit.YES


def _proved(call: Invocation, puzzle: Puzzle) -> dict[gridproof.Cell, int]:
    verdict = call.ask(gridproof.solve, puzzle)
    if verdict.status != "unique":
        raise gridproof.PuzzleError(f"no solution to store: {_WITHOUT_SOLUTION[verdict.status]}")
    digits = verdict.solutions[0].digits
    return {cell: digits[cell][0] for cell in puzzle.board.cells if len(digits[cell]) == 1}


def _link(
    call: Invocation, puzzle: Puzzle, to: PuzzleFormat, no_solution: bool
) -> tuple["Link", list[str]]:
    """The link, and what is wrong with the stored solution."""
    from gridproof.formats.fpuzzles.writer import fpuzzles_link, sudokupad_link
    from gridproof.formats.sudokumaker.writer import sudokumaker_link

    write = {
        PuzzleFormat.FPUZZLES: fpuzzles_link,
        PuzzleFormat.SUDOKUPAD: sudokupad_link,
        PuzzleFormat.SUDOKUMAKER: sudokumaker_link,
    }[to]
    link = write(puzzle)  # A puzzle that does not fit is refused before any search.
    solution, cause, breaks = (None, "", []) if no_solution else _solution(call, puzzle)
    if solution:
        link = write(puzzle, solution)
        if any(len(digits) > 1 for digits in solution.values()):
            link.missing.append("the solution of the cells with two digits")
    elif cause:
        link.missing.append(f"the solution: {cause}")
    if puzzle.fog is not None and not solution:
        link.missing.append("a solution, without which the fog cannot clear")
    return link, breaks


def _solution(call: Invocation, puzzle: Puzzle) -> tuple["Digits | None", str, list[str]]:
    """The solution, why there may be none to give, and what is wrong with the stored one."""
    stored = {cell: (digit,) for cell, digit in puzzle.stored_solution.items()}
    whole = stored if len(stored) == len(puzzle.board.cells) else None
    if puzzle.unread:
        return whole, "parts of the puzzle are unread", []
    verdict = call.ask(gridproof.solve, puzzle)
    if verdict.status == "unique" and not verdict.stored_breaks:
        return verdict.solutions[0].digits, "", []
    cause = _WITHOUT_SOLUTION.get(verdict.status, "the stored one is wrong, and not whole")
    return whole, cause, verdict.stored_breaks


def _report(link: "Link", breaks: list[str]) -> None:
    if breaks:
        print_stored_breaks(breaks, stderr=True)
        say("It was not replaced; --replace-solution does that.", "red", stderr=True)
    if link.unchecked:
        names = ", ".join(link.unchecked)
        say(f"Drawn or stated, but not checked by the site: {names}.", "dim", stderr=True)
    say_list("Missing from the link:", link.missing, "yellow", stderr=True)
