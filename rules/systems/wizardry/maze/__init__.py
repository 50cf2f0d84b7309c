"""What the game gives to the maze."""
