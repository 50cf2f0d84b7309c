"""A battle: its state, what can be done in it, and who may see what."""
