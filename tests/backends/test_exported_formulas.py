"""Other solvers read our formulas, and agree with us."""

import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

import gridproof
from samples import NONE, UNIQUE
from shell import run

ENCODE_EACH = """
import hashlib, sys, gridproof
for source in sys.argv[1:]:
    print(hashlib.sha256(gridproof.encode(gridproof.load(source)).encode()).hexdigest())
"""


def solve_with(program, text, tmp_path):
    if not shutil.which(program):
        pytest.skip(f"the {program} command is not installed")
    (tmp_path / "formula").write_text(text)
    flags = ["-smt2"] * (program == "z3")
    return subprocess.run([program, *flags, tmp_path / "formula"], capture_output=True, text=True)


def our_digits(puzzle):
    solution = gridproof.solve(puzzle).solutions[0]
    return {str(cell): solution.digit(cell) for cell in puzzle.board.cells}


def test_cadical_finds_our_solution_through_the_map(tmp_path):
    puzzle = gridproof.load(UNIQUE)
    text = gridproof.encode(puzzle)
    answer = solve_with("cadical", text, tmp_path).stdout
    true = " ".join(re.findall(r"^v (.*)", answer, re.MULTILINE)).split()
    mapped = re.findall(r"c map (\w+)=(\d+) (\S+)", text)
    assert {cell: int(d) for cell, d, literal in mapped if literal in true} == our_digits(puzzle)
    assert solve_with("cadical", gridproof.encode(gridproof.load(NONE)), tmp_path).returncode == 20


@pytest.mark.parametrize("to", ["smtlib", "smtlib-bv"])
def test_z3_finds_our_solution_through_the_map(to, tmp_path):
    puzzle = gridproof.load(UNIQUE)
    text = gridproof.encode(puzzle, to)
    names = dict(re.findall(r"; map (\w+) (\S+)", text))
    asked = "".join(f"(eval {name})" for name in names.values())
    verdict, *values = solve_with("z3", text + asked, tmp_path).stdout.split()
    assert verdict == "sat"
    assert dict(zip(names, (int(v.replace("#", "0"), 0) for v in values))) == our_digits(puzzle)
    assert (
        solve_with("z3", gridproof.encode(gridproof.load(NONE), to), tmp_path).stdout == "unsat\n"
    )


def test_the_stats_are_those_of_the_labelled_parts():
    stats = json.loads(run("encode", "-", "--stats", "--json", input=UNIQUE).stdout)
    body = gridproof.encode(gridproof.load(UNIQUE)).split("\np cnf ")[1]
    header, *parts = (part.splitlines() for part in body.split("\nc "))
    assert header == [f"{stats['variables']} {stats['clauses']}"]
    assert [(p[0], len(p) - 1) for p in parts] == [
        (p["label"], p["clauses"]) for p in stats["parts"]
    ]
    assert sum(part["variables"] for part in stats["parts"]) == stats["variables"]
    assert "rule 1 (killer)" in [part[0] for part in parts]


@pytest.mark.parametrize("to", ["dimacs", "smtlib"])
def test_a_title_stays_in_its_comment(to):
    puzzle = gridproof.load(UNIQUE)
    hostile = replace(puzzle, title="x\n-1 0\r(assert false)\x1b" + "é" * 5000)
    first, *rest = gridproof.encode(hostile, to).splitlines()
    assert rest == gridproof.encode(puzzle, to).splitlines()[1:]
    assert first.isprintable() and len(first) < 256


def test_every_process_encodes_alike():
    small = ["chromodynamics", "hells-vampires", "prime-hex", "reflections", "sandwich"]
    sources = [UNIQUE, 'size = 4\nregions = "find"', *(f"{name}-small" for name in small)]
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", ENCODE_EACH, *sources], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    )
    assert first == second
