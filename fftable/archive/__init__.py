"""Bringing back what was deleted, and moving a campaign between servers."""
