"""A hero: the builder, the sheet and play between battles."""
