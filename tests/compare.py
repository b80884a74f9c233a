"""Comparing what the back ends find with brute force."""

from brute import brute_force
from gridproof.analysis.search import solutions
from gridproof.backends import BACKENDS
from gridproof.clock import Clock
from gridproof.formats.toml_writer import write_toml


def spelt(found):
    return sorted(str(solution.to_json()) for solution in found)


def assert_matches_brute_force(puzzle, backends=BACKENDS):
    """Returns how many solutions there are."""
    expected = spelt(brute_force(puzzle))
    for backend in backends:
        found = spelt(solutions(puzzle, backend, "all", Clock()))
        assert found == expected, (
            f"{backend} finds {len(found)} and brute force {len(expected)}:\n{write_toml(puzzle)}"
        )
    return len(expected)
