"""TOML and the outside formats, to and from Puzzle."""
