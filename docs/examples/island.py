from gridproof.rulekit import Marker, connected, count, if_else, is_connected, total


class Island(Marker, type="island"):
    """Shade `size` cells that hang together and whose values add up to `sum`."""

    size: int
    sum: int

    mark = "island"
    example = "size = 3, sum = 5"

    def encode(self, grid):
        shaded = {cell: grid.marked(self.mark, cell) for cell in grid.board.cells}
        worth = total(if_else(flag, grid.value(cell), 0) for cell, flag in shaded.items())
        is_one_piece = connected(shaded, grid.board.neighbours, self.size)
        return (count(shaded.values()) == self.size) & is_one_piece & (worth == self.sum)

    def holds(self, grid, solution):
        cells = solution.marks[self.mark]
        adds_up = sum(solution.values[cell] for cell in cells) == self.sum
        return len(cells) == self.size and is_connected(grid.board, cells) and adds_up
