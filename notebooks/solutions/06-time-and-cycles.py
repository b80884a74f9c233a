# Each part replaces one exercise cell, and uses the notebook's names.
# ruff: noqa: F821

# %%
def x_sum(line):
    laps, extra = divmod(line[0], len(line))
    return laps * sum(line) + sum(line[:extra])


# %%
def no_cycles(leads):
    steps = [z3.Implies(refers(a, b), leads[a, b]) for a, b in leads]
    onward = [
        z3.Implies(z3.And(leads[a, b], refers(b, c)), leads[a, c])
        for a, b in leads
        for c in targets
    ]
    return steps + onward + [z3.Not(leads[a, a]) for a in targets]
