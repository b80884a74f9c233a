"""Many puzzles at once, each in a process that may die or be stopped without harm to the rest."""
