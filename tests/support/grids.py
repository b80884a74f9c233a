"""Grids of our own, and ways of writing them down."""

from math import isqrt

from samples import CLASSIC

LAYOUT = "111122333111222333112222333444555666444555666444555666777888999777888999777888999"
LETTERS = LAYOUT.translate(str.maketrans("123456789", "ABCDEFGHI"))
ZEROS = CLASSIC.replace(".", "0")


def filled(tall, wide):
    """The rows of a solution with boxes of this shape."""
    size = tall * wide
    return [[(wide * r + r // tall + c) % size + 1 for c in range(size)] for r in range(size)]


FULL = "".join(str(digit) for row in filled(3, 3) for digit in row)
OPEN = "".join("." if index % 4 == 0 else digit for index, digit in enumerate(FULL))


def in_rows(cells, gap=""):
    size = isqrt(len(cells))
    return "\n".join(gap.join(cells[start : start + size]) for start in range(0, size**2, size))


def ruled(rows, tall, wide, bar=" | ", ruling="---+---"):
    lines = []
    for number, row in enumerate(rows):
        if number and number % tall == 0 and ruling is not None:
            lines.append(ruling)
        boxes = (row[start : start + wide] for start in range(0, len(row), wide))
        lines.append(bar.join(" ".join(map(str, box)) for box in boxes))
    return "\n".join(lines)
