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

    @property
    def words(self) -> str:
        """With what it does, where its look does not say."""
        plain = self.ground in (Ground.FLOOR, self.look)
        return self.look if plain else f"{self.look} ({self.ground})"


MARKS = {
    ".": Mark(Ground.FLOOR, "floor"),
    ",": Mark(Ground.FLOOR, "path"),
    "=": Mark(Ground.FLOOR, "planks"),
    ":": Mark(Ground.FLOOR, "paving"),
    "_": Mark(Ground.FLOOR, "carpet"),
    "*": Mark(Ground.FLOOR, "flowers"),
    "~": Mark(Ground.DIFFICULT, "rough ground"),
    "w": Mark(Ground.DIFFICULT, "shallow water"),
    "r": Mark(Ground.DIFFICULT, "rubble"),
    "b": Mark(Ground.DIFFICULT, "bushes"),
    "c": Mark(Ground.DIFFICULT, "crops"),
    "+": Mark(Ground.DIFFICULT, "fence"),
    "t": Mark(Ground.DIFFICULT, "table"),
    "s": Mark(Ground.DIFFICULT, "seat"),
    "$": Mark(Ground.DIFFICULT, "chest"),
    "#": Mark(Ground.SOLID, "wall"),
    "T": Mark(Ground.SOLID, "tree"),
    "R": Mark(Ground.SOLID, "rock"),
    "C": Mark(Ground.SOLID, "crates"),
    "I": Mark(Ground.SOLID, "pillar"),
    "H": Mark(Ground.SOLID, "haystack"),
    "X": Mark(Ground.SOLID, "scarecrow"),
    "M": Mark(Ground.SOLID, "machine"),
    "Y": Mark(Ground.SOLID, "crystal"),
    "O": Mark(Ground.PIT, "pit"),
    "W": Mark(Ground.PIT, "deep water"),
    "L": Mark(Ground.PIT, "lava"),
    "V": Mark(Ground.PIT, "clouds"),
    "^": Mark(Ground.HARMFUL, "spikes"),
    "f": Mark(Ground.HARMFUL, "fire"),
    "p": Mark(Ground.HARMFUL, "poison"),
}
# In the rows of a map as players know it. No file may have it.
UNKNOWN = "?"
# How floor, rough ground and walls are drawn. The first is the default.
THEMES = ("stone", "grass", "cave", "sand", "snow", "swamp", "wood", "metal")
