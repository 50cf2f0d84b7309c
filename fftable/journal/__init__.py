"""A campaign's journal."""
