"""Our own format: puzzle files in TOML, and filled grids."""
