# Each part replaces one exercise cell, and uses the notebook's names.
# ruff: noqa: F821

# %%
def anti_knight():
    moves = [(1, 2), (2, 1), (1, -2), (2, -1)]
    pairs = [((r, c), (r + down, c + right)) for r, c in cells for down, right in moves]
    return [[-holds(a, d), -holds(b, d)] for a, b in pairs if b in cells for d in digits]


# %%
def white_dot(a, b):
    return [[-holds(a, x), *(holds(b, y) for y in digits if abs(x - y) == 1)] for x in digits]


# %%
def anything_but(grid):
    # Some cell differs, rather than every cell: one clause, not sixteen.
    return [[-holds(cell, digit) for cell, digit in grid.items()]]
