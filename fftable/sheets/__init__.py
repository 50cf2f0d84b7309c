"""A hero's own pages: the builder and the sheet. They need the hero's table too."""
