"""How much work has gone into a solve. Limits are set on this, so that every machine agrees."""


class Effort:
    """Its unit is roughly a second of a present-day core."""

    def __init__(self) -> None:
        self.spent = 0.0

    def call(self, clauses: int = 0, conflicts: int = 0) -> None:
        """Count one question, to a solver of so many clauses if it takes one."""
        self.spent += 4e-5 + clauses * (1 + conflicts) * 0.8e-8
