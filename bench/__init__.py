"""Benchmarks. Run them from the checkout with `python -m bench`."""
