"""The results file: a JSON line for each puzzle, in the order of the input."""

import hashlib
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from gridproof.batch.entries import Entry
from gridproof.batch.supervisor import Result, Settings
from gridproof.errors import PuzzleError, quoted

_LINE_START = b'{"name": '


def digest(entry: Entry, settings: Settings) -> str:
    """Ties a result to its question. Stored files hold these, so the recipe must never change."""
    plugins = [code for _, code in settings.plugins]
    question = [entry.text, settings.unique_on, settings.ignore_unread, plugins]
    return hashlib.sha256(json.dumps(question).encode()).hexdigest()[:16]


@contextmanager
def opened(path: Path) -> Iterator[BinaryIO]:
    with _writing(path):
        file = path.open("a+b")
    try:
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise PuzzleError(f"another batch is writing {path}") from None
            except OSError:
                pass  # Some network drives have no locks.
        yield file
    finally:
        with suppress(OSError):  # `append` has flushed, or has reported why it could not.
            file.close()


def stored(file: BinaryIO, entries: Iterator[Entry], settings: Settings) -> Iterator[Result]:
    """The results so far, each using up its entry. A half-written last line is cut off."""
    file.seek(0)
    for number, line in enumerate(file, 1):
        if not line.endswith(b"\n") and _LINE_START.startswith(line[: len(_LINE_START)]):
            file.truncate(file.tell() - len(line))
            return
        cannot = f"{file.name} cannot be resumed: line {number}"
        try:
            result = json.loads(line)
            written = result["digest"]
        except (ValueError, KeyError, TypeError, RecursionError):
            raise PuzzleError(f"{cannot} is not a result of batch") from None
        entry = next(entries, None)
        if entry is None or written != digest(entry, settings):
            raise PuzzleError(
                f"{cannot}, for {quoted(result.get('name'))}, answers another question;"
                " the input, the plugins, --unique-on or --ignore-unread have changed"
            )
        yield result


def append(file: BinaryIO, result: Result) -> None:
    with _writing(file.name):
        file.write(json.dumps(result).encode() + b"\n")
        file.flush()


def clear(file: BinaryIO) -> None:
    with _writing(file.name):
        file.truncate(0)


@contextmanager
def _writing(path: object) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise PuzzleError(f"{path} cannot be written: {error.strerror}") from None
