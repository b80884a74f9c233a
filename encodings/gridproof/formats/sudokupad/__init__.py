"""SudokuPad links, and its own JSON."""
