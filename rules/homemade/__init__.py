"""Home-made content for any game: read, drawn as a form and kept in packs by its schema."""
