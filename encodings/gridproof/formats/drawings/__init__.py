"""Drawings that state no rule: from their parts to the clues that a person sees, and to rules."""
