"""Limits on input, set well above what any puzzle needs. `docs/limits.md` lists them."""

MAX_TEXT = 2_000_000
"""Characters in one puzzle."""
MAX_NESTING = 40
MAX_RULES = 20_000
MAX_CONSTRAINTS = 1_000
"""Entries in a SudokuMaker puzzle's list, each of which may hold many clues."""
MAX_SPELT_OUT = 200_000
"""Pairs and cells that SudokuMaker clues and drawn lines, or SudokuPad lines, are spelt out as."""
MAX_CELLS_IN_RULE = 2_025
MAX_GRIDS = 100
MAX_NUMBER = 10**12
MAX_DIGIT = 99
MAX_EXTRA_CELLS = 2_000
MAX_INFLATED = 2_000_000
"""Characters that the packed part of a link may unpack to."""
MAX_COLOURS_IN_CELL = 50
MAX_EXPANDED = 3_000_000
"""Cells and table entries in an ISS puzzle, with every line and copy written out."""
