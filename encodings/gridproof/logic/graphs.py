"""Whether the chosen nodes of a graph hang together."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from gridproof.logic.bools import FALSE, Bool, all_of, any_of

Key = TypeVar("Key")


def connected(
    chosen: Mapping[Key, Bool], neighbours: Callable[[Key], Iterable[Key]], most: int | None = None
) -> Bool:
    """Whether the chosen nodes form at most one piece, given that at most `most` are chosen.

    In a piece of n nodes, each is within n - 1 steps of the first, so that many are unrolled.
    """
    possible = {key: formula for key, formula in chosen.items() if formula is not FALSE}
    reached = {}
    earlier: Bool = FALSE
    for key, formula in possible.items():
        reached[key] = formula & ~earlier
        earlier = earlier | formula
    near = {key: [key, *(k for k in neighbours(key) if k in possible)] for key in possible}
    for _ in range(min(most or len(possible), len(possible)) - 1):
        reached = {
            key: formula & any_of(reached[other] for other in near[key])
            for key, formula in possible.items()
        }
    return all_of(formula.implies(reached[key]) for key, formula in possible.items())
