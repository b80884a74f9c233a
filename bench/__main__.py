"""Run gridproof and its peers on the same puzzles, check that they agree, and report."""

import argparse
import json
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path

from bench.report import Results, cactus_plot, sections
from bench.runners import run
from bench.suites import DISPUTED, SUITES, Case


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("suites", nargs="*", help=f"any of {', '.join(SUITES)}; default: all")
    parser.add_argument("--iss", type=Path, help="a clone of Interactive Sudoku Solver")
    parser.add_argument("--before", type=Path, help="an older checkout, to compare with")
    parser.add_argument("--limit", type=float, default=60, help="seconds for each run")
    parser.add_argument("--only", nargs="+", metavar="SOLVER", help="run just these solvers")
    parser.add_argument("--at-once", type=int, default=1, help="how many runs go side by side")
    parser.add_argument("--out", type=Path, default=Path("bench-results"), help="for runs and plot")
    options = parser.parse_args()
    if unknown := set(options.suites) - set(SUITES):
        parser.error(f"no such suite: {', '.join(unknown)}")
    return options


def available(solver: str, options: argparse.Namespace) -> bool:
    if options.only and solver not in options.only:
        return False
    if solver == "iss" and not options.iss:
        print("Skipping ISS: pass --iss with the path of a clone.")
        return False
    if solver == "before" and not options.before:
        return False
    if solver == "cp-sat" and not find_spec("ortools"):
        print("Skipping CP-SAT: install the bench extra.")
        return False
    return True


def measure(cases: list[Case], solvers: list[str], options: argparse.Namespace) -> Results:
    jobs = [(solver, case) for case in cases for solver in solvers]
    results: Results = {solver: {} for solver in solvers}
    with ThreadPoolExecutor(options.at_once) as pool:
        runs = pool.map(lambda job: run(*job, options.limit, options.iss, options.before), jobs)
        for (solver, case), result in zip(jobs, runs):
            results[solver][case.name] = result
            print(f"{case.name}: {solver} {result.status} {result.seconds:.2f}", file=sys.stderr)
    return results


def shell_seconds() -> float:
    started = time.perf_counter()
    command = [Path(sys.executable).with_name("gridproof"), "solve", "classic"]
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - started


def main() -> int:
    options = arguments()
    start_up = statistics.median(shell_seconds() for _ in range(11))
    print(f"A classic 9x9 from the shell, start-up included: {start_up:.2f} s")
    options.out.mkdir(exist_ok=True)
    suites, disagreements = {}, 0
    for name in options.suites or SUITES:
        load, solvers = SUITES[name]
        cases, solvers = load(), [solver for solver in solvers if available(solver, options)]
        if not (cases and solvers):
            continue
        results = suites[name] = measure(cases, solvers, options)
        (options.out / f"{name}.json").write_text(json.dumps(results), encoding="utf-8")
        print(f"\n## {name}", *sections(name, results), sep="\n\n", flush=True)
        for case in cases:
            verdicts = {solver: runs[case.name].status for solver, runs in results.items()}
            if len({case.expect, *verdicts.values()} - {"unknown"}) > 1:
                disagreements += case.name not in DISPUTED
                kind = "Known dispute" if case.name in DISPUTED else "DISAGREEMENT"
                print(f"{kind} on {case.name}: expected {case.expect}, got {verdicts}")
    if suites:
        cactus_plot(suites, options.out / "cactus.png")
    print(f"\n{disagreements} disagreements. Runs and cactus plot are in {options.out}.")
    return 1 if disagreements else 0


if __name__ == "__main__":
    sys.exit(main())
