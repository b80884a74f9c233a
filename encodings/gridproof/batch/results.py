"""The results file: a JSON line for each puzzle, in the order of the input."""

import hashlib
import json
import sys
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from itertools import chain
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
    if any(settings.interpretation):
        question.append(settings.interpretation)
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


def stored(
    file: BinaryIO, entries: Iterator[Entry], settings: Settings
) -> Generator[Result, None, Iterator[Entry]]:
    """Yields the results so far, and returns the entries left. A half-written line is cut off."""
    entry = next(entries, None)
    file.seek(0)
    for number, line in enumerate(file, 1):
        if not line.endswith(b"\n") and _LINE_START.startswith(line[: len(_LINE_START)]):
            file.truncate(file.tell() - len(line))
            break
        cannot = f"{file.name} cannot be resumed: line {number}"
        try:
            result = json.loads(line)
            written = result["digest"]
        except (ValueError, KeyError, TypeError, RecursionError):
            raise PuzzleError(f"{cannot} is not a result of batch") from None
        if entry and written == digest(entry, settings):
            entry = next(entries, None)
        elif not (entry and _is_for_a_heading(result, entry)):
            raise PuzzleError(
                f"{cannot}, for {quoted(result.get('name'))}, answers another question;"
                " the input, the plugins, --unique-on, --ignore-unread, --as or --guess"
                " have changed"
            )
        yield result
    return chain([entry] if entry else [], entries)


def _is_for_a_heading(result: Result, entry: Entry) -> bool:
    """Files of format 1 may hold an error for a heading, which is no entry."""
    (file, _, line), (its_file, _, its_line) = (
        str(name).rpartition(":") for name in (result.get("name"), entry.name)
    )
    are_lines = file == its_file and line.isdecimal() and its_line.isdecimal()
    return "error" in result and are_lines and int(line) < int(its_line)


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
