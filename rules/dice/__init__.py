"""Dice notation and rolling. Exact odds are in `rules.dice.odds`, which is slower to import."""

from rules.dice.notation import parse
from rules.dice.rolling import Face, Roll, roll
from rules.dice.sources import Dice, Faces, RandomDice, TableDice, read_faces

__all__ = [
    "Dice",
    "Face",
    "Faces",
    "RandomDice",
    "Roll",
    "TableDice",
    "parse",
    "read_faces",
    "roll",
]
