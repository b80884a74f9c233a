"""Count the published SudokuPad links that are decided rightly, refused, and decided wrongly."""

import sys

import gridproof
from bench.suites import Case, corpus
from gridproof.errors import PuzzleError

SECONDS = 60
OUTCOMES = ("right", "refused", "undecided", "wrong")


def outcome(case: Case, guess: bool) -> str:
    """A verdict is right if it is the expected one, and the stored solution breaks no rule."""
    try:
        puzzle = gridproof.load(case.text)
        puzzle = gridproof.interpret(puzzle, guess=True) if guess else puzzle
        verdict = gridproof.solve(puzzle, timeout=SECONDS)
    except PuzzleError:
        return "refused"
    if verdict.status == "unknown":
        return "undecided"
    return "right" if verdict.status == case.expect and not verdict.stored_breaks else "wrong"


def main() -> int:
    """Print the counts without `--guess` and with it."""
    if not (cases := corpus("published")):
        return 0
    wrong = []
    for guess in (False, True):
        found = [outcome(case, guess) for case in cases]
        wrong += [case.name for case, each in zip(cases, found) if each == "wrong"]
        told = ", ".join(f"{found.count(name)} {name}" for name in OUTCOMES)
        print(f"{'--guess' if guess else 'default'}, of {len(found)}: {told}")
    for name in dict.fromkeys(wrong):
        print(f"Wrong: {name}")
    return int(bool(wrong))


if __name__ == "__main__":
    sys.exit(main())
