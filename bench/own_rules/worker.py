"""Decide one puzzle, whose corpus record is on standard input, and print what that cost."""

import gc
import json
import resource
import sys
import time
from dataclasses import replace

import gridproof
from bench.own_rules.in_the_file import document
from gridproof.formats.own.document import read_document


def puzzle_of(record: dict, way: str) -> gridproof.Puzzle:
    clues = record["clues"]
    if way == "rulekit":
        from bench.own_rules.through_rulekit import DOCUMENTS  # Importing it files its plugins.

        puzzle = read_document(DOCUMENTS[record["name"]](clues))
    else:
        puzzle = read_document(document(record["name"], clues, way))
    givens = {gridproof.Cell.parse(name): (d,) for name, d in clues.get("givens", {}).items()}
    return replace(puzzle, givens=givens)


def main(way: str, backend: str, limit: float) -> None:
    record = json.loads(sys.stdin.read())
    puzzle = puzzle_of(record, way)
    tiny = 'size = 4\nrules = [{ type = "formula", holds = "r1c1 == 1" }]'
    gridproof.solve(gridproof.load(tiny), backend=backend)  # Imports are start-up.
    gc.freeze()  # The collector is set as the command sets it.
    gc.set_threshold(50_000)
    started = time.process_time()
    verdict = gridproof.solve(
        puzzle,
        backend=backend,
        unique_on=record["unique_on"],
        timeout=limit,
    )
    seconds = time.process_time() - started
    rows = verdict.solutions[0].to_json()["digits"] if verdict.solutions else []
    result = {
        "status": verdict.status,
        "solution": "".join("." if d is None else str(d) for row in rows for d in row),
        "cpu_seconds": seconds,
        "megabytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024,
    }
    print(json.dumps(result))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], float(sys.argv[3]))
