"""Printing. Users' text goes out as plain text, never as markup or terminal codes."""

from __future__ import annotations

import json
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum
from functools import cache
from typing import TYPE_CHECKING

from gridproof import Puzzle
from gridproof.clock import Progress

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

QUIET_SECONDS = 0.7
"""Work that ends sooner shows no progress."""


class Exit(IntEnum):
    YES = 0
    NO = 1
    BAD_INPUT = 2
    UNDECIDED = 3
    FAULT = 70


@cache
def console(stderr: bool = False) -> Console:
    from rich.console import Console

    return Console(stderr=stderr, markup=False, highlight=False, emoji=False, soft_wrap=True)


def say(text: str = "", style: str | None = None, stderr: bool = False) -> None:
    from gridproof.render.terminal import printable

    console(stderr).print("\n".join(map(printable, text.split("\n"))), style=style)


def complain(text: str) -> None:
    say(text, "red", stderr=True)


def show_drawing(drawing: Text) -> None:
    console().print(drawing)


def print_json(result: object) -> None:
    print(json.dumps(result))


def print_heading(puzzle: Puzzle) -> None:
    heading = " by ".join(filter(None, (puzzle.title, puzzle.author)))
    if heading:
        say(" ".join(heading.split()), "bold")


@contextmanager
def progress_shown() -> Iterator[Progress | None]:
    """A spinner on a terminal, once the work has taken a moment."""
    if not sys.stderr.isatty():
        yield None
        return
    stages = [""]
    finished = threading.Event()

    def report(stage: str) -> None:
        stages[0] = stage

    def spin() -> None:
        if finished.wait(QUIET_SECONDS):
            return
        from rich import progress

        columns = progress.SpinnerColumn(), "{task.description}", progress.TimeElapsedColumn()
        with progress.Progress(
            *columns, console=console(True), transient=True, redirect_stdout=False
        ) as display:
            task = display.add_task(stages[0], total=None)
            while not finished.wait(0.1):
                display.update(task, description=stages[0])

    spinner = threading.Thread(target=spin, daemon=True)
    spinner.start()
    try:
        yield report
    finally:
        finished.set()
        spinner.join()
