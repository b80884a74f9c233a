"""Explain the rated classics and the variant puzzles, each in a process of its own."""

import argparse
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from statistics import correlation, median

from bench.report import table
from bench.steps_worker import Run
from bench.suites import CORPUS, Case, corpus, flagships
from gridproof.formats.sources import bundled_puzzles

LIMIT, FLAGSHIP_LIMIT, SECONDS_OF_GRACE = 60, 300, 30
QUICK_SOLVE, QUICK_HINT = 10, 20
BUNDLED = ("double-entry", "loop", "maze", "yin-yang")
HEADER = ["puzzle", "status", "rating", "steps", "trials", "longest argument"]
HEADER += ["s", "first hint s", "solve s", "MB"]


def records(name: str) -> list[dict]:
    path = CORPUS / f"{name}.jsonl"
    if not path.exists():
        print(f"Skipping ../shared/corpus/{path.name}, which is absent.")
        return []
    return list(map(json.loads, path.read_text(encoding="utf-8").splitlines()))


def jobs(cases: list[Case]) -> list[dict]:
    return [{"name": case.name, "text": case.text} for case in cases]


def bundled(names: list[str]) -> list[dict]:
    return jobs([Case(name, bundled_puzzles()[name].read_text(encoding="utf-8")) for name in names])


SUITES = {
    "rated": lambda: jobs(corpus("rated")),
    "small": lambda: bundled([name for name in bundled_puzzles() if "small" in name]),
    "modifiers": lambda: jobs(corpus("modifiers")),
    "bundled": lambda: bundled(BUNDLED),
    "own-rules": lambda: [{"name": it["name"], "record": it} for it in records("own-rules")],
    "flagships": lambda: jobs(flagships()),
}


def run(job: dict, limit: float, megabytes: int) -> Run:
    """A worker that fails, or that overruns all three of its limits, spoils only its own row."""
    command = [sys.executable, "-m", "bench.steps_worker", str(limit), str(megabytes)]
    seconds = 3 * limit + SECONDS_OF_GRACE
    try:
        done = subprocess.run(
            command, input=json.dumps(job), text=True, capture_output=True, timeout=seconds
        )
    except subprocess.TimeoutExpired:
        return Run("hung")
    if done.returncode:
        print(f"{job['name']}: {done.stderr.strip()[-600:]}", file=sys.stderr)
        is_memory = any(word in done.stderr for word in ("MemoryError", "bad_alloc", "OutOfMemory"))
        return Run("out of memory" if is_memory else "failed")
    return Run(*json.loads(done.stdout))


def row(name: str, run: Run) -> list[object]:
    times = run.seconds, run.hint_seconds, run.solve_seconds
    return [name, *run[:5], *("-" if s is None else f"{s:.2f}" for s in times), run.megabytes]


def totals(runs: list[Run]) -> str:
    finished = [run for run in runs if run.status == "solved"]
    quick = [
        run for run in runs if run.solve_seconds is not None and run.solve_seconds < QUICK_SOLVE
    ]
    hinted = [
        run for run in quick if run.hint_seconds is not None and run.hint_seconds <= QUICK_HINT
    ]
    words = [
        f"Finished: {len(finished)} of {len(runs)}.",
        f"Finished with no trial: {sum(not run.trials for run in finished)}.",
        f"A hint comes within {QUICK_HINT} s for {len(hinted)} of the {len(quick)}"
        f" that `solve` decides in under {QUICK_SOLVE} s.",
    ]
    if seconds := [run.seconds for run in finished]:
        words.append(f"A finished one takes {median(seconds):.2f} s in the median,")
        words.append(f"and {max(seconds):.2f} s at most.")
    return " ".join(words)


def ranks(numbers: list[float]) -> list[float]:
    """Equal numbers share the mean of their ranks."""
    return [sum(other < n for other in numbers) + numbers.count(n) / 2 for n in numbers]


def print_agreement(runs: dict[str, Run]) -> None:
    rated = {record["name"]: record["rating"] for record in records("rated")}
    theirs, ours = [rated[name] for name in runs], [run.rating for run in runs.values()]
    if len(set(theirs)) > 1 and len(set(ours)) > 1:
        agreement = correlation(ranks(ours), ranks(theirs))
        print(f"Rank correlation with Sukaku Explainer: {agreement:.3f}")
    print("Theirs and ours:", *(f"{a}/{b}" for a, b in sorted(zip(theirs, ours))))


def run_suite(suite: str, chosen: list[dict], options: argparse.Namespace) -> None:
    limit = options.limit or (FLAGSHIP_LIMIT if suite == "flagships" else LIMIT)
    print(f"\n## {suite}, with a limit of {limit:g} s\n\n{table(HEADER, [])}", flush=True)
    runs = {}
    with ThreadPoolExecutor(options.at_once) as pool:
        for job, done in zip(chosen, pool.map(lambda j: run(j, limit, options.memory), chosen)):
            runs[job["name"]] = done
            print(f"| {' | '.join(map(str, row(job['name'], done)))} |", flush=True)
    print(f"\n{totals(list(runs.values()))}")
    if suite == "rated":
        print_agreement(runs)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.steps", description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", help=f"puzzles, or the suites {', '.join(SUITES)}; default: all")
    add(
        "--limit", type=float, help=f"seconds; default: {LIMIT}, and {FLAGSHIP_LIMIT} for flagships"
    )
    # Each clue's solver reserves 4 MB that it never touches, so this is far above what a run uses.
    add("--memory", type=int, default=12_000, help="the most MB of address space for each run")
    add("--at-once", type=int, default=1, help="how many runs go side by side")
    options = parser.parse_args()
    names, suites = set(options.names or SUITES), {name: load() for name, load in SUITES.items()}
    if unknown := names - {*suites, *(job["name"] for own in suites.values() for job in own)}:
        parser.error(f"no suite or puzzle is called {', '.join(sorted(unknown))}")
    for suite, own in suites.items():
        if chosen := [job for job in own if names & {suite, job["name"]}]:
            run_suite(suite, chosen, options)


if __name__ == "__main__":
    main()
