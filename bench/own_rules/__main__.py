"""Solve the puzzles of own-rules.jsonl, each beside its CP-SAT model, and print a table."""

import argparse
import json
import subprocess
import sys
from statistics import geometric_mean, median

from bench.own_rules.in_the_file import NAMES, lines_of
from bench.own_rules.through_rulekit import DOCUMENTS
from bench.report import table
from bench.suites import CORPUS


def run(command: list[object], text: str = "") -> dict:
    done = subprocess.run(
        [sys.executable, *map(str, command)], input=text, text=True, capture_output=True
    )
    if done.returncode:
        print(done.stderr.strip()[-600:], file=sys.stderr)
        return {"status": "failed", "solution": "", "cpu_seconds": 0, "building": 0, "megabytes": 0}
    return json.loads(done.stdout)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.own_rules", description=__doc__)
    parser.add_argument("names", nargs="*", help="default: all")
    parser.add_argument("--backend", default="cnf")
    parser.add_argument("--limit", type=float, default=60, help="seconds for each of our runs")
    parser.add_argument("--alone", action="store_true", help="leave CP-SAT out")
    parser.add_argument("--rulekit", action="store_true", help="the five that have plugins too")
    options = parser.parse_args()
    way, stated = ("rulekit", DOCUMENTS) if options.rulekit else ("first", NAMES)
    path = CORPUS / "own-rules.jsonl"
    if not path.exists():
        print(f"Skipping ../shared/corpus/{path.name}, which is absent.")
        return 0
    rows, ratios, wrong = [], [], 0
    for line in path.read_text(encoding="utf-8").splitlines():
        record = json.loads(line)
        name = record["name"]
        if name not in (options.names or stated):
            continue
        ours = run(["-m", "bench.own_rules.worker", way, options.backend, options.limit], line)
        is_right = (ours["status"], ours["solution"]) == (record["expect"], record["solution"])
        wrong += not is_right and ours["status"] != "unknown"
        other = {"unknown": "undecided", "failed": "FAILED"}.get(ours["status"], "WRONG")
        outcome = "solved" if is_right else other
        row = [name, outcome, *(f"{ours[key]:.2f}" for key in ("cpu_seconds", "building"))]
        row += [round(ours["megabytes"]), "" if options.rulekit else len(lines_of(name))]
        if not options.alone:
            theirs = run([CORPUS.parent / "cpsat" / record["family"] / f"{name}.py"])
            ratio = ours["cpu_seconds"] / (theirs["cpu_seconds"] or 1)
            row += [theirs["cpu_seconds"], f"{ratio:.2f}"]
            ratios += [ratio] * (is_right and theirs["status"] == "unique")
        rows.append(row)
        print(*row, file=sys.stderr)
    header = ["puzzle", "outcome", "s", "building s", "MB", "lines", "CP-SAT s", "ratio"]
    print(table(header[: len(rows[0])], rows))
    print(f"\n{sum(row[1] == 'solved' for row in rows)} of {len(rows)} are solved.")
    if not options.rulekit:
        print(f"The median rule set has {median(row[5] for row in rows)} lines.")
    if ratios:
        print(f"Where both decide, the ratio's geometric mean is {geometric_mean(ratios):.2f}.")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
