"""Published puzzles with rules of their own, against CP-SAT: `python -m bench.own_rules`."""
