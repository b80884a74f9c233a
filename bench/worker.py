"""Decide one puzzle from standard input, and print the verdict and what it cost."""

import json
import resource
import sys
import time

import gridproof
from gridproof.analysis.search import searching
from gridproof.clock import Clock


def warm_up(backend: str) -> None:
    """Imports are start-up, which is left out."""
    tiny = 'size = 4\nrules = [{ type = "formula", holds = "r1c1 == 1" }]'
    gridproof.solve(gridproof.load(tiny), backend=backend)


def main(backend: str, limit: float) -> None:
    puzzle = gridproof.load(sys.stdin.read())
    warm_up(backend)
    stages: dict[str, float] = {}
    started = time.process_time()
    verdict = gridproof.solve(
        puzzle,
        backend=backend,
        timeout=limit,
        progress=lambda stage: stages.setdefault(stage, time.process_time() - started),
    )
    seconds = time.process_time() - started
    result = {
        "status": verdict.status,
        "seconds": seconds,
        "building": stages.get("looking for a solution", seconds),
        "megabytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024,
    }
    if backend == "cnf" and not puzzle.rules:
        with searching(puzzle, backend, Clock()) as search:
            result["clauses"] = search.solver.clauses
    print(json.dumps(result))


if __name__ == "__main__":
    main(sys.argv[1], float(sys.argv[2]))
