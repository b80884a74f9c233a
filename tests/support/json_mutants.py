"""Damaged copies of valid JSON inputs, for the importers' property tests."""

import copy

import gridproof
from gridproof.errors import PuzzleError
from gridproof.formats.recognise import read_puzzle

ODD_VALUES = [
    *(None, True, False, 0, -1, 3, 17, 10**9, 10**40, 0.5, 1e308, float("nan"), float("inf")),
    *("", "x", "7", "²", "\ud800", [], [[]], [0], [0, 0, 0], [None], {}, {"x": 1}, [{}]),
]


def _slots(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _slots(value[key])


def with_odd_part(data, rng):
    data = copy.deepcopy(data)
    holder, key = rng.choice(list(_slots(data)))
    if rng.random() < 0.2:
        del holder[key]
    else:
        holder[key] = rng.choice(ODD_VALUES)
    return data


def with_odd_text(text, rng):
    start = rng.randrange(len(text))
    end = rng.choice([start, start + 1, start + 9, len(text)])
    return text[:start] + rng.choice(["", "A", "%", "/", ",", "'", "\\", "[", "é"]) + text[end:]


def outcomes(texts):
    """Which of a puzzle and a `PuzzleError` came of the texts. Any other exception escapes."""
    seen = set()
    for text in texts:
        try:
            puzzle = read_puzzle(text)
        except PuzzleError:
            seen.add(PuzzleError)
        else:
            seen.add(gridproof.Puzzle)
            "".join(map(str, puzzle.unread)).encode()
    return seen
