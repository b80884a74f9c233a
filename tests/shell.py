"""Running the command in a process of its own."""

import subprocess
import sys

COMMAND = [sys.executable, "-m", "gridproof_cli"]


def run(*arguments, **options):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, text=True, **options
    )
