"""Small random puzzles with clues that are true of a planted solution, in several families."""

import random
from dataclasses import replace
from functools import cache

import gridproof
from gridproof import Cell
from plain_tables import Tables, piece_of

LATIN = 'size = 3\nregions = "none"'
FAMILIES = {
    "cages": ("size = 4", []),
    "bounds": ("size = 4", []),
    "formulas": ("size = 4", []),
    "doublers": (LATIN, ['type = "doublers"']),
    "pieces": (LATIN, ['type = "shading", connected = true, no_2x2 = "both"']),
    "yin-yang": (LATIN, ['type = "yin-yang"']),
    "loops": ("size = 4", ['type = "loop"']),
    "paths": (
        LATIN,
        ['type = "path", from = "r1c1", to = "r3c2", walls = ["r2c1 r3c1", "r1c2 r2c2"]'],
    ),
}


def argued_puzzle(family, seed):
    """It may have one solution or several. Now and then a wrong given leaves it none."""
    rng, (board, rules) = random.Random(f"{family} {seed}"), FAMILIES[family]
    bare = _load(board, rules)
    cells = bare.board.cells
    digits, marked = _planted(family, rng)
    values = {c: digits[c] * (1 + (family == "doublers" and c in marked)) for c in cells}
    clues = []
    if family in ("pieces", "yin-yang", "loops", "paths"):
        mark = next(iter(bare.marks))
        for at in rng.sample(cells, len(cells) // 2):
            around = [c for c in marked if max(abs(c.row - at.row), abs(c.column - at.column)) == 1]
            count = "" if len(around) == digits[at] else f", count = {len(around)}"
            clue = f'type = "marks-around", at = "{at}", mark = "{mark}"{count}'
            if family == "pieces" and len(piece := piece_of(at, marked, bare.board)) < 4:
                total = _bound(sum(map(digits.get, piece)), rng)
                clue = f'type = "piece", at = "{at}", size = {len(piece)}, sum = {total}'
            clues.append(clue)
    else:
        for _ in range(rng.randint(3, 4) if family == "doublers" else rng.randint(4, 7)):
            clues.append(_on_a_line(family, _line(bare.board, rng), digits, values, rng))
    givens = {cell: (digits[cell],) for cell in rng.sample(cells, rng.randint(0, 1))}
    if rng.random() < 0.15:
        givens[rng.choice(cells)] = (rng.choice(bare.digits),)
    return replace(_load(board, rules + clues), givens=givens)


def _load(board, rules):
    return gridproof.load(f"{board}\nrules = [{', '.join(f'{{ {rule} }}' for rule in rules)}]")


@cache
def _layouts(family):
    """The rows of the family's first rule."""
    board, rules = FAMILIES[family]
    return Tables(_load(board, rules)).of({"rule": 1}) if rules else [{}]


def _planted(family, rng):
    plain = gridproof.load(FAMILIES[family][0])
    made = gridproof.generate(plain, seed=rng.randrange(10**6)).puzzle
    solution = gridproof.solve(made).solutions[0]
    digits = {cell: solution.digit(cell) for cell in plain.board.cells}
    fitting = [
        row
        for row in _layouts(family)
        if all(digits[Cell.parse(u[1])] == v for u, v in row.items() if u[0] == "digit")
    ]
    row = rng.choice(fitting)
    return digits, {Cell.parse(u[2]) for u, on in row.items() if u[0] == "marks" and on}


def _line(board, rng):
    line = [rng.choice(board.cells)]
    for _ in range(rng.randint(1, 2)):
        line.append(rng.choice([c for c in board.neighbours(line[-1]) if c not in line]))
    return line


def _bound(total, rng):
    return rng.choice([total, f'">{total - 1}"', f'"<{total + 1}"', f'"{total}-{total + 1}"'])


def _on_a_line(family, line, digits, values, rng):
    total, names = sum(map(values.get, line)), list(map(str, line))
    if family == "formulas":
        first, *others = line
        gap = max(abs(values[first] - values[cell]) for cell in others)
        least = min(values[first] + values[cell] for cell in others)
        test = rng.choice([f"abs(value(x) - {first}) <= {gap}", f"value(x) + {first} >= {least}"])
        return f'type = "formula", holds = "all({test} for x in [{", ".join(names[1:])}])"'
    kind = "killer" if len({*map(digits.get, line)}) == len(line) and rng.random() < 0.5 else "sum"
    number = _bound(total, rng) if family == "bounds" else total
    return f'type = "{kind}", cells = "{" ".join(names)}", sum = {number}'
