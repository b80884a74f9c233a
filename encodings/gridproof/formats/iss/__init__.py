"""Interactive Sudoku Solver: `texts` recognises its formats, and `reader` reads them."""
