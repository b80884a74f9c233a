"""Keeping Python's garbage collector away from a formula, which is many objects and no garbage."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

MOST_UNCOLLECTED = 300_000
"""How many objects of finished formulas may wait for a full collection."""

_uncollected = 0


@contextmanager
def collector_paused() -> Iterator[None]:
    global _uncollected
    was_on = gc.isenabled()
    if was_on and _uncollected > MOST_UNCOLLECTED:
        gc.collect()
        _uncollected = 0
    gc.disable()
    try:
        yield
    finally:
        if was_on and not gc.get_freeze_count():
            # This makes all objects old at once. Else each would be visited twice on its way there.
            _uncollected += gc.get_count()[0]
            gc.freeze()
            gc.unfreeze()
        if was_on:
            gc.enable()
