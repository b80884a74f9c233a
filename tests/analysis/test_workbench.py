"""On small boards, each of the setter's questions gets the answer that brute force gives."""

import json
import random
import re
from dataclasses import replace

import pytest

import gridproof
from compare import all_solutions
from gridproof import PuzzleError, Solution
from gridproof.backends import BACKENDS
from gridproof.formats.sources import bundled_puzzles
from gridproof.puzzle import RULE_TYPES
from gridproof.puzzle.clue_ids import ClueId, all_clues, keeping
from gridproof.puzzle.plain import FilledGrid, broken_clues, faults, with_values
from gridproof.testing.brute_force import lawful
from random_puzzles import planted_puzzle, random_rule, with_rules
from samples import ENDLESS

LATIN = 'size = 3\nregions = "none"\n'
BOARDS = [
    "size = 4",
    LATIN + 'rules = [{ type = "doublers" }]',
    LATIN + 'digits = "0-3"\nrules = [{ type = "schrodinger" }]',
    LATIN + 'rules = [{ type = "hells-vampires" }]',
    LATIN + 'rules = [{ type = "halvers" }]',
    'size = 3\nregions = "find"',
]
KINDS = ["killer", "thermo", "x-sum", "whisper", "kropki", "sum", "little-killer", "skyscraper"]
SEEDS = pytest.mark.parametrize("seed", range(12))


def clued(seed, givens, rules):
    rng = random.Random(seed)
    puzzle, planted = planted_puzzle(BOARDS[seed % len(BOARDS)], givens, rng)
    drawn = (
        random_rule(RULE_TYPES[name], puzzle, planted, rng) for name in rng.sample(KINDS, rules)
    )
    grid = FilledGrid(puzzle, planted)
    return with_rules(puzzle, *(r for r in drawn if r and r.holds(grid, planted))), planted, rng


def answers(puzzle):
    """The solutions, told apart by digits, marks and regions."""
    everything = all_solutions(replace(puzzle, givens={}))
    return [
        *{
            str({**s.to_json(), "prey": 0, "values": 0}): s for s in lawful(puzzle, everything)
        }.values()
    ]


def status(puzzle):
    return ["none", "unique", "multiple"][min(len(answers(puzzle)), 2)]


