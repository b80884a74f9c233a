"""The puzzle file: what it can say, and how it refuses what it cannot."""

import random

import pytest

import gridproof
from gridproof import Cell, PuzzleError
from gridproof.formats.own.toml_writer import write_toml
from gridproof.formats.sources import bundled_puzzles


def with_rule(keys, head="size = 4"):
    return f"{head}\nrules = [\n  {{ {keys} }},\n]"


@pytest.mark.parametrize(
    ("size", "tall", "wide"),
    [(4, 2, 2), (6, 2, 3), (8, 2, 4), (12, 3, 4), (25, 5, 5), ('"6x9"', 3, 3), ('"4x6"', 2, 3)],
)
def test_boxes_are_near_square_and_wider_than_tall(size, tall, wide):
    assert gridproof.load(f"size = {size}").regions[0][-1] == Cell(tall, wide)


def test_givens_in_every_spelling():
    puzzle = gridproof.load(
        'size = 3\ndigits = "0-3"\nregions = "none"\nrules = [{ type = "schrodinger" }]\n'
        'givens = """\n2/0 . 1\n\n  0..\n. | . | 3\n"""'
    )
    assert puzzle.givens == {(1, 1): (0, 2), (1, 3): (1,), (2, 1): (0,), (3, 3): (3,)}
    assert gridproof.load('size = 4\ngivens = "0100 0000 0000 0000"').givens == {(1, 2): (1,)}


def test_letter_case_and_separators_do_not_matter():
    clean = gridproof.load(with_rule('type = "kropki", cells = "r1c1 r1c2", dot = "black"'))
    for keys in (
        'Type = "Kropki", CELLS = "R1C1, R1C2", dot = "Black"',
        'type = "kropki", cells = ["r1c1", "R1c2"], dot = "black"',
    ):
        assert gridproof.load(with_rule(keys).replace("\n", "\r\n")) == clean


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (with_rule('type = "kiler"'), "line 3, rule 1: unknown type 'kiler'.* 'killer'"),
        (
            with_rule('type = "killer", cels = "r1c1"'),
            "rule 1: killer: unknown key 'cels'.* 'cells'",
        ),
        (with_rule('type = "killer"'), "'cells' is missing"),
        (with_rule('type = "killer", cells = "r1c5"'), "cells: r1c5 is off the 4x4 board"),
        (with_rule('type = "killer", cells = "r1c1 a2"'), "'a2' is not a cell"),
        (with_rule('type = "killer", cells = ""'), "at least 1"),
        (with_rule('type = "sum", cells = "r1c1", sum = "many"'), "sum: expected a whole number"),
        (with_rule('type = "sum", cells = "r1c1", sum = true'), "sum: expected a whole number"),
        (with_rule('type = "kropki", cells = "r1c1"'), "expected 2 items"),
        (with_rule('type = "x-sum", at = "r0c0", sum = 1'), "not a corner"),
        (with_rule('type = "x-sum", at = "r1c1", sum = 1'), "just outside"),
        (
            with_rule('type = "little-killer", at = "r0c1", direction = "up-left", sum = 1'),
            "never enters",
        ),
        (with_rule('type = "marked", mark = "doubler", cells = "r1c1"'), "no rule places"),
        (with_rule('type = "schrodinger"'), 'digits = "0-4"'),
        (with_rule('type = "doublers"', 'size = "4x6"'), "square board"),
        (with_rule('type = "doublers" }, { type = "doublers"'), "both place the mark"),
        (with_rule('type = "palindrome", cells = "r1c1 r2c2", loop = true'), "cannot be a loop"),
        ("size = 4\nregion = 1", "unknown key 'region'.* 'regions'"),
        ("sise = 4", "unknown key 'sise'.* 'size'"),
        ("size = 100000", "size: a board has 1 to 25"),
        ("size = 7", "has no boxes"),
        ('regions = "boxs"', "'boxes'"),
        ('size = 4\nregions = "AAAA aaaa BBBB CCCC"', "one region or two"),
        ('digits = "9-1"', "rising range"),
        ('digits = "1-100000"', "limit"),
        ("format = 2\nsize = 4", "reads format 1, not 2"),
        ('size = 4\ngivens = """\n....\n...\n....\n....\n"""', "givens: row 2 has 3 cells"),
        ('size = 4\ngivens = "1/2' + " ." * 15 + '"', "r1c1 has two digits"),
        ("size = 4\nrules = [", "not valid TOML"),
        ("rules = " + "[" * 100_000, "line 1: nested deeper"),
        ("size = 4\nx = " + "{a=" * 100_000, "line 2: nested deeper"),
        ("size = 4\n" + "a." * 100_000 + "b = 1", "line 2: nested deeper"),
        ('{"a":' * 100_000, "nested deeper"),
        ("size = " + "9" * 100_000, "TOML"),
        ("size = 4" + " " * 2_000_000, "longer than the limit"),
        ("missing.toml", "there is no file"),
        ("double-entri", "'double-entry'"),
    ],
    ids=lambda text: text[:40],
)
def test_bad_input_is_refused_with_its_place_and_cause(text, message):
    with pytest.raises(PuzzleError, match=message):
        gridproof.load(text)


@pytest.mark.parametrize("name", bundled_puzzles())
def test_writing_then_reading_gives_the_same_puzzle(name):
    puzzle = gridproof.load(name)
    assert gridproof.load(write_toml(puzzle)) == puzzle


@pytest.mark.parametrize("name", bundled_puzzles())
def test_a_mangled_file_loads_or_is_refused_cleanly(name):
    rng, text = random.Random(name), bundled_puzzles()[name].read_text(encoding="utf-8")
    refused = 0
    for _ in range(60):
        at = rng.randrange(len(text))
        patch = rng.choice(["", "0", "99", "-", '"', "[", "\n", "é", "\0", "/", "r", "."])
        try:
            gridproof.load(text[:at] + patch + text[at + rng.randrange(3) :])
        except PuzzleError:
            refused += 1
    assert refused > 0
