# Each part replaces one exercise cell, and uses the notebook's names.
# ruff: noqa: F821

# %%
def one_turn(values):
    # A valley is a hill upside down.
    ways_up = (values, [-value for value in values])
    return any_of(summit_at(top, way) for way in ways_up for top in range(1, len(values) - 1))


# %%
def lone_peak(values):
    return any_of(
        all_of(peak > other for other in values[:i] + values[i + 1 :])
        for i, peak in enumerate(values)
    )