def backend(seed):
    return BACKENDS[seed // len(BOARDS) and 1 + seed % 2]


@SEEDS
def test_candidates(seed):
    puzzle, _, _ = clued(seed, 1, 2)
    found, result = answers(puzzle), gridproof.candidates(puzzle, backend=backend(seed))
    assert result.exact
    assert result.digits == {
        c: sorted({d for s in found for d in s.digits[c]}) for c in puzzle.board.cells
    }
    assert result.marks == {m: sorted({c for s in found for c in s.marks[m]}) for m in puzzle.marks}


@SEEDS
def test_why(seed):
    puzzle, _, rng = clued(seed, 2, 4)
    assert gridproof.why(puzzle).status == "solvable"
    while answers(puzzle):
        wrong = {rng.choice(puzzle.board.cells): (rng.choice(puzzle.digits),)}
        puzzle = replace(puzzle, givens={**puzzle.givens, **wrong})
    result = gridproof.why(puzzle, backend=backend(seed))
    markers = [ClueId(rule=1)] * len(puzzle.marks)
    conflict = [clue for clue in result.conflict if clue not in markers]
    assert result.exact
    assert not answers(keeping(puzzle, conflict + markers))
    for clue in conflict:
        assert answers(keeping(puzzle, [c for c in conflict if c != clue] + markers))


@SEEDS
def test_generate_and_redundant(seed):
    rules, _, rng = clued(seed, 0, 3)
    made = gridproof.generate(rules, seed=seed, backend=backend(seed)).puzzle
    assert made == gridproof.generate(rules, seed=seed, backend=backend(seed)).puzzle
    assert gridproof.load(gridproof.write_toml(made)) == made
    (solution,) = answers(made)
    assert not any(clue.given for clue in gridproof.redundant(made).redundant)
    extra = {cell: solution.digits[cell] for cell in rng.sample(made.board.cells, 2)}
    padded = replace(made, givens={**made.givens, **extra})
    clues = [clue for clue in all_clues(padded) if clue != ClueId(rule=1) or not made.marks]
    spare = [
        clue
        for clue in clues
        if status(keeping(padded, [c for c in all_clues(padded) if c != clue])) == "unique"
    ]
    assert [
        c for c in gridproof.redundant(padded, backend=backend(seed)).redundant if c in clues
    ] == spare


def test_a_dot_is_not_redundant_where_all_dots_are_given():
    dots = ["r1c1 r1c2", "r2c1 r2c2", "r1c1 r2c1", "r1c2 r2c2"]
    rules = "".join(f', {{ type = "kropki", cells = "{cells}" }}' for cells in dots)
    puzzle = gridproof.load(
        'size = 2\nregions = "none"\ngivens = "1..."\n'
        f'rules = [{{ type = "negative-kropki" }}{rules}]'
    )
    assert gridproof.redundant(puzzle).redundant == [ClueId(rule=1)]


@pytest.mark.parametrize(
    ("board", "clue", "numbers"),
    [
        ("size = 4", '"killer", cells = "r1c1 r2c3 r3c2", sum = "?"', range(15)),
        (BOARDS[1], '"x-sum", at = "r0c1", sum = "?"', range(15)),
        (BOARDS[3], '"x-sum", at = "r0c1", sum = "?"', range(60)),
        (BOARDS[4], '"sum", cells = "r1c1 r2c2", sum = "?"', [n / 2 for n in range(14)]),
        (
            LATIN + 'rules = [{ type = "negators" }]',
            '"value", cells = "r1c1", value = "?"',
            range(-4, 5),
        ),
        ("size = 4", '"skyscraper", at = "r0c1", count = "?"', range(6)),
        ("size = 4", '"whisper", cells = "r1c1 r2c3 r1c4", difference = "?"', range(6)),
        (
            "size = 4",
            '"satanic-sandwich", at = "r0c1", marker = 2, quota = 1, sum = "?"',
            [*range(40), '"endless"'],
        ),
        (
            LATIN + 'rules = [{ type = "reflectors" }]',
            '"consecutive-pairs", at = "r0c0", count = "?"',
            range(9),
        ),
    ],
)
def test_suggest(board, clue, numbers):
    givens = 'givens = "12.. .4.. .... ...."' if board == "size = 4" else 'givens = ".2. ... ..."'
    text = board if "rules" in board else board + "\nrules = []"
    text = f"{givens}\n{text[:-1]}{', ' * ('rules' in board)}{{ type = {clue} }}]"
    verdicts = ((n, status(gridproof.load(text.replace('"?"', str(n))))) for n in numbers)
    expected = [(n.strip('"') if isinstance(n, str) else n, s) for n, s in verdicts if s != "none"]
    result = gridproof.suggest(gridproof.load(text))
    assert (result.options, result.exact) == (expected, True)
    assert expected
    with pytest.raises(PuzzleError, match="for suggest and generate"):
        gridproof.solve(gridproof.load(text))


def test_an_open_sum_may_become_a_v_where_all_are_given():
    text = 'size = "1x2"\ndigits = "1-4"\nregions = "none"\nrules = [{ type = "negative-xv"%s },'
    text += ' { type = "sum", cells = "r1c1 r1c2", sum = "?" }]'
    options = gridproof.suggest(gridproof.load(text % "")).options
    assert [option.value for option in options] == [3, 4, 5, 6, 7]
    with pytest.raises(PuzzleError, match="negative-xv and sum have no joint meaning"):
        gridproof.load(text % ", differences = [1]")


@pytest.mark.parametrize("name", [name for name in bundled_puzzles() if name.endswith("-small")])
def test_generate_for_each_flagship_set(name):
    text = gridproof.write_toml(replace(gridproof.load(name), givens={}))
    text = re.sub(r'(type = "(?!killer).*(?:sum|count)) = \d+', r'\1 = "?"', text)
    made = gridproof.generate(gridproof.load(text), seed=3)
    assert made.exact
    assert gridproof.solve(made.puzzle).status == "unique"
    assert not any(clue.given for clue in gridproof.redundant(made.puzzle).redundant)


@SEEDS
def test_check(seed):
    puzzle, planted, rng = clued(seed, 1, 4)
    assert gridproof.check(puzzle, Solution(planted.digits), backend=backend(seed)).passes
    bare = replace(puzzle, givens={}, rules=puzzle.rules[: len(puzzle.marks)])
    for other in rng.sample(all_solutions(bare), 3):
        stated = gridproof.load_filled(json.dumps(other.to_json()), puzzle)
        assert gridproof.check(puzzle, stated).broken == list(broken_clues(puzzle, other))
        fits = any(solution.digits == other.digits for solution in answers(puzzle))
        assert gridproof.check(puzzle, Solution(other.digits)).passes == fits


def test_check_names_a_repeat_and_shows_the_working():
    puzzle = gridproof.load(
        'size = 4\nrules = [{ type = "sum", cells = "r1c1 r1c2", sum = 4 },'
        ' { type = "satanic-sandwich", at = "r1c0", sum = 0 }]'
    )
    result = gridproof.check(
        puzzle, gridproof.load_filled("My try\n2234\n3412\n2143\n4321", puzzle)
    )
    assert "a digit repeats: 2 in r1c1 and r1c2" in result.faults
    assert result.broken == [ClueId(rule=2)]
    with pytest.raises(PuzzleError, match="r1c2 is empty"):
        gridproof.load_filled("1.34 3412 2143 4321", puzzle)
    result = gridproof.check(puzzle, gridproof.load_filled("1234 3412 2143 4321", puzzle))
    assert result.working[0].lines == ["1 + 2 = 3"]


@pytest.mark.parametrize(
    ("rules", "variation"),
    [
        (
            '{ type = "reflectors", max_reflections = 0 },'
            ' { type = "consecutive-pairs", at = "r0c1", count = 1 }',
            "reflectors.then=forbid,stop,pass",
        ),
        ('{ type = "whisper", cells = "r1c1 r1c2" }', "whisper.difference=0,1"),
        ('{ type = "whisper", cells = "r1c1 r2c2" }', "whisper.difference=0,1"),
        ('{ type = "doublers" }, { type = "thermo", cells = "r1c1 r2c2" }', "doublers.factor=2,3"),
        ('{ type = "hells-vampires" }', "hells-vampires.per_region=true,false"),
    ],
)
def test_compare(rules, variation):
    readings = gridproof.vary(gridproof.load(f"{LATIN}rules = [{rules}]"), variation)
    result = gridproof.compare(readings)
    assert [v.status for v in result.verdicts] == [status(puzzle) for _, puzzle in readings]
    sets = {frozenset(str([s.digits, s.marks]) for s in answers(puzzle)) for _, puzzle in readings}
    assert (result.exact, result.witness is None) == (True, len(sets) == 1)
    if result.witness:
        for index, is_faulty in (result.witness.solves, False), (result.witness.fails, True):
            puzzle = readings[index][1]
            assert any(faults(puzzle, with_values(puzzle, result.witness.solution))) == is_faulty


@pytest.mark.parametrize(("house", "differ"), [("r3c3 r4c4", False), ("r2c3 r4c2", True)])
def test_compare_sees_a_difference_in_houses(house, differ):
    text = 'size = 4\nregions = "none"\ngivens = "12.. 34.. .... ...."'
    puzzles = [gridproof.load(each) for each in (text, f'{text}\nhouses = ["{house}"]')]
    assert (len(answers(puzzles[0])) > len(answers(puzzles[1]))) == differ
    result = gridproof.compare([({}, puzzle) for puzzle in puzzles])
    assert (result.exact, result.witness is not None) == (True, differ)


def test_out_of_time_nothing_is_claimed():
    puzzle = gridproof.load(ENDLESS)
    opened = gridproof.load(ENDLESS[:-1] + ', { type = "value", cells = "r1c1", value = "?" }]')
    assert gridproof.why(puzzle, timeout=0.3).to_json() == {
        "conflict": [],
        "exact": False,
        "status": "unknown",
    }
    for question, asked in (
        (gridproof.candidates, puzzle),
        (gridproof.redundant, puzzle),
        (gridproof.suggest, opened),
        (gridproof.generate, puzzle),
    ):
        assert not question(asked, timeout=0.3).exact
    assert not gridproof.compare(
        gridproof.vary(puzzle, "whisper.loop=true,false"), timeout=0.3
    ).exact
