"""Decide or count one puzzle from standard input, and print the verdict and what it cost."""

import gc
import json
import resource
import sys
import time

import gridproof
from gridproof.analysis.search import searching
from gridproof.clock import Clock


def main(backend: str, limit: float, jobs: int, is_counted: bool, unique_on: str) -> None:
    puzzle = gridproof.load(sys.stdin.read())
    gridproof.solve(gridproof.load("size = 4"), backend=backend)  # Imports are start-up.
    gc.freeze()  # The collector is set as the command sets it.
    gc.set_threshold(50_000)
    stages: dict[str, float] = {}
    now = time.perf_counter if jobs else time.process_time
    started = now()
    options = {"backend": backend, "timeout": limit, "jobs": jobs or 1, "unique_on": unique_on}
    options["progress"] = lambda stage: stages.setdefault(stage, now() - started)
    if is_counted:
        counted = gridproof.count(puzzle, **options)
        status = f"{counted.count} solutions" if counted.exact else "unknown"
    else:
        status = gridproof.solve(puzzle, **options).status
    seconds = now() - started
    result = {
        "status": status,
        "seconds": seconds,
        "building": stages.get("looking for a solution", seconds),
        "megabytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024,
    }
    if backend == "cnf" and not puzzle.rules:
        with searching(puzzle, backend, Clock()) as search:
            result["clauses"] = search.solver.size
    print(json.dumps(result))


if __name__ == "__main__":
    main(sys.argv[1], float(sys.argv[2]), int(sys.argv[3]), sys.argv[4] == "count", sys.argv[5])
