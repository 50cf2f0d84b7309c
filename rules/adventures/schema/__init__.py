"""What an adventure is written in."""
