"""The f-puzzles format, which SudokuPad links may also wrap."""
