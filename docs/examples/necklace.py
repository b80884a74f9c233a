from gridproof.rulekit import Layer, Route, Rule, all_of, any_of, trails_of


class Necklace(Rule, type="necklace"):
    """Draw one loop on which odd and even values take turns."""

    def declared_layers(self, puzzle):
        yield Layer("necklace", puzzle.board.edges)

    def encode(self, grid):
        steps = grid.layer("necklace")
        visited = {
            c: any_of(on for step, on in steps.items() if c in step) for c in grid.board.cells
        }
        is_odd = {cell: grid.value(cell) % 2 == 1 for cell in grid.board.cells}
        take_turns = all_of(on.implies(is_odd[a].iff(~is_odd[b])) for (a, b), on in steps.items())
        return Route(visited, steps).is_loop() & take_turns

    def holds(self, grid, solution):
        steps, values = sorted(solution.layers["necklace"]), solution.values
        is_one_loop = [trail.is_closed for trail in trails_of(steps) or []] == [True]
        return is_one_loop and all((values[a] + values[b]) % 2 for a, b in steps)
