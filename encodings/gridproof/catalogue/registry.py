"""Finding a type of rule. Only the user asks for a plugin, never a puzzle file."""

import os
import re
import sys
import traceback
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from gridproof.errors import PuzzleError, unknown_name
from gridproof.puzzle import RULE_TYPES, Rule
from gridproof.puzzle.glossary import Glossary

ENTRY_POINTS = "gridproof.rules"


@cache
def load_built_in() -> None:
    """Put off until a rule is named, so that a classic puzzle starts sooner."""
    import_module("gridproof.rules")
    import_module("gridproof.language.rules")


def known_types(wanted: str | None = None) -> Mapping[str, type[Rule]]:
    """Installed packages are looked at only if the type that is wanted is not built in."""
    load_built_in()
    if wanted not in RULE_TYPES:
        load_installed()
    return RULE_TYPES


def rule_class(name: str, glossary: Glossary | None = None) -> type[Rule]:
    word, own = as_word(name), glossary.types if glossary else {}
    if word not in own and word not in known_types(word):
        raise unknown_name("type", name, [*RULE_TYPES, *own])
    return own.get(word) or RULE_TYPES[word]


def as_word(text: str) -> str:
    return re.sub(r"[ _]", "-", text.strip().lower())


def load_plugin(path: str | os.PathLike[str]) -> None:
    """Run a Python file, which files its rules by defining them. A second call does nothing."""
    file = Path(path).resolve()
    name = f"gridproof plugin {file}"
    if name in sys.modules:
        return
    load_built_in()  # First, so that a clash of types blames the plugin.
    # A rule's field types are looked up in its module, so that must be filed before it runs.
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(file)
    try:
        exec(compile(file.read_bytes(), file, "exec"), vars(module))
    except Exception as error:
        del sys.modules[name]
        raise PuzzleError(blame_plugin(error, file) or f"plugin {path}: {error}") from None


def blame_plugin(error: BaseException, *files: Path) -> str | None:
    """The error and its place, if it passed through a plugin."""
    loaded = [m.__file__ for name, m in sys.modules.items() if name.startswith("gridproof plugin ")]
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if frame.filename in (*loaded, *map(str, files)):
            return f"plugin {frame.filename}, line {frame.lineno}: {type(error).__name__}: {error}"
    return None


@cache
def load_installed() -> None:
    """Import the rules of installed packages. Called only when a type is not built in."""
    from importlib.metadata import entry_points

    load_built_in()
    for entry in entry_points(group=ENTRY_POINTS):
        try:
            entry.load()
        except Exception as error:
            raise PuzzleError(f"the installed plugin {entry.name} does not load: {error}") from None
