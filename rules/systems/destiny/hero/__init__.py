"""A character: its captures, what follows from them, and the builder that changes them."""
