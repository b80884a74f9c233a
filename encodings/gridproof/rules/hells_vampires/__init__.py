"""Hell's Vampires, by Andrewsarchus. See docs/flagships/hells-vampires.md."""
