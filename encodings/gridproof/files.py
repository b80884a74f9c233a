"""Writing a file whole or not at all."""

import os
from contextlib import suppress
from pathlib import Path

from gridproof.errors import PuzzleError


def require_new(path: Path, replace: bool) -> None:
    """Call this before long work, so that the work is not done in vain."""
    if os.path.lexists(path) and not replace:
        raise PuzzleError(f"{path} exists already; pass --force to replace it")
    if not os.path.isdir(path.absolute().parent):
        raise PuzzleError(f"{path} cannot be written: there is no folder {path.parent}")


def write_whole(path: Path, text: str, replace: bool = False) -> None:
    require_new(path, replace)
    partial = path.absolute().parent / f".{path.name}.{os.getpid()}.partial"
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            # A device or a pipe is written to, never replaced.
            path.write_text(text, encoding="utf-8", newline="\n")
        else:
            partial.write_text(text, encoding="utf-8", newline="\n")
            partial.replace(path)
    except OSError as error:
        raise PuzzleError(f"{path} cannot be written: {error.strerror}") from None
    finally:
        with suppress(OSError):
            partial.unlink()
