from gridproof.rulekit import Scattered


class Squarers(Scattered, type="squarers"):
    """One cell in each row, column and region is worth the square of its digit."""

    mark = "squarer"

    def worth(self, value):
        return value.map(lambda digit: digit * digit)
