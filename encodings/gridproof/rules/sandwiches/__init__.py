"""Satanic sandwiches, by Andrewsarchus. See docs/flagships/satanic-sandwiches.md."""
