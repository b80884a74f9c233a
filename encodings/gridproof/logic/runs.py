"""Runs: the longest stretches of a line along which something holds."""

from collections.abc import Iterator, Sequence

from gridproof.logic.bools import FALSE, Bool


def runs(flags: Sequence[Bool]) -> Iterator[tuple[Bool, range]]:
    """Each stretch that may be a whole run of true flags, and whether it is one, by its start.

    The plain twin is `plain_graphs.runs_of`.
    """
    padded = [FALSE, *flags, FALSE]
    for start in range(len(flags)):
        so_far = ~padded[start]
        for end in range(start + 1, len(flags) + 1):
            if (so_far := so_far & padded[end]) is FALSE:
                break
            if (is_run := so_far & ~padded[end + 1]) is not FALSE:
                yield is_run, range(start, end)
