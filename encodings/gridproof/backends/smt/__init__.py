"""Models as SMT-LIB over integers or bit-vectors, solved by Z3."""
