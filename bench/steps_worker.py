"""Explain the one puzzle that is on standard input, and print what that cost in CPU seconds."""

import gc
import json
import resource
import sys
import time
from typing import NamedTuple

import gridproof
from bench.own_rules.worker import puzzle_of


class Run(NamedTuple):
    """A time is None if nothing came within the limit."""

    status: str
    rating: float = 0
    steps: int = 0
    trials: int = 0
    longest_argument: int = 0
    seconds: float | None = None
    hint_seconds: float | None = None
    solve_seconds: float | None = None
    megabytes: int = 0


def timed(question, puzzle: gridproof.Puzzle, **options) -> tuple:
    gc.collect()
    started = time.process_time()
    return question(puzzle, **options), time.process_time() - started


def explain(puzzle: gridproof.Puzzle, limit: float) -> Run:
    gridproof.steps(gridproof.load("size = 4"), next=True)  # Imports are start-up.
    gc.freeze()  # The collector is set as the command sets it.
    gc.set_threshold(50_000)
    path, seconds = timed(gridproof.steps, puzzle, timeout=limit)
    megabytes = round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
    hint, hint_seconds = timed(gridproof.steps, puzzle, next=True, timeout=limit)
    verdict, solve_seconds = timed(gridproof.solve, puzzle, timeout=limit)
    return Run(
        path.status,
        path.rating,
        len(path.steps),
        path.trials,
        max((len(step.argument) for step in path.steps), default=0),
        seconds,
        hint_seconds if hint.steps else None,
        None if verdict.status == "unknown" else solve_seconds,
        megabytes,
    )


def main(limit: float, megabytes: int) -> None:
    resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20, megabytes << 20))
    job = json.loads(sys.stdin.read())
    puzzle = puzzle_of(job["record"], "first") if "record" in job else gridproof.load(job["text"])
    print(json.dumps(explain(puzzle, limit)))


if __name__ == "__main__":
    main(float(sys.argv[1]), int(sys.argv[2]))
