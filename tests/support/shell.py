"""Running the command in a process of its own."""

import signal
import subprocess
import sys

COMMAND = [sys.executable, "-m", "gridproof_cli"]


def run(*arguments, **options):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, text=True, **options
    )


def heed_ctrl_c():
    """A test run in the background inherits an order to ignore it."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
