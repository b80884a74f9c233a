"""The commands, and the exit statuses of their failures."""

import errno
import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import Annotated, NoReturn

import typer

import gridproof
from gridproof import PuzzleError
from gridproof.catalogue.registry import blame_plugin
from gridproof.errors import GaveUp, UnreadError
from gridproof_cli.options import Plugins
from gridproof_cli.output import Exit, print_json, say
from gridproof_cli.streams import WriteFailed, guarded_streams

COMMANDS = {
    "verdicts": ("solve", "count"),
    "checking": ("check",),
    "workbench": ("why", "redundant", "compare"),
    "candidates": ("candidates",),
    "suggestions": ("suggest",),
    "generation": ("generate",),
    "minimisation": ("minimise",),
    "steps": ("steps",),
    "batch": ("batch",),
    "proofs": ("certify", "verify", "encode"),
    "encodings_table": ("encodings",),
    "conversion": ("convert",),
    "catalogue": ("show", "rules", "puzzles"),
}
_DISK_ERRORS = (errno.ENOSPC, errno.EFBIG, errno.EROFS, errno.EACCES, errno.ENAMETOOLONG)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        print(f"gridproof {gridproof.__version__}")
        raise typer.Exit


def _before_any_command(
    plugin: Plugins = None,
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the release."
        ),
    ] = False,
) -> None:
    """Prove variant-sudoku puzzles unique."""
    for path in plugin or ():
        gridproof.load_plugin(path)


def _app(first_word: str) -> typer.Typer:
    """Only the command that is named is set up, if one is, since start-up time counts."""
    app = typer.Typer(
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    app.callback()(_before_any_command)
    homes = {name: module for module, names in COMMANDS.items() for name in names}
    names = [first_word] if first_word in homes else [] if first_word == "--version" else homes
    for name in names:
        app.command(name)(getattr(import_module(f"gridproof_cli.{homes[name]}"), name))
    return app


def run() -> None:
    """Run the command that `sys.argv` names, and exit with its status."""
    with guarded_streams():
        try:
            try:
                _app("".join(sys.argv[1:2]))(prog_name="gridproof")
            finally:
                sys.stdout.flush()
                sys.stderr.flush()
        except WriteFailed as error:
            _fail(str(error), Exit.BAD_INPUT)
        except GaveUp as error:
            _fail(f"{error}, so there is no answer", Exit.UNDECIDED, status="unknown")
        except PuzzleError as error:
            unread = {"unread": error.parts} if isinstance(error, UnreadError) else {}
            _fail(str(error), Exit.BAD_INPUT, **unread)
        except SystemExit as error:
            # A plugin's own exit status would be read as a verdict.
            if blame := blame_plugin(error):
                _fail(blame, Exit.BAD_INPUT)
            raise
        except Exception as error:
            # Python would exit with 1, which a script would take for a verdict.
            if os.environ.get("GRIDPROOF_DEBUG"):
                raise
            if blame := blame_plugin(error) or _blame_disk(error):
                _fail(blame, Exit.BAD_INPUT)
            _fail(
                f"a fault in gridproof, so there is no verdict: {type(error).__name__}: {error}"
                " (set GRIDPROOF_DEBUG=1 for a traceback)",
                Exit.FAULT,
            )


def _blame_disk(error: Exception) -> str | None:
    if isinstance(error, OSError) and error.errno in _DISK_ERRORS:
        return f"{error.filename or 'a file'} cannot be used: {error.strerror}"
    return None


def _fail(message: str, status: Exit, /, **details: object) -> NoReturn:
    """The status stands even if the message cannot be written."""
    if "--json" in sys.argv:
        with suppress(WriteFailed):
            print_json({"error": message, **details})
    with suppress(WriteFailed):
        say(f"error: {message}", "red", stderr=True)
    sys.exit(status)
