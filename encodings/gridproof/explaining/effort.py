"""How much work has gone into a solve. Limits are set on this, so that every machine agrees."""


class Effort:
    """Its unit is about a second of one core."""

    def __init__(self) -> None:
        self.spent = 0.0

    def call(self, literals: int = 0) -> None:
        """Count one question, which passes so many literals through Python."""
        self.spent += 4e-5 + literals * 1e-7

    def search(self, propagations: int, conflicts: int) -> None:
        """Count a solver's own work."""
        self.spent += propagations * 0.6e-7 + conflicts * 2e-5

    def build(self, clauses: int) -> None:
        """Count the compiling of a formula."""
        self.spent += 1e-3 + clauses * 4e-6
