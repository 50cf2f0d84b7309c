"""Adventures: steps with ways between them, and the run that plays them in any game."""
