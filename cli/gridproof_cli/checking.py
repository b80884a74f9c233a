"""`check`."""

import sys
from typing import Annotated

import typer

import gridproof
from gridproof import Puzzle
from gridproof.analysis.check import Check
from gridproof.formats.decoding import read_stream
from gridproof_cli.invocation import Invocation, command
from gridproof_cli.options import SEARCH
from gridproof_cli.output import (
    Exit,
    print_json,
    print_unread,
    print_workings,
    say,
    say_list,
    show_solutions,
)


@command(*SEARCH, "trace")
def check(
    call: Invocation,
    solution: Annotated[
        str | None,
        typer.Argument(help="A filled grid, or solve's JSON: a file, - or text."),
    ] = None,
) -> Exit:
    """Say which rules a filled grid breaks. Marks that it leaves out are searched for.

    Without a grid, it tries the stored solution on all the rules that can be read so far.
    """
    if solution is None:
        return _check_stored(call)
    puzzle = call.readable_puzzle()
    call.require_traceable(puzzle)
    text = read_stream(sys.stdin.buffer) if solution == "-" else solution
    result = call.ask(gridproof.check, puzzle, gridproof.load_filled(text, puzzle))
    is_wrong = bool(result.broken or result.faults)
    if not call.as_json:
        _print_grid(call, puzzle, result)
        if result.broken:
            say_list("Broken:", [clue.describe(puzzle) for clue in result.broken])
            print_workings(result.working)
        if result.passes:
            say("The grid meets every rule.", "bold green")
        elif is_wrong and not result.exact:
            say("The rules were not checked, since no marks were found for this grid.")
    return call.finish(result, yes=not is_wrong, exact=result.exact or is_wrong)


def _print_grid(call: Invocation, puzzle: Puzzle, result: Check) -> None:
    show_solutions(puzzle, [result.solution] if result.solution else [], call.trace)
    for fault in result.faults:
        say(f"{fault[0].upper()}{fault[1:]}.", "red")


def _check_stored(call: Invocation) -> Exit:
    puzzle = call.puzzle()
    call.require_traceable(puzzle)
    result = call.ask(gridproof.check_stored, puzzle, ignore_unread=call.ignore_unread)
    is_wrong = bool(result.broken or result.faults)
    first = _first_broken(puzzle, result)
    if call.as_json:
        print_json(result.to_json() | ({"first": first} if first else {}))
        return Exit.NO if is_wrong else Exit.YES if result.passes else Exit.UNDECIDED
    _print_grid(call, puzzle, result)
    print_unread(puzzle, "Not checked:")
    if first:
        count = len(result.broken)
        amount = f"{count} clues. The first is" if count > 1 else "one clue:"
        details = "\n".join(filter(None, (first["clue"], first["text"]))).split("\n")
        say(f"The stored solution breaks {amount} {first['name']}", "bold red")
        for line in filter(None, details):
            say(f"  {line}")
        print_workings(each for each in result.working if each.rule == result.broken[0].rule)
    if is_wrong:
        return Exit.NO
    if result.passes and not puzzle.unread:
        say("The stored solution meets every rule.", "bold green")
    elif result.solution:
        say("Nothing fails so far, but the parts above were not checked.", "bold yellow")
    else:
        say("The rules were not checked, since time ran out.", "bold yellow")
    return Exit.YES if result.passes else Exit.UNDECIDED


def _first_broken(puzzle: Puzzle, result: Check) -> dict[str, str]:
    """Its name, its table as a file has it, and its rule in words if the file gives any."""
    from gridproof.formats.own.toml_writer import rule_table, toml_value

    if not result.broken:
        return {}
    clue = result.broken[0]
    if not clue.rule:
        return {"name": clue.describe(puzzle), "clue": "", "text": ""}
    table = rule_table(puzzle.rules[clue.rule - 1], puzzle.glossary)
    text = table.pop("text", "") or puzzle.glossary.text_of(table["type"])
    return {"name": clue.describe(puzzle), "clue": toml_value(table), "text": text}
