"""CaDiCaL behind a pipe. It is run by its path and imports nothing of ours, so as to start fast."""

import pickle
import signal
import sys
from contextlib import suppress


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which ends us.
    sys.path.append(sys.argv[1])
    import pysolvers

    questions, answers = sys.stdin.buffer, sys.stdout.buffer
    solver = pysolvers.cadical195_new()
    for name, value in pickle.load(questions).items():
        pysolvers.cadical195_set(solver, name, value)
    while True:
        clauses, assumptions, conflicts = pickle.load(questions)
        for clause in clauses:
            pysolvers.cadical195_add_cl(solver, clause)
        pysolvers.cadical195_cbudget(solver, conflicts)
        status = pysolvers.cadical195_solve_lim(solver, assumptions, 0)
        if status > 0:
            pickle.dump((True, pysolvers.cadical195_model(solver)), answers)
        elif status < 0:
            pickle.dump((False, pysolvers.cadical195_core(solver, assumptions) or []), answers)
        else:
            pickle.dump((None, []), answers)
        answers.flush()


if __name__ == "__main__":
    with suppress(EOFError, BrokenPipeError):
        serve()
