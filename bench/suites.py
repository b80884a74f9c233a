"""The puzzles of each suite, and who runs them."""

import json
import random
from math import isqrt
from pathlib import Path
from typing import NamedTuple

import gridproof
from gridproof.formats.sources import bundled_puzzles

CORPUS = Path(__file__).parents[2] / "shared" / "corpus"


DISPUTED = {"iss/0-indexed: Sums and indexing"}
"""Listed as unique, and ISS's search agrees. But it accepts a second grid when that is given."""
REFUSED = {"tophski/primes-squares 1", "tophski/roman 1"}
"""Listed as unique, but each one's text states a negative rule that its link lacks."""
LONG_SEARCHES = (
    *(f"iss/mathemagic-killers {number}" for number in (3, 9, 11, 14)),
    *("iss/little-killer-snipes 11", "iss/Pencilmark sudoku 3", "sandwich-1"),
)
FLAGSHIPS = ("chromodynamics", "hells-vampires", "prime-hex", "reflections", "sandwich")


class Case(NamedTuple):
    name: str
    text: str
    expect: str = "unknown"
    unique_on: str = "marks"


def corpus(name: str) -> list[Case]:
    path = CORPUS / f"{name}.jsonl"
    if not path.exists():
        print(f"Skipping ../shared/corpus/{path.name}, which is absent.")
        return []
    records = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return [
        Case(record["name"], record.get("input") or record["toml"], record["expect"])
        for record in records
        if record["expect"] != "unread" and record["name"] not in REFUSED
    ]


def as_written() -> list[Case]:
    """Formulas that were written from the manual alone."""
    folder = CORPUS / "as-written"
    if not folder.exists():
        print(f"Skipping ../shared/corpus/{folder.name}, which is absent.")
    return [
        Case(path.stem, path.read_text(encoding="utf-8"), "unique", "digits")
        for path in sorted(folder.glob("*.toml"))
    ]


def flagships() -> list[Case]:
    shipped = [
        Case(name, path.read_text(encoding="utf-8"), "multiple" if "open" in name else "unique")
        for name, path in bundled_puzzles().items()
        if name.startswith(FLAGSHIPS) and not name.endswith(("-small", "-defined"))
    ]
    return corpus("full-size") + shipped


def defined_flagships() -> list[Case]:
    """Each bundled flagship that is written as definitions, after its built-in twin."""
    files = {name: path.read_text(encoding="utf-8") for name, path in bundled_puzzles().items()}
    return [
        Case(name, files[name], "multiple" if "open" in name else "unique")
        for twin in files
        if f"{twin}-defined" in files
        for name in (twin, f"{twin}-defined")
    ]


def classic(size: int, share_given: float) -> Case:
    """A shuffled grid with some of its digits given. Only the cost of building it matters."""
    rng, side = random.Random(size), isqrt(size)
    digits = rng.sample(range(1, size + 1), size)
    rows = (
        " ".join(
            str(digits[(r * side + r // side + c) % size]) if rng.random() < share_given else "."
            for c in range(size)
        )
        for r in range(size)
    )
    text = f'size = {size}\ngivens = """\n' + "\n".join(rows) + '\n"""'
    return Case(f"{size}x{size}, {share_given:.0%} given", text)


def sandwiches() -> list[Case]:
    """The flagships, and sparse ones that were planted at random."""
    sparse = sorted(Path(__file__).with_name("sandwiches").glob("*.toml"))
    return [case for case in flagships() if case.name.startswith("sandwich")] + [
        Case(path.stem, path.read_text(encoding="utf-8"), "unique") for path in sparse
    ]


def layouts() -> list[Case]:
    """The blocks that fit the digits of `prime-hex`."""
    solved = gridproof.load("prime-hex")
    solution = gridproof.solve(solved).solutions[0]
    rows = "\n".join(" ".join(str(solution.digit(c)) for c in row) for row in solved.board.rows)
    text = bundled_puzzles()["prime-hex-open"].read_text(encoding="utf-8")
    return [Case("prime-hex layouts", f'givens = """\n{rows}\n"""\n{text}', "200 solutions")]


def long_searches() -> list[Case]:
    return [case for case in corpus("iss") + corpus("full-size") if case.name in LONG_SEARCHES]


SUITES = {
    "modifiers": (lambda: corpus("modifiers"), ["cnf", "before", "cp-sat", "z3-int", "z3-bv"]),
    "flagships": (flagships, ["cnf", "z3-int", "z3-bv"]),
    "defined": (defined_flagships, ["cnf"]),
    "as-written": (as_written, ["cnf", "before"]),
    "classics": (lambda: [classic(n, share) for share in (0, 0.6) for n in (9, 16, 25)], ["cnf"]),
    "links": (
        lambda: corpus("fpuzzles") + corpus("sudokumaker") + corpus("sudokupad"),
        ["cnf", "before"],
    ),
    "sandwiches": (sandwiches, ["cnf", "before"]),
    "layouts": (layouts, ["cnf", "before", "z3-int", "z3-bv"]),
    "jobs": (long_searches, ["jobs-1", "jobs-2"]),
    "iss": (lambda: corpus("iss"), ["cnf", "iss"]),
}
