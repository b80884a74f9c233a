"""Certify and verify the bundled puzzles, and print a Markdown table of sizes and times."""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path

import gridproof
from gridproof.formats.sources import bundled_puzzles

COLUMNS = ("puzzle", "verdict", "formula", "proof", "certify", "verify", "drat-trim")


def drat_trim(folder: Path, timeout: float) -> str:
    if not shutil.which("drat-trim") or not (folder / "proof.drat").exists():
        return "-"
    command = ["drat-trim", folder / "formula.cnf", folder / "proof.drat"]
    started = time.perf_counter()
    try:
        result = subprocess.run(command, capture_output=True, text=True, timeout=timeout)
    except subprocess.TimeoutExpired:
        return "undecided"
    return since(started) if "s VERIFIED" in result.stdout else "fails"


def since(started: float) -> str:
    return f"{time.perf_counter() - started:.2f} s"


def measure(name: str, folder: Path, timeout: float) -> list[str]:
    started = time.perf_counter()
    made = gridproof.certify(gridproof.load(name), folder, timeout=timeout)
    certifying = since(started)
    if not made.files:
        return [name, made.status, "-", "-", certifying, "undecided", "-"]
    started = time.perf_counter()
    result = gridproof.verify(folder, timeout=timeout)
    verifying = since(started) if result.verified else result.outcome
    sizes = [made.files.get(file) for file in ("formula.cnf", "proof.drat")]
    shown = [f"{size / 1000:,.1f} kB" if size else "-" for size in sizes]
    return [name, made.status, *shown, certifying, verifying, drat_trim(folder, timeout)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("puzzles", nargs="*", default=list(bundled_puzzles()))
    parser.add_argument("--timeout", type=float, default=1800, help="seconds for each step")
    options = parser.parse_args()
    print(f"Proofs checked by dratify in {'Rust' if find_spec('cdclkit_native') else 'Python'}.\n")
    print(f"| {' | '.join(COLUMNS)} |\n|---|---|{'--:|' * (len(COLUMNS) - 2)}")
    all_hold = True
    for name in options.puzzles:
        with tempfile.TemporaryDirectory() as folder:
            row = measure(name, Path(folder), options.timeout)
        print(f"| {' | '.join(row)} |", flush=True)
        all_hold &= not {"fails", "undecided"} & set(row)
    return 0 if all_hold else 1


if __name__ == "__main__":
    sys.exit(main())
