"""SudokuMaker links and JSON. Each constraint means what the solver of that site makes of it."""
