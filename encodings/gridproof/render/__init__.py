"""Pictures of puzzles and solutions. Knows shapes, and names no rule."""
