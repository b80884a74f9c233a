"""`convert`."""

from enum import StrEnum
from typing import Annotated

import typer

from gridproof_cli.options import AsJson, Force, Output, Source, open_puzzle
from gridproof_cli.output import deliver


class Format(StrEnum):
    TOML = "toml"
    FPUZZLES = "fpuzzles"
    SUDOKUPAD = "sudokupad"


def convert(
    source: Source,
    to: Annotated[Format, typer.Option(case_sensitive=False, help="A puzzle file, or a link.")],
    output: Output = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Give the puzzle in another format."""
    from gridproof.formats.fpuzzles.writer import fpuzzles_link, sudokupad_link
    from gridproof.formats.own.toml_writer import write_toml

    puzzle = open_puzzle(source)
    write = {
        Format.TOML: write_toml,
        Format.FPUZZLES: fpuzzles_link,
        Format.SUDOKUPAD: sudokupad_link,
    }
    details = {"format": to.value, "unread": list(map(str, puzzle.unread))}
    deliver(write[to](puzzle), output, force, details if as_json else None)
