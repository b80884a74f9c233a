"""The puzzles in files and folders, read one at a time."""

import codecs
import io
import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple, TextIO

from gridproof.errors import PuzzleError, quoted
from gridproof.formats.iss.texts import is_iss
from gridproof.formats.json_text import read_json
from gridproof.formats.plain_grid import read_plain_grid
from gridproof.formats.sources import bundled_puzzles
from gridproof.limits import MAX_TEXT

_LISTS = (".jsonl", ".ndjson", ".sdm")
_SUFFIXES = (*_LISTS, ".toml", ".txt", ".json", ".csv", ".sdk", ".ss", ".iss")
_HEAD_LINES = 100
_RECORD = re.compile(r'\{(?=.*"input"\s*:).*\}')
_TOML_KEY = re.compile(r"""["']?[\w.-]+["']?\s*=""")
_LINK = re.compile(r"https?://\S+")
# Collections add a solution, a rating or a comment. Any other words might be rules.
_NOTED_GRID = re.compile(r'"?([0-9.]{81})"?(?:[\s,;][\d\s,;."]*+)?(?:#.*)?')


class Entry(NamedTuple):
    name: str
    text: str = ""
    error: str = ""
    """Why there is no text."""


def find_files(sources: Iterable[str | os.PathLike[str]], output: Path | None) -> list[str]:
    """The files that the sources name. The results file is never read as input."""

    def is_output(path: Path) -> bool:
        return output is not None and output.exists() and path.samefile(output)

    files = []
    for source in (os.fspath(each) for each in sources):
        if source == "-":
            files.append(source)
        elif os.path.isdir(source):
            files += [
                str(path)
                for path in sorted(Path(source).rglob("*"))
                if path.suffix.lower() in _SUFFIXES
                and not any(part.startswith(".") for part in path.relative_to(source).parts)
                and path.is_file()
                and not is_output(path)
            ]
        elif os.path.exists(source):
            if is_output(Path(source)):
                raise PuzzleError(f"{source} cannot be both input and output")
            files.append(source)
        elif source in bundled_puzzles():
            files.append(source)
        else:
            raise PuzzleError(f"there is no file, folder or bundled puzzle {quoted(source)}")
    return files


def read_entries(files: Iterable[str]) -> Iterator[Entry]:
    for name in files:
        path = name if os.path.exists(name) else bundled_puzzles().get(name, name)
        try:
            with open(0 if name == "-" else path, "rb", closefd=name != "-") as raw:
                is_wide = raw.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
                encoding = "utf-16" if is_wide else "utf-8-sig"
                with io.TextIOWrapper(raw, encoding, errors="replace") as file:
                    yield from _entries_in(name, _lines(file))
        except OSError as error:
            yield Entry(name, error=f"cannot be read: {error.strerror}")


def _lines(file: TextIO) -> Iterator[str]:
    """Of a line past the limit, only enough is kept for the reader to refuse it."""
    while line := file.readline(MAX_TEXT + 1):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = file.readline(MAX_TEXT)
        yield line


def _entries_in(name: str, lines: Iterator[str]) -> Iterator[Entry]:
    head = _head(lines)
    lines = chain(head, lines)
    if _is_list(Path(name).suffix.lower(), head):
        for number, line in enumerate(lines, 1):
            if _content(line):
                yield _entry(f"{name}:{number}", line)
        return
    text = io.StringIO()
    for line in lines:
        text.write(line)
        if text.tell() > MAX_TEXT:
            break
    yield Entry(name, text.getvalue())


def _content(line: str) -> str:
    # Files that were joined end to end have byte order marks inside.
    line = line.lstrip("\ufeff").strip()
    return "" if line.startswith(("#", "//")) else line


def _head(lines: Iterator[str]) -> list[str]:
    """Enough lines to tell a list from one puzzle. Mostly one, so a pipe need not wait."""
    head: list[str] = []
    solid = size = 0
    for line in lines:
        head.append(line)
        text = _content(line)
        solid, size = solid + bool(text), size + len(line)
        opens_list = solid == 1 and (_RECORD.fullmatch(text) or _NOTED_GRID.fullmatch(text))
        if opens_list or solid == _HEAD_LINES or size > MAX_TEXT:
            break
    return head


def _is_list(suffix: str, head: list[str]) -> bool:
    lines = list(filter(None, map(_content, head)))
    if suffix in _LISTS:
        return True
    # A grid that is a part of a puzzle must never be judged without that puzzle's rules.
    if suffix == ".toml" or any(map(_TOML_KEY.match, lines)):
        return False
    if any(map(_RECORD.fullmatch, lines)):
        return True
    if lines and lines[0].startswith("{"):
        return False
    if len(lines) == 1:
        return bool(_NOTED_GRID.fullmatch(lines[0]))
    if sum(bool(_NOTED_GRID.fullmatch(line) or _LINK.fullmatch(line)) for line in lines) > 1:
        return True
    whole = "".join(head)
    return not is_iss(whole) and not _is_grid(whole) and any(map(_is_grid, lines))


def _is_grid(text: str) -> bool:
    try:
        read_plain_grid(text)
    except PuzzleError:
        return False
    return True


def _entry(place: str, line: str) -> Entry:
    if len(line) > MAX_TEXT:
        return Entry(place, error=f"the line is longer than the limit of {MAX_TEXT:,} characters")
    text = _content(line)
    if grid := _NOTED_GRID.fullmatch(text):
        return Entry(place, grid[1])
    if not text.startswith("{"):
        return Entry(place, text)
    try:
        record = read_json(text)
    except PuzzleError as error:
        return Entry(place, error=str(error))
    name, puzzle = record.get("name"), record.get("input")
    return Entry(place if name is None else str(name), puzzle if isinstance(puzzle, str) else text)
