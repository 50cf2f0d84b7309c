"""Characters: how they are stored, built, shown and equipped."""
