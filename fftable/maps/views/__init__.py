"""The list of maps, and the editor."""
