"""The published modifier puzzles against CP-SAT's stored times, and start-up from the shell."""

import json
import statistics
import subprocess
import sys
import time
from pathlib import Path

CORPUS = Path(__file__).parents[2] / "shared" / "corpus"


def shell_seconds() -> float:
    started = time.perf_counter()
    command = [str(Path(sys.executable).with_name("gridproof")), "solve", "classic"]
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - started


def main() -> None:
    print(f"classic from the shell: {statistics.median(shell_seconds() for _ in range(11)):.2f} s")
    ours = theirs = peak = 0.0
    for case in map(json.loads, (CORPUS / "modifiers.jsonl").read_text().splitlines()):
        command = [sys.executable, "-m", "bench.worker", "cnf", "60"]
        result = json.loads(subprocess.check_output(command, input=case["input"], text=True))
        assert result["status"] == case["expect"], case["name"]
        ours, theirs = ours + result["seconds"], theirs + case["cpsat_seconds"]
        peak = max(peak, result["megabytes"])
    print(f"modifiers: {ours:.1f} s, {ours / theirs:.2f} of CP-SAT's; at most {peak:.0f} MB")


main()
