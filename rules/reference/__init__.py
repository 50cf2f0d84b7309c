"""The pages that show each game's rules."""
