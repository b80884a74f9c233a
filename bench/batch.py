"""Speed, scaling and memory of `batch` on classic grids: `python -m bench.batch`."""

import argparse
import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import gridproof

SEEDS = 20

# The kernel reports only the largest process of a family, so the batch reports on itself.
_RUN = """
import json, resource, sys, gridproof
results = gridproof.solve_batch(sys.argv[1], jobs=int(sys.argv[2]), output=sys.argv[3], force=True)
unique = sum(result.get("status") == "unique" for result in results)
uses = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
own = next(line for line in open("/proc/self/status") if line.startswith("VmHWM")).split()[1]
cpu = sum(use.ru_utime + use.ru_stime for use in uses)
print(json.dumps([unique, cpu, int(own) / 1024, uses[1].ru_maxrss / 1024]))
"""


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    batch_megabytes: float
    worker_megabytes: float


def minimal_grid(chance: random.Random) -> str:
    """A unique grid from which no given can be taken."""
    first_row = "".join(chance.sample("123456789", 9))
    solution = gridproof.solve(gridproof.load(first_row + "." * 72)).solutions[0]
    cells = [str(solution.digit(cell)) for cell in sorted(solution.digits)]
    for index in chance.sample(range(81), 81):
        fewer = [*cells[:index], ".", *cells[index + 1 :]]
        if gridproof.solve(gridproof.load("".join(fewer))).status == "unique":
            cells = fewer
    return "".join(cells)


def grids(count: int, seeds: int) -> Iterator[str]:
    """Minimal grids, with their digits, bands, stacks, rows and columns shuffled."""
    chance = random.Random(0)
    originals = [minimal_grid(chance) for _ in range(seeds)]

    def lines() -> list[int]:
        return [3 * b + k for b in chance.sample(range(3), 3) for k in chance.sample(range(3), 3)]

    for number in range(count):
        digits = str.maketrans("123456789", "".join(chance.sample("123456789", 9)))
        grid, rows, columns = originals[number % seeds].translate(digits), lines(), lines()
        yield "".join(grid[9 * row + column] for row in rows for column in columns)


def measure(lines: list[str], jobs: int) -> Run:
    """The batch and its workers together get only `jobs` cores. Start-up is counted."""
    cores = sorted(os.sched_getaffinity(0))[:jobs]
    with TemporaryDirectory() as folder:
        source = Path(folder, "grids.txt")
        source.write_text("\n".join(lines))
        started = time.monotonic()
        printed = subprocess.check_output(
            [sys.executable, "-c", _RUN, source, str(jobs), Path(folder, "results.jsonl")],
            preexec_fn=lambda: os.sched_setaffinity(0, cores),
        )
        seconds = time.monotonic() - started
    unique, *figures = json.loads(printed)
    if unique != len(lines):
        sys.exit(f"only {unique} of {len(lines)} unique grids were found unique")
    run = Run(seconds, *figures)
    print(f"| {len(lines):,} | {jobs} |", " | ".join(f"{x:.1f}" for x in run), "|", flush=True)
    return run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--grids", type=int, default=10_000, help="the size of the larger run")
    parser.add_argument("--seeds", type=int, default=SEEDS, help="essentially different grids")
    options = parser.parse_args()
    lines = list(grids(options.grids, options.seeds))
    print("| grids | workers | seconds | CPU seconds | batch MB | worker MB |\n" + "|---" * 6 + "|")
    few, one, two = measure(lines[: len(lines) // 10], 1), measure(lines, 1), measure(lines, 2)
    rate, speed_up = len(lines) / one.seconds, one.seconds / two.seconds
    growth = sum(one[2:]) / sum(few[2:])
    print(f"\ngrids a second on one core: {rate:.0f} (target: at least 100)")
    print(f"grids a CPU second: {len(lines) / one.cpu_seconds:.0f}")
    print(f"two workers against one: {speed_up:.2f} (target: at least 1.7)")
    print(f"memory at ten times the grids: {growth:.2f} (target: at most 1.1)")
    sys.exit(not (rate >= 100 and speed_up >= 1.7 and growth <= 1.1))


if __name__ == "__main__":
    main()
