"""Floors of a maze, made from dice. None of them has a fault by `floor_faults`."""

from random import Random
from typing import Protocol

from rules.grid.maps import Map
from rules.grid.mazes import carving, furnishing, inscribing
from rules.grid.mazes.styles import style_at


class Rolls(Protocol):
    def roll(self, sides: int) -> int: ...


def generate(depth: int, dice: Rolls) -> Map:
    return from_seed(depth, " ".join(str(dice.roll(100)) for _ in range(8)))


def from_seed(depth: int, seed: str) -> Map:
    style, chance = style_at(depth), Random(f"{depth} {seed}")
    while not (site := furnishing.furnished(carving.carved(style.layout, chance), style, chance)):
        continue
    inscribing.inscribe(site)
    return site.finished()
