"""What all questions share: the admission of the puzzle, and the base of their answers.

A question may be answered though a sentence of the puzzle is unread, if the puzzle as read is
unique and has the stored solution. A `Search` refuses every unread part, so a question that does
not come through here refuses the sentences too.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import wraps
from itertools import islice
from typing import Any, ClassVar, Concatenate, ParamSpec, TypeVar, cast

from gridproof.analysis.search import searching
from gridproof.catalogue.plugin_mistakes import blaming_plugins
from gridproof.catalogue.usual_rules import unread_error
from gridproof.clock import Clock
from gridproof.errors import OutOfTime
from gridproof.puzzle import Puzzle, Solution
from gridproof.puzzle.layers import require_unique_on


@dataclass(frozen=True)
class Answer:
    """What a question gives. `unread` lists the parts of the puzzle that it leaves out."""

    unread: list[str] = field(default_factory=list, kw_only=True)
    unused: list[str] = field(default_factory=list, kw_only=True)
    """The definitions that no rule uses, which is often a rule left out by mistake."""
    _json_keys: ClassVar[tuple[str, ...]]

    def to_json(self) -> dict[str, object]:
        """The answer as `--json` prints it."""
        return {key: _json(getattr(self, key)) for key in self._json_keys} | self.left_out_json()

    def left_out_json(self) -> dict[str, object]:
        """The keys `unread` and `unused`, where they list anything."""
        left_out = {"unread": self.unread, "unused": self.unused}
        return {key: names for key, names in left_out.items() if names}


def _json(value: Any) -> object:
    if isinstance(value, list):
        return list(map(_json, value))
    return value.to_json() if hasattr(value, "to_json") else value


def left_out(puzzle: Puzzle) -> dict[str, Any]:
    """The `unread` and `unused` of an answer about this puzzle."""
    return {"unread": list(map(str, puzzle.unread)), "unused": puzzle.glossary.unused(puzzle)}


Options = ParamSpec("Options")
Result = TypeVar("Result", bound=Answer)


def without_unread(puzzle: Puzzle) -> Puzzle:
    """The puzzle as far as it could be read."""
    return replace(puzzle, unread=())


def is_stored(puzzle: Puzzle, solution: Solution) -> bool:
    """Whether the solution has every digit of the one that the puzzle stores."""
    return all(solution.digits[cell] == (d,) for cell, d in puzzle.stored_solution.items())


def may_be_confirmed(puzzle: Puzzle) -> bool:
    """Whether only sentences are unread, and there is a whole stored solution to compare with."""
    return (
        all(part.is_sentence for part in puzzle.unread)
        and puzzle.stored_solution.keys() >= set(puzzle.board.cells)
        and not any(rule.open_keys for rule in puzzle.rules)
    )


def admitted(
    puzzle: Puzzle,
    clock: Clock,
    ignore_unread: bool = False,
    backend: str = "cnf",
    unique_on: str = "marks",
) -> Puzzle:
    """The puzzle without its unread parts, or else an `UnreadError`."""
    readable = without_unread(puzzle) if puzzle.unread else puzzle
    if ignore_unread or not puzzle.unread:
        return readable
    if may_be_confirmed(puzzle):
        require_unique_on(unique_on)
        try:
            with searching(readable, backend, clock) as search:
                found = list(islice(search.solutions(unique_on), 2))
        except OutOfTime:
            note = "Time ran out before the stored solution could be shown to be the only one."
            raise unread_error(puzzle, note) from None
        if len(found) == 1 and is_stored(puzzle, found[0]):
            return readable
    raise unread_error(puzzle)


def question(
    function: Callable[Concatenate[Puzzle, Options], Result],
) -> Callable[Concatenate[Puzzle, Options], Result]:
    """Decorates a function so that it is asked of the admitted puzzle.

    Its `Answer` then lists what was left out, and a plugin's mistake is reported as one.
    """

    @blaming_plugins
    @wraps(function)
    def ask(puzzle: Puzzle, *arguments: Any, **options: Any) -> Any:
        call = cast(Callable[..., Any], function)
        clock = Clock(options.get("timeout"), options.get("progress"))
        shared = {k: options[k] for k in ("ignore_unread", "backend", "unique_on") if k in options}
        readable = admitted(puzzle, clock, **shared)
        if puzzle.unread and options.get("timeout") is not None:
            options["timeout"] = clock.remaining
        return replace(call(readable, *arguments, **options), **left_out(puzzle))

    return cast(Callable[Concatenate[Puzzle, Options], Result], ask)
