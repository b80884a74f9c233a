"""Puzzles, solutions, the base of every rule, and the grid that rules see."""

from gridproof.puzzle.grid import Grid
from gridproof.puzzle.puzzle import Puzzle
from gridproof.puzzle.rule import RULE_TYPES, Clue, Marker, Modifier, Rule
from gridproof.puzzle.solution import Solution

__all__ = ["RULE_TYPES", "Clue", "Grid", "Marker", "Modifier", "Puzzle", "Rule", "Solution"]
