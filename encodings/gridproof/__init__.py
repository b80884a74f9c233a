"""Prove variant-sudoku puzzles unique.

What is named here is the public interface. Other modules may change between releases.
"""

from gridproof.analysis.verdict import Count, Verdict, count, solve
from gridproof.board import Cell
from gridproof.errors import InternalError, PuzzleError
from gridproof.formats.sources import load
from gridproof.puzzle import Puzzle, Solution

__all__ = [
    "Cell",
    "Count",
    "InternalError",
    "Puzzle",
    "PuzzleError",
    "Solution",
    "Verdict",
    "count",
    "load",
    "solve",
]
