"""Texts that hold many puzzles."""
