"""What the commands that draw have in common: `--trace`, and the file of `--svg`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from gridproof import Puzzle, Solution
from gridproof.files import require_new, write_whole
from gridproof_cli.output import console, say, show_drawing, show_solutions

Trace = Annotated[
    str | None,
    typer.Option(metavar="CLUE", help="Pick out one clue's path or ray: a rule's number, or r0c3."),
]


class PictureFile:
    """Refuses a file that exists before the work starts, and not after it."""

    def __init__(self, path: Path | None, force: bool) -> None:
        self._path, self._force = path, force
        if path:
            require_new(path, force)

    def write(self, picture: str) -> None:
        assert self._path
        write_whole(self._path, picture + "\n", self._force)
        self._force = True  # Under --watch, the next picture replaces our own.


def require_traceable(puzzle: Puzzle, trace: str | None) -> None:
    """A slip in `--trace` should not wait for the search to end."""
    if trace is not None:
        from gridproof.render.traces import pick

        pick(puzzle, trace)


def show_traced(puzzle: Puzzle, solutions: Sequence[Solution], trace: str | None) -> None:
    if trace is None or not solutions:
        show_solutions(puzzle, solutions)
        return
    from gridproof.render.terminal import draw_solutions

    show_drawing(draw_solutions(puzzle, solutions, console().width, trace))
    for solution in solutions if puzzle.board.extra else ():
        say(" ".join(f"{cell}={solution.digit(cell)}" for cell in puzzle.board.extra_cells))
