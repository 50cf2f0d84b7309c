"""Maps and their geometry: squares, walls, sight and paths. It knows no game."""
