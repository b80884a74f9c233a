"""Vampire Chromodynamics, by Andrewsarchus. See docs/flagships/vampire-chromodynamics.md."""
