# Each part replaces one exercise cell, and uses the notebook's names.
# ruff: noqa: F821

# %%
def my_order(xs):
    seen = [fresh() for _ in xs[:-1]]
    stays_seen = [[-s, t] for s, t in pairwise(seen)]
    is_seen = [[-x, s] for x, s in zip(xs, seen)]
    return is_seen + stays_seen + [[-s, -x] for s, x in zip(seen, xs[1:])]


# %%
def less_than():
    (a_ge, a_ladder), (b_ge, b_ladder) = ladder(a), ladder(b)
    return a_ladder + b_ladder + [[-a_ge(d), b_ge(d + 1)] for d in digits]


# %%
def five_or_ten():
    is_five = fresh()
    fives = [[-is_five, *clause] for clause in direct_sum(5)]
    return fives + [[is_five, *clause] for clause in direct_sum(10)]
