"""Sign-in, guests and the first run."""
