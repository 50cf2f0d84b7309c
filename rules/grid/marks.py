"""The marks in a map's rows: what each kind of ground does, and how it looks."""

from enum import StrEnum
from typing import NamedTuple


class Ground(StrEnum):
    FLOOR = "floor"
    DIFFICULT = "difficult"
    SOLID = "solid"
    PIT = "pit"
    HARMFUL = "harmful"


class Mark(NamedTuple):
    ground: Ground
    look: str


MARKS = {
    ".": Mark(Ground.FLOOR, "floor"),
    ",": Mark(Ground.FLOOR, "path"),
    "=": Mark(Ground.FLOOR, "planks"),
    "~": Mark(Ground.DIFFICULT, "rough ground"),
    "w": Mark(Ground.DIFFICULT, "shallow water"),
    "r": Mark(Ground.DIFFICULT, "rubble"),
    "b": Mark(Ground.DIFFICULT, "bushes"),
    "#": Mark(Ground.SOLID, "wall"),
    "T": Mark(Ground.SOLID, "tree"),
    "R": Mark(Ground.SOLID, "rock"),
    "C": Mark(Ground.SOLID, "crates"),
    "I": Mark(Ground.SOLID, "pillar"),
    "O": Mark(Ground.PIT, "pit"),
    "W": Mark(Ground.PIT, "deep water"),
    "^": Mark(Ground.HARMFUL, "spikes"),
    "f": Mark(Ground.HARMFUL, "fire"),
    "p": Mark(Ground.HARMFUL, "poison"),
}
# In the rows of a map as players know it. No file may have it.
UNKNOWN = "?"
# How floor, rough ground and walls are drawn. The first is the default.
THEMES = ("stone", "grass", "cave", "sand", "snow", "swamp", "wood", "metal")
