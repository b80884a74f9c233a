"""The `gridproof` command: parse, call the library, print."""
