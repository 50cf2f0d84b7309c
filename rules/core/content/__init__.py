"""Content entries, built-in and home-made."""
