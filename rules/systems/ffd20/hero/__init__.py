"""A character: its choices, what follows from them, and the builder that changes them."""
