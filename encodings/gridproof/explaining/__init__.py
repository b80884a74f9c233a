"""How a person could solve a puzzle: small sets of clues and houses that force something."""
