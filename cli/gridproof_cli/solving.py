"""`solve` and `count`."""

from typing import Annotated

import typer

import gridproof
from gridproof.analysis import working
from gridproof_cli.options import (
    AsJson,
    Backend,
    BackendOption,
    Source,
    Timeout,
    UniqueOn,
    UniqueOnOption,
    open_puzzle,
)
from gridproof_cli.output import (
    Exit,
    console,
    print_heading,
    print_json,
    print_workings,
    progress_shown,
    say,
    show_drawing,
)

_VERDICTS = {
    "unique": ("Unique: there is exactly one solution.", "bold green", Exit.YES),
    "multiple": ("Multiple: there are several solutions; two are shown.", "bold yellow", Exit.NO),
    "none": ("None: there is no solution.", "bold red", Exit.NO),
    "unknown": ("Unknown: time ran out before a verdict.", "bold yellow", Exit.UNDECIDED),
}


def solve(
    source: Source,
    backend: BackendOption = Backend.CNF,
    unique_on: UniqueOnOption = UniqueOn.MARKS,
    timeout: Timeout = None,
    explain: Annotated[bool, typer.Option("--explain", help="Give each clue's working.")] = False,
    as_json: AsJson = False,
) -> None:
    """Find a solution, block it, and solve again.

    Exits with 0 if the puzzle is unique, 1 if it has several solutions or none, 2 on bad input,
    3 if time ran out, and 70 on a fault in gridproof.
    """
    puzzle = open_puzzle(source)
    with progress_shown() as progress:
        verdict = gridproof.solve(
            puzzle, backend=backend.value, unique_on=unique_on, timeout=timeout, progress=progress
        )
    words, style, status = _VERDICTS[verdict.status]
    workings = [working.explain(puzzle, solution) for solution in verdict.solutions if explain]
    if as_json:
        explained = {"working": [[rule.to_json() for rule in each] for each in workings]}
        print_json(verdict.to_json() | (explained if explain else {}))
        raise typer.Exit(status)
    from gridproof.render.terminal import draw_solutions

    print_heading(puzzle)
    if verdict.solutions:
        show_drawing(draw_solutions(puzzle, verdict.solutions, console().width))
    for number, each in enumerate(workings, 1):
        say("\nWorking" + f" for solution {number}" * (len(workings) > 1), "bold")
        print_workings(each)
    say(words, style)
    if verdict.status == "unknown" and verdict.solutions:
        say("The grid above is a solution. There may be others.")
    raise typer.Exit(status)


def count(
    source: Source,
    limit: Annotated[int | None, typer.Option(min=1, help="Stop at this many.")] = None,
    backend: BackendOption = Backend.CNF,
    unique_on: UniqueOnOption = UniqueOn.MARKS,
    timeout: Timeout = None,
    as_json: AsJson = False,
) -> None:
    """Count the solutions. Exits with 3 if time ran out."""
    puzzle = open_puzzle(source)
    with progress_shown() as progress:
        result = gridproof.count(
            puzzle,
            limit=limit,
            backend=backend.value,
            unique_on=unique_on,
            timeout=timeout,
            progress=progress,
        )
    found = f"{result.count} solution{'s' * (result.count != 1)}"
    if as_json:
        print_json(result.to_json())
    elif result.exact:
        say(f"Exactly {found}.")
    else:
        say(f"At least {found}: {'time ran out' if result.timed_out else 'stopped at the limit'}.")
    raise typer.Exit(Exit.UNDECIDED if result.timed_out else Exit.YES)
