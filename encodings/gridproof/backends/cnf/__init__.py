"""Models as clauses, solved by PySAT."""
