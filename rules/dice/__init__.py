"""Dice notation and rolling. Exact odds are in `rules.dice.odds`, which is slower to import."""

from rules.dice.notation import parse
from rules.dice.rolling import Face, Roll, roll, wanted_for
from rules.dice.sources import Dice, Faces, RandomDice, read_faces
from rules.dice.table import TableDice, Wanted, under

__all__ = [
    "Dice",
    "Face",
    "Faces",
    "RandomDice",
    "Roll",
    "TableDice",
    "Wanted",
    "parse",
    "read_faces",
    "roll",
    "under",
    "wanted_for",
]
