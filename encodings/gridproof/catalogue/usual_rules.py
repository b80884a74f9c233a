"""What an unread drawing most often means, and the refusal that suggests it."""

import re
import shlex
from collections.abc import Sequence

from gridproof.catalogue.registry import Profiles, from_profiles
from gridproof.errors import UnreadError
from gridproof.puzzle import Puzzle
from gridproof.puzzle.look import Look
from gridproof.puzzle.profile import ANY_COLOUR
from gridproof.puzzle.stub import Stub
from gridproof.puzzle.unread import UNCLEAR_SENTENCE, Unread, by_look, counted, summary


@from_profiles
def _usual(profiles: Profiles) -> dict[Look, str]:
    """In reverse, so that a plugin cannot take a look that is taken."""
    return {
        look: f"{kind.type} {convention.keys}".strip()
        for kind in reversed(list(profiles))
        for convention in profiles[kind].conventions
        for look in convention.usual
    }


def usual_rule(look: Look) -> str | None:
    """What a drawing of this look most often means, as `--as` takes it."""
    return _usual().get(look.bare) or _usual().get(look.form._replace(colour=ANY_COLOUR))


def unread_error(puzzle: Puzzle, note: str = "") -> UnreadError:
    """The refusal to answer, which names each stub and offers an `--as` for each other look."""
    stubs, others = puzzle.open_stubs, puzzle.unread_beside_stubs
    paragraphs = [_unfilled(stubs)] if stubs else []
    paragraphs += [_unnamed(others, note)] if others else []
    return UnreadError(list(map(str, puzzle.unread)), "\nAlso, ".join(paragraphs))


def _unfilled(stubs: Sequence[Stub]) -> str:
    lines = [
        f"[define.{stub.name}]: "
        + (counted(stub.look, stub.drawings) if stub.clues else "no rule uses it, so delete it")
        for stub in stubs
    ]
    return _listed(
        "these definitions are not filled in, so there is no verdict:",
        lines,
        'Write a formula in the empty `holds` of each, or holds = "True" if it is only decoration.'
        " --ignore-unread goes on without them.",
    )


def _unnamed(parts: Sequence[Unread], note: str) -> str:
    lines = []
    for look, group in by_look(parts).items():
        naming = f"{look}={'ignore' if look == UNCLEAR_SENTENCE else usual_rule(look) or 'RULE'}"
        # It will be pasted into a shell, and a look may hold a stranger's text.
        argument = shlex.quote(naming) if re.search(r'["$`\\!]', naming) else f'"{naming}"'
        lines += [*summary(look, group), f"    --as {argument}"]
    return _listed(
        "these parts cannot be read as rules, so there is no verdict:",
        [*lines, note] if note else lines,
        "Name each look with --as, or write its rule in the file that `gridproof convert --to toml`"
        " gives. --guess reads the usual ones, and --ignore-unread goes on without them.",
    )


def _listed(heading: str, lines: Sequence[str], cure: str) -> str:
    return "\n  ".join([heading, *lines]) + f"\n{cure}"
