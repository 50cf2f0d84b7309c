"""Encounters with a map, for a game that has them."""

from functools import cached_property
from typing import Self, TypeAlias

from pydantic import model_validator

from rules.core.combat.deployment import Deployment
from rules.core.content.entries import Encounter, Strict
from rules.core.words import counted
from rules.errors import Unreadable
from rules.grid.files import read_map
from rules.grid.maps import Map
from rules.grid.marks import THEMES
from rules.grid.squares import Square

_Line: TypeAlias = tuple[int, int, int, int]


class WrittenDoor(Strict):
    at: _Line
    open: bool = False


class WrittenMap(Strict):
    """As in a map file, with no picture, and with walls that run from corner to corner."""

    name: str = "Map"
    theme: str = THEMES[0]
    rows: tuple[str, ...]
    walls: tuple[_Line, ...] = ()
    doors: tuple[WrittenDoor, ...] = ()
    start: tuple[Square, ...] = ()
    fog: bool = False

    @cached_property
    def read(self) -> Map:
        return read_map(self.model_dump())

    @model_validator(mode="after")
    def _can_be_read(self) -> Self:
        try:
            _ = self.read
        except Unreadable as error:
            raise ValueError(str(error)) from None
        return self


class MappedEncounter(Encounter):
    """It can be played without its map too."""

    map: WrittenMap | None = None

    @property
    def deployment(self) -> Deployment | None:
        return Deployment(self.map.read) if self.map else None

    @model_validator(mode="after")
    def _no_square_is_spare(self) -> Self:
        for each in self.foes:
            if len(each.at) > each.count:
                squares = counted(len(each.at), "square")
                raise ValueError(f"{each.monster} has {squares} for {each.count} to stand on")
        return self
