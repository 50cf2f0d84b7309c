"""Playing battles many times over, by each game's policy."""
