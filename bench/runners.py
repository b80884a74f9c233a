"""Each solver as a process of its own, given one puzzle."""

import json
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
START_UP_SECONDS = 2


class Run(NamedTuple):
    """A run that timed out or failed has the status "unknown", and is charged the whole limit."""

    status: str
    seconds: float
    building: float = 0.0
    megabytes: float = 0.0
    clauses: int = 0


def run(solver: str, text: str, limit: float, iss: Path | None) -> Run:
    command = {
        "iss": ["node", HERE / "iss.mjs", iss],
        "cp-sat": [sys.executable, HERE / "cpsat.py", str(limit)],
    }.get(solver, [sys.executable, HERE / "worker.py", solver, str(limit)])
    try:
        done = subprocess.run(
            command, input=text, text=True, capture_output=True, timeout=limit + START_UP_SECONDS
        )
    except subprocess.TimeoutExpired:
        return Run("unknown", limit)
    if done.returncode:
        print(f"{solver} failed: {done.stderr.strip()[-300:]}", file=sys.stderr)
        return Run("unknown", limit)
    result = Run(**json.loads(done.stdout))
    decided = result.status != "unknown" and result.seconds <= limit
    return result if decided else result._replace(status="unknown", seconds=limit)
