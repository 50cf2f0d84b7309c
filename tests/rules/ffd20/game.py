"""The game with no home-made content."""

from rules.systems import game

ffd20 = game("ffd20")
LIBRARY = ffd20.library
