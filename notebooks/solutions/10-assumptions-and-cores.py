# Each part replaces one exercise cell, and uses the notebook's names.
# ruff: noqa: F821

# %%
# Two reasons may each stand in for the other, so ask again after every one that goes.
kept = shrink(list(reasons), doubt)

# %%
# Ask with only the named reasons switched on.
struck = [literal for literal in row.values() if not allows(named, literal)]
