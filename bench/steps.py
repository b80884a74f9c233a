"""Explain the rated classics and the variant puzzles, each in a process of its own."""

import argparse
import json
import resource
import time
from concurrent.futures import ProcessPoolExecutor
from statistics import median
from typing import NamedTuple

import gridproof
from bench.report import table
from bench.suites import CORPUS, Case, corpus, flagships
from gridproof.formats.sources import bundled_puzzles


class Run(NamedTuple):
    status: str
    rating: float
    steps: int
    share_placed: float
    seconds: float
    hint_seconds: float
    megabytes: float


def explain(text: str, limit: float, with_hint: bool) -> Run:
    puzzle = gridproof.load(text)
    gridproof.steps(gridproof.load("size = 4"), next=True)  # Imports are start-up.
    started = time.process_time()
    if with_hint:
        gridproof.steps(puzzle, next=True, timeout=limit)
    hinted = time.process_time()
    path = gridproof.steps(puzzle, timeout=limit)
    placed = sum(len(step.places) for step in path.steps)
    return Run(
        path.status,
        path.rating,
        len(path.steps),
        placed / max(len(puzzle.board.cells) - len(puzzle.givens), 1),
        time.process_time() - hinted,
        hinted - started,
        resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024,
    )


def run_all(texts: list[str], options: argparse.Namespace, with_hint: bool = False) -> list[Run]:
    with ProcessPoolExecutor(options.at_once, max_tasks_per_child=1) as pool:
        many = len(texts)
        return list(pool.map(explain, texts, [options.limit] * many, [with_hint] * many))


def ranks(numbers: list[float]) -> list[float]:
    """Equal numbers share the mean of their ranks."""
    return [sum(other < n for other in numbers) + numbers.count(n) / 2 for n in numbers]


def rated(options: argparse.Namespace) -> None:
    from statistics import correlation

    if not (cases := corpus("rated")):
        return
    lines = (CORPUS / "rated.jsonl").read_text(encoding="utf-8").splitlines()
    theirs = [json.loads(line)["rating"] for line in lines]
    runs = run_all([case.text for case in cases], options, with_hint=True)
    ours = [run.rating for run in runs]
    print(f"{sum(run.status == 'solved' for run in runs)} of {len(runs)} are solved.")
    print(f"Rank correlation with Sukaku Explainer: {correlation(ranks(ours), ranks(theirs)):.3f}")
    for what, seconds in (
        ("A solve", [r.seconds for r in runs]),
        ("A hint", [r.hint_seconds for r in runs]),
    ):
        print(
            f"{what} takes {median(seconds):.2f} s in the median, and {max(seconds):.2f} s at most."
        )
    print(f"The most memory is {max(run.megabytes for run in runs):.0f} MB.")
    print("Theirs and ours:", *(f"{a}/{b}" for a, b in sorted(zip(theirs, ours))))


def small() -> list[Case]:
    bundled = bundled_puzzles().items()
    return [
        Case(name, path.read_text(encoding="utf-8")) for name, path in bundled if "small" in name
    ]


VARIANTS = {"small": small, "modifiers": lambda: corpus("modifiers"), "flagships": flagships}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.steps", description=__doc__)
    parser.add_argument("suites", nargs="*", help=f"rated, {', '.join(VARIANTS)}; default: all")
    parser.add_argument("--limit", type=float, default=120, help="seconds for each puzzle")
    parser.add_argument("--at-once", type=int, default=1, help="how many runs go side by side")
    options = parser.parse_args()
    for suite in options.suites or ["rated", *VARIANTS]:
        print(f"\n## {suite}\n", flush=True)
        if suite == "rated":
            rated(options)
            continue
        cases = VARIANTS[suite]()
        rows = [
            [
                case.name,
                *run[:3],
                f"{run.share_placed:.0%}",
                f"{run.seconds:.1f}",
                round(run.megabytes),
            ]
            for case, run in zip(cases, run_all([case.text for case in cases], options))
        ]
        print(table(["puzzle", "status", "rating", "steps", "placed", "s", "MB"], rows), flush=True)


if __name__ == "__main__":
    main()
