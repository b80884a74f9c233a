from gridproof.rulekit import LineClue, Stroke, all_of


class Zigzag(LineClue, type="zigzag"):
    """Values go up and down in turn, by at least `step` each time."""

    step: int = 1

    look = Stroke((), "orange")

    def accepts(self, values):
        moves = [b - a for a, b in self.steps(values)]
        turns = all_of((x > 0).iff(y < 0) for x, y in self.steps(moves))
        return turns & all_of(abs(move) >= max(self.step, 1) for move in moves)
