"""`steps`."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import gridproof
from gridproof import Puzzle, PuzzleError
from gridproof.files import require_new
from gridproof.formats.filled import load_partly_filled
from gridproof_cli.invocation import Invocation, command
from gridproof_cli.options import PUZZLE
from gridproof_cli.output import (
    Exit,
    console,
    print_heading,
    print_json,
    say,
)

if TYPE_CHECKING:
    from gridproof.explaining.solve_path import SolvePath, Step

_EXITS = {"multiple": Exit.NO, "none": Exit.NO, "unknown": Exit.UNDECIDED}
_MOST_LINES_UNMENTIONED = 3


@command(*PUZZLE, "force", "timeout", "ignore_unread")
def steps(
    call: Invocation,
    grid: Annotated[
        str | None, typer.Argument(help="A partly filled grid to go on from: a file, or text.")
    ] = None,
    only_next: Annotated[bool, typer.Option("--next", help="Give one hint.")] = False,
    expand: Annotated[
        list[int] | None,
        typer.Option(
            min=1, metavar="N", help="Give this step's argument in full. May be repeated."
        ),
    ] = None,
    why: Annotated[
        str | None,
        typer.Option(
            metavar="FACT",
            help="Give only the steps that this needs: r1c1=4, r1c1!=4, r1c1 or r1c1=doubler.",
        ),
    ] = None,
    draw: Annotated[
        list[int] | None,
        typer.Option(
            min=1, metavar="N", help="Draw this step, and not the hardest. May be repeated."
        ),
    ] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write a page that shows each step.")
    ] = None,
) -> Exit:
    """Show a way to solve it without guessing, the easiest step first, and rate it."""
    if only_next and why is not None:
        raise PuzzleError("--next and --why cannot be used together")
    if html:
        require_new(html, call.force)
    puzzle = call.readable_puzzle()
    filled = None if grid is None else load_partly_filled(grid, puzzle)
    is_searched_whole = why is not None or call.as_json
    upto = max(expand) if expand and not (is_searched_whole or draw or html) else None
    started = replace(puzzle, givens={**puzzle.givens, **(filled or {})})
    printer = _Printer(started, expand or (), draw or (expand if upto else None) or ())
    # Which steps a fact needs is known only at the end.
    on_step = None if is_searched_whole else printer.print_step
    path = call.ask(
        gridproof.steps, puzzle, next=only_next, filled=filled, why=why, upto=upto, on_step=on_step
    )
    if html:
        from gridproof.render.steps_page import steps_page

        call.write(html, steps_page(path))
    if call.as_json:
        print_json(path.to_json())
    else:
        printer.finish(path)
    return _EXITS.get(path.status, Exit.YES)


@dataclass
class _Printer:
    """Prints each step as it comes."""

    puzzle: Puzzle
    expanded: Collection[int]
    drawn: Collection[int]
    printed: list["Step"] = field(default_factory=list)

    def print_step(self, step: "Step") -> None:
        _erase_spinner()
        if not self.printed:
            print_heading(self.puzzle)
        self.printed.append(step)
        number, lines = step.number, step.argument
        is_picked = number in self.drawn or number in self.expanded
        say(f"{number}. [{step.difficulty:.1f}] {step.text}", "bold" if is_picked else "")
        margin = " " * len(f"{number}. ")
        if number in self.expanded:
            for line in lines:
                say(f"{margin}{'  ' * line.depth}{line.text}")
            if not lines:
                say(f"{margin}(That is the whole argument.)", "dim")
        elif lines[_MOST_LINES_UNMENTIONED:] and any(each.text not in step.text for each in lines):
            say(f"{margin}(--expand {number} gives its {len(lines)} lines)", "dim")
        if number in self.drawn:
            self._draw(step)

    def finish(self, path: "SolvePath") -> None:
        """Print the steps that did not come one by one, the hardest's drawing, and the summary."""
        from gridproof.render.steps import summary

        if not path.steps:
            print_heading(self.puzzle)
        for step in path.steps[len(self.printed) :]:
            self.print_step(step)
        if path.hardest and not self.drawn:
            if path.steps[1:]:
                say(f"Step {path.hardest}, the hardest:", "bold")
            self._draw(path.step(path.hardest))
        numbers = {step.number for step in path.steps}
        for number in sorted({*self.expanded, *self.drawn} - numbers):
            verb = "expand" if number in self.expanded else "draw"
            among = " among these" if path.status in ("shown", "unknown") else ""
            say(f"There is no step {number}{among} to {verb}.", "yellow", stderr=True)
        if words := summary(path):
            say(words, "bold")

    def _draw(self, step: "Step") -> None:
        from gridproof.render.steps import scene_of
        from gridproof.render.terminal import draw_pencilled

        console().print(draw_pencilled(scene_of(self.puzzle, self.printed, step), console().width))


def _erase_spinner() -> None:
    """It shares the terminal's last line with what is printed, and comes back by itself."""
    from rich.control import Control
    from rich.segment import ControlType

    if console(True).is_terminal:
        console(True).control(Control(ControlType.CARRIAGE_RETURN, (ControlType.ERASE_IN_LINE, 2)))
