"""Puzzles of our own that several tests use."""

from itertools import combinations
from pathlib import Path

UNIQUE = (Path(__file__).parents[1] / "certificates/certificate-format-1/puzzle.toml").read_text()
NONE = 'size = 4\ngivens = """\n11..\n....\n....\n....\n"""'
CLASSIC = "...3.5.6...6.18...4.8.2...52...5..97............9.2..652....6749.1.....28........"
CLASSIC_ROWS = [CLASSIC[start : start + 9] for start in range(0, 81, 9)]

# More cells that differ in pairs than there are digits: a pigeonhole formula, which is quick to
# build and which no solver refutes in our lifetime.
_PIGEONS = [f"r{row}c{column}" for row in range(1, 6) for column in range(1, 6)]
ENDLESS = 'size = 5\ndigits = "1-24"\nregions = "none"\nrules = [{}]'.format(
    ", ".join(
        f'{{ type = "whisper", cells = "{a} {b}", difference = 1 }}'
        for a, b in combinations(_PIGEONS, 2)
    )
)
