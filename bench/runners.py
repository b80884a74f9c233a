"""Each solver as a process of its own, given one puzzle."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from bench.suites import Case

HERE = Path(__file__).parent
START_UP_SECONDS = 2


class Run(NamedTuple):
    """A run that timed out or failed has the status "unknown", and is charged the whole limit."""

    status: str
    seconds: float
    building: float = 0.0
    megabytes: float = 0.0
    clauses: int = 0


def run(solver: str, case: Case, limit: float, iss: Path | None, before: Path | None) -> Run:
    """The solver "before" is an older checkout. "jobs-N" is timed by the wall, on N cores."""
    backend = solver if solver.startswith("z3") else "cnf"
    jobs = solver.removeprefix("jobs-") if solver.startswith("jobs-") else "0"
    question = "count" if case.expect.endswith("solutions") else "solve"
    ours = [backend, str(limit), jobs, question, case.unique_on]
    command = {
        "iss": ["node", HERE / "iss.mjs", iss],
        "cp-sat": [sys.executable, HERE / "cpsat.py", str(limit)],
    }.get(solver, [sys.executable, HERE / "worker.py", *ours])
    paths = {"PYTHONPATH": str(before / "encodings")} if before and solver == "before" else {}
    try:
        done = subprocess.run(
            command,
            input=case.text,
            text=True,
            capture_output=True,
            timeout=limit + START_UP_SECONDS,
            env=os.environ | paths,
        )
    except subprocess.TimeoutExpired:
        return Run("unknown", limit)
    if done.returncode:
        print(f"{solver} failed: {done.stderr.strip()[-300:]}", file=sys.stderr)
        return Run("unknown", limit)
    result = Run(**json.loads(done.stdout))
    decided = result.status != "unknown" and result.seconds <= limit
    return result if decided else result._replace(status="unknown", seconds=limit)
