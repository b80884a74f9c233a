"""Printing. Users' text goes out as it is, never as markup or terminal codes."""

from __future__ import annotations

import json
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from enum import IntEnum
from functools import cache
from typing import TYPE_CHECKING

from gridproof import Puzzle, Solution
from gridproof.analysis.verdict import WRONG_STORED
from gridproof.analysis.working import Working
from gridproof.clock import Progress
from gridproof.puzzle.unread import by_look, summary

if TYPE_CHECKING:
    from rich.console import Console
    from rich.live import Live

QUIET_SECONDS = 0.7
"""Work that ends sooner shows no progress."""
IGNORED = "Ignored, since they cannot be read:"
_BREAKS_SHOWN = 8
_SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"
in_every_answer: dict[str, object] = {}
"""Keys that say how the puzzle was read."""


class Exit(IntEnum):
    """The exit statuses."""

    YES = 0
    NO = 1
    BAD_INPUT = 2
    UNDECIDED = 3
    FAULT = 70


@cache
def console(stderr: bool = False) -> Console:
    """Rich's console for standard output or error. Rich is slow to import, so it waits till now."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, highlight=False, emoji=False, soft_wrap=True)


def say(text: str = "", style: str | None = None, stderr: bool = False) -> None:
    """Print the text, with any control characters made harmless."""
    from gridproof.render.prose import printable

    console(stderr).print("\n".join(map(printable, text.split("\n"))), style=style)


def say_list(
    heading: str, items: Sequence[str], style: str | None = None, stderr: bool = False
) -> None:
    """Print the items under a heading, or nothing if there are none."""
    if items:
        say("\n  ".join([heading, *items]), style, stderr)


def print_json(result: object) -> None:
    """Print one line of JSON, with the keys that say how the puzzle was read."""
    print(json.dumps(result | in_every_answer if isinstance(result, dict) else result), flush=True)


def show_puzzle(puzzle: Puzzle) -> None:
    """Draw the puzzle, unsolved."""
    from gridproof.render.terminal import draw_puzzle

    console().print(draw_puzzle(puzzle, console().width))


def show_solutions(puzzle: Puzzle, solutions: Sequence[Solution], trace: str | None) -> None:
    """Draw the solutions, and list the digits of any cells off the grid."""
    from gridproof.render.terminal import draw_solutions

    if solutions:
        console().print(draw_solutions(puzzle, solutions, console().width, trace))
    for solution in solutions if puzzle.board.extra else ():
        say(" ".join(f"{cell}={solution.digit(cell)}" for cell in puzzle.board.extra_cells))


def print_heading(puzzle: Puzzle) -> None:
    """Print the title and the author, if there are any."""
    heading = " by ".join(filter(None, (puzzle.title, puzzle.author)))
    if heading:
        say(" ".join(heading.split()), "bold")


def print_unread(puzzle: Puzzle, heading: str = IGNORED) -> None:
    """List the parts that cannot be read, those of one look or of one stub together."""
    lines = [f"[define.{stub.name}], which is not filled in" for stub in puzzle.open_stubs]
    lines += [it for group in by_look(puzzle.unread_beside_stubs).items() for it in summary(*group)]
    say_list(heading, lines, "yellow")


def print_stored_breaks(breaks: Sequence[str], stderr: bool = False) -> None:
    """List what is wrong with the solution that a puzzle stores."""
    more = [f"and {len(breaks) - _BREAKS_SHOWN} more"] if breaks[_BREAKS_SHOWN:] else []
    say_list(WRONG_STORED, [*breaks[:_BREAKS_SHOWN], *more], "bold red", stderr)


def print_workings(workings: Iterable[Working]) -> None:
    """Print the arithmetic by which each rule holds or fails."""
    for rule, name, lines in workings:
        say(f"rule {rule}, {name}:" + ("\n  " if len(lines) > 1 else " ") + "\n  ".join(lines))


@contextmanager
def progress_shown(also: Progress | None = None) -> Iterator[Progress | None]:
    """A spinner on a terminal, once the work has taken a moment."""
    if not sys.stderr.isatty():
        yield also
        return
    started = time.monotonic()
    with ExitStack() as stack:

        @cache
        def display() -> Live:
            from rich.live import Live

            live = Live(
                console=console(True), transient=True, auto_refresh=False, redirect_stdout=False
            )
            return stack.enter_context(live)

        def report(stage: str) -> None:
            if also:
                also(stage)
            elapsed = time.monotonic() - started
            if elapsed > QUIET_SECONDS:
                spinner = _SPINNER[int(elapsed * 10) % len(_SPINNER)]
                display().update(f"{spinner} {stage} ({elapsed:.0f} s)", refresh=True)

        yield report


def say_tried(tried: dict[int, tuple[int, int]]) -> None:
    """Say, for each "?" with no bound of its own, which numbers were searched."""
    for rule, (first, last) in tried.items():
        say(f'For the "?" of rule {rule}, only {first} to {last} were tried.')
