"""Random small puzzles. A rule's keys are drawn from the types of its fields."""

from dataclasses import replace
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

import gridproof
from brute import brute_force
from gridproof import Cell, PuzzleError
from gridproof.board import Direction
from gridproof.formats.fields import REQUIRED, rule_keys
from gridproof.puzzle.keys import Length, OffBoard
from gridproof.puzzle.plain import FilledGrid
from gridproof.puzzle.validation import validate_rule
from gridproof.rules.cells import Value


def random_value(kind, puzzle, rng):
    origin, arguments, board = get_origin(kind), get_args(kind), puzzle.board
    length = Length(0)
    if origin is Annotated:
        kind, note = arguments
        if isinstance(note, OffBoard):
            frame = (Cell(r, c) for r in range(board.height + 2) for c in range(board.width + 2))
            ring = [at for at in frame if board.is_outside(at)]
            return rng.choice(
                [at for at in ring if note.corners or not board.inward(at).is_diagonal]
            )
        if not isinstance(note, Length):
            return rng.randint(note.least, min(note.most or 99, note.least + 4))
        origin, arguments, length = get_origin(kind), get_args(kind), note
    if origin is tuple:
        most = length.most or length.least + (5 if arguments[0] is Cell else 2)
        size = rng.randint(length.least, most)
        if arguments[0] is Cell:
            return random_walk(board, size, rng)
        return tuple(random_value(arguments[0], puzzle, rng) for _ in range(size))
    if origin in (Union, UnionType):
        return random_value(rng.choice(arguments[:1] + arguments), puzzle, rng)
    if kind is int:
        return rng.choice([rng.choice(puzzle.digits), rng.randint(-4, 8), rng.randint(0, 24)])
    options = {
        Cell: board.cells,
        Direction: list(Direction),
        NoneType: [None],
        bool: [False, True],
        str: puzzle.marks or ["none"],
    }
    return rng.choice(arguments if origin is Literal else options[kind])


def random_walk(board, size, rng):
    """Cells that touch, and now and then one that was visited before."""
    cells = [rng.choice(board.cells)]
    while len(cells) < size:
        near = board.around(cells[-1])
        fresh = [cell for cell in near if cell not in cells]
        cells.append(rng.choice(fresh if fresh and rng.random() < 0.93 else near))
    return tuple(cells[:size])


def random_rule(rule_class, puzzle, planted, rng, **fixed):
    """A valid rule, if there is one; with luck, one that the planted solution meets."""
    grid, valid = FilledGrid(puzzle, planted), None
    if rule_class.square_only and puzzle.board.is_hex:
        return None
    for _ in range(150):
        keys = {
            name: random_value(key.kind, puzzle, rng)
            for name, key in rule_keys(rule_class).items()
            if name not in fixed and (key.default is REQUIRED or rng.random() < 0.6)
        }
        try:
            rule = rule_class(**keys, **fixed)
            validate_rule(rule, replace(puzzle, rules=(*puzzle.rules, rule)))
        except PuzzleError:
            continue
        valid = rule
        if rule.holds(grid, planted):
            break
    return valid


def planted_puzzle(text, givens, rng):
    """The puzzle with some givens taken from one of its solutions, and that solution."""
    puzzle = gridproof.load(text)
    planted = next(brute_force(puzzle, rng))
    cells = rng.sample(puzzle.board.cells, givens)
    return replace(puzzle, givens={cell: planted.digits[cell] for cell in cells}), planted


def with_rules(puzzle, *rules):
    return replace(puzzle, rules=(*puzzle.rules, *rules))


def with_few_solutions(puzzle, planted, rng, most=40):
    """The puzzle with enough of the planted values shown to keep the comparison quick."""
    for cell in rng.sample(puzzle.board.cells, len(puzzle.board.cells)):
        if gridproof.count(puzzle, unique_on="all", limit=most).exact:
            break
        puzzle = with_rules(puzzle, Value(cells=(cell,), value=planted.values[cell]))
    return puzzle
