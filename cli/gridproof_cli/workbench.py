"""The setter's questions, from `why` to `compare`."""

from collections.abc import Iterable, Iterator
from typing import Annotated

import typer

import gridproof
from gridproof import Puzzle
from gridproof.analysis.clue_questions import Conflict
from gridproof.puzzle.clue_ids import ClueId, keeping
from gridproof_cli.invocation import Invocation, command
from gridproof_cli.options import SEARCH
from gridproof_cli.output import (
    Exit,
    say,
    say_list,
    say_tried,
    show_puzzle,
    show_solutions,
)


def _list(heading: str, puzzle: Puzzle, clues: Iterable[ClueId]) -> None:
    say_list(heading, [clue.describe(puzzle) for clue in clues])


def _clashing(puzzle: Puzzle, result: Conflict) -> Iterator[str]:
    for clue in result.conflict:
        yield clue.describe(puzzle)
        yield from (f"  {item}" for item in result.items if item.rule == clue.rule)


@command(*SEARCH)
def why(call: Invocation) -> Exit:
    """Find a minimal set of givens and clues that cannot hold together."""
    puzzle = call.readable_puzzle()
    result = call.ask(gridproof.why, puzzle)
    if not call.as_json:
        if result.status == "solvable":
            say("The puzzle has a solution, so no clues clash.")
        elif result.conflict:
            show_puzzle(keeping(puzzle, result.conflict))
            needed = ", and each is needed for that" if result.exact else ""
            say_list(f"These cannot hold together{needed}:", list(_clashing(puzzle, result)))
        elif result.exact:
            say("The board, its regions and its digits allow no solution, whatever the clues.")
        say_tried(result.tried)
    return call.finish(result, yes=result.status == "none", exact=result.exact)


@command(*SEARCH, "unique_on")
def redundant(call: Invocation) -> Exit:
    """List the givens and clues that a unique puzzle can do without."""
    puzzle = call.readable_puzzle()
    result = call.ask(gridproof.redundant, puzzle)
    if not call.as_json:
        if result.redundant:
            heading = "It stays unique without any one of these (not all at once):"
            _list(heading, puzzle, result.redundant)
        elif result.status == "unique" and result.exact:
            say("Every given and clue is needed.")
        elif result.exact:
            has = "no solution" if result.status == "none" else "several solutions"
            say(f"The puzzle is not unique: it has {has}.")
    return call.finish(result, yes=result.status == "unique", exact=result.exact)


@command(*SEARCH, "unique_on", "trace")
def compare(
    call: Invocation,
    vary: Annotated[
        list[str], typer.Option(metavar="TYPE.KEY=A,B", help="The readings. May be repeated.")
    ],
) -> Exit:
    """Give the verdict under each reading of a rule, and a grid that tells two apart."""
    readings = gridproof.vary(call.readable_puzzle(), *vary)
    for _, reading in readings:
        call.require_traceable(reading)
    result = call.ask(gridproof.compare, readings)
    if not call.as_json:
        names = [", ".join(f"{key}={value}" for key, value in each.items()) for each, _ in readings]
        for name, verdict in zip(names, result.verdicts):
            say(f"{verdict.status:<9} {name}")
        if result.witness:
            solves, fails, solution, cause = result.witness
            say(f"\nThis solves {names[solves]}, but under {names[fails]} {cause}:")
            show_solutions(readings[solves][1], [solution], call.trace)
        elif result.exact:
            say("These readings have the same solutions.")
    return call.finish(result, yes=True, exact=result.exact)
