"""Uploaded pictures: reading, storing and carrying them. `gallery` says who sees which."""
