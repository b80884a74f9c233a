# Each part replaces one exercise cell, and uses the notebook's names.

# %%
# No step is level, and exactly one is followed by a step the other way.
ONE_TURN = """
all(a != b for a, b in steps(cells))
and count((a < b) != (b < c) for a, b, c in windows(cells, 3)) == 1
"""

# %%
LONE_PEAK = "count(c == max(cells) for c in cells) == 1"
