"""What every link writer shares: how each clue looks, and what the player is told."""
