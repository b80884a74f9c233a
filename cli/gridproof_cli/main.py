"""The commands, and the exit statuses of their failures."""

import json
import os
import sys

import typer

from gridproof import PuzzleError
from gridproof.errors import UnreadError
from gridproof_cli import catalogue, converting, solving
from gridproof_cli.output import Exit, complain

app = typer.Typer(
    help="Prove variant-sudoku puzzles unique.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    solving.solve,
    solving.count,
    catalogue.show,
    converting.convert,
    catalogue.rules,
    catalogue.puzzles,
):
    app.command()(command)


def run() -> None:
    try:
        app(prog_name="gridproof")
    except PuzzleError as error:
        unread = {"unread": error.parts} if isinstance(error, UnreadError) else {}
        _fail(str(error), Exit.BAD_INPUT, **unread)
    except Exception as error:
        # Python would exit with 1, which a script would take for a verdict.
        if os.environ.get("GRIDPROOF_DEBUG"):
            raise
        _fail(
            f"a fault in gridproof, so there is no verdict: {type(error).__name__}: {error}"
            " (set GRIDPROOF_DEBUG=1 for a traceback)",
            Exit.FAULT,
        )


def _fail(message: str, status: Exit, **details: object) -> None:
    if "--json" in sys.argv:
        print(json.dumps({"error": message, **details}))
    complain(f"error: {message}")
    sys.exit(status)
