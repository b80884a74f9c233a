"""Solve the puzzles of own-rules.jsonl in two spellings, beside their CP-SAT models."""

import argparse
import json
import subprocess
import sys
from statistics import geometric_mean, median

from bench.own_rules.in_the_file import FOLDERS, NAMES, lines_of
from bench.own_rules.through_rulekit import DOCUMENTS
from bench.report import table
from bench.suites import CORPUS

PEER = "CP-SAT"
_UNSOLVED = {"unknown": "undecided", "timeout": "undecided", "failed": "FAILED"}


def run(command: list[object], text: str = "") -> dict:
    done = subprocess.run(
        [sys.executable, *map(str, command)], input=text, text=True, capture_output=True
    )
    if done.returncode:
        print(done.stderr.strip()[-600:], file=sys.stderr)
        return {"status": "failed", "solution": "", "cpu_seconds": 0, "megabytes": 0}
    return json.loads(done.stdout)


def outcome(record: dict, result: dict, way: str) -> str:
    if result["status"] == record["expect"] and (
        way == PEER or result["solution"] == record["solution"]
    ):
        return "solved"
    return _UNSOLVED.get(result["status"], "WRONG")


def results_of(record: dict, ways: list[str], options: argparse.Namespace) -> dict[str, dict]:
    results = {}
    for way in ways:
        ours = ["-m", "bench.own_rules.worker", way, options.backend, options.limit]
        theirs = [CORPUS.parent / "cpsat" / record["family"] / f"{record['name']}.py"]
        result = run(theirs) if way == PEER else run(ours, json.dumps(record))
        results[way] = result | {"outcome": outcome(record, result, way)}
    return results


def row(name: str, results: dict[str, dict]) -> list[object]:
    shown = [
        f"{each['cpu_seconds']:.2f}" if each["outcome"] == "solved" else each["outcome"]
        for each in results.values()
    ]
    return [name, *shown, round(max(each.get("megabytes", 0) for each in results.values()))]


def print_ratios(every: dict[str, dict[str, dict]], way: str, other: str) -> None:
    ratios = {
        name: results[way]["cpu_seconds"] / results[other]["cpu_seconds"]
        for name, results in every.items()
        if results[way]["outcome"] == results[other]["outcome"] == "solved"
    }
    if ratios:
        worst = max(ratios, key=ratios.__getitem__)
        print(
            f"{way} against {other}, on the {len(ratios)} that both decide: geometric mean"
            f" {geometric_mean(ratios.values()):.2f}, and {ratios[worst]:.1f} on {worst}."
        )


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.own_rules", description=__doc__)
    parser.add_argument("names", nargs="*", help="default: all")
    parser.add_argument("--backend", default="cnf")
    parser.add_argument("--limit", type=float, default=60, help="seconds for each of our runs")
    parser.add_argument("--alone", action="store_true", help="leave CP-SAT out")
    parser.add_argument("--rulekit", action="store_true", help="the five that have plugins too")
    options = parser.parse_args()
    ours, stated = (["rulekit"], DOCUMENTS) if options.rulekit else (list(FOLDERS), NAMES)
    ways = ours if options.alone else [*ours, PEER]
    path = CORPUS / "own-rules.jsonl"
    if not path.exists():
        print(f"Skipping ../shared/corpus/{path.name}, which is absent.")
        return 0
    every = {}
    for record in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        if (name := record["name"]) in (options.names or stated):
            every[name] = results_of(record, ways, options)
            print(*row(name, every[name]), file=sys.stderr)
    header = ["puzzle", *(f"{way} s" for way in ways), "MB"]
    print(table(header, [row(name, results) for name, results in every.items()]), end="\n\n")
    outcomes = {way: [results[way]["outcome"] for results in every.values()] for way in ways}
    for way in ways:
        print(f"{way}: {outcomes[way].count('solved')} of {len(every)} are solved.")
        if way in FOLDERS:
            print(f"Its median rule set has {median(len(lines_of(n, way)) for n in every)} lines.")
    for place, way in enumerate(ours):
        for other in ours[:place] + ways[len(ours) :]:
            print_ratios(every, way, other)
    return int(any({"WRONG", "FAILED"} & set(outcomes[way]) for way in ours))


if __name__ == "__main__":
    sys.exit(main())
