"""Encounters with a map, for a game that has them."""

from functools import cached_property
from typing import Annotated, Self, TypeAlias

from pydantic import AfterValidator, model_validator

from rules.core.combat.deployment import Deployment
from rules.core.content.entries import Encounter, Strict
from rules.core.pictures import checked_key
from rules.core.words import counted
from rules.errors import Unreadable
from rules.grid.files import in_squares, read_map
from rules.grid.maps import MAX_SIDE, Map
from rules.grid.marks import THEMES
from rules.grid.segments import UNIT
from rules.grid.squares import Square

_Line: TypeAlias = tuple[int, int, int, int]


class WrittenDoor(Strict):
    at: _Line
    open: bool = False


class TracedDoor(WrittenDoor):
    pass


class TracedPicture(Strict):
    key: Annotated[str, AfterValidator(checked_key)]
    at: _Line


class Tracing(Strict):
    """A picture, and the walls and doors that are off the grid. In hundredths of a square."""

    picture: TracedPicture | None = None
    walls: tuple[_Line, ...] = ()
    doors: tuple[TracedDoor, ...] = ()


class WrittenMap(Strict):
    """As in a map file, but its own walls and doors run from corner to corner."""

    name: str = "Map"
    theme: str = THEMES[0]
    rows: tuple[str, ...]
    walls: tuple[_Line, ...] = ()
    doors: tuple[WrittenDoor, ...] = ()
    start: tuple[Square, ...] = ()
    fog: bool = False
    traced: Tracing = Tracing()

    @cached_property
    def read(self) -> Map:
        own, traced = self.model_dump(), self.traced
        own["walls"] += tuple(map(in_squares, traced.walls))
        own["doors"] += tuple({"at": in_squares(it.at), "open": it.open} for it in traced.doors)
        if traced.picture:
            own["picture"] = {"key": traced.picture.key, "at": in_squares(traced.picture.at)}
        return read_map(own)

    @model_validator(mode="after")
    def _can_be_read(self) -> Self:
        try:
            _ = self.read
        except Unreadable as error:
            raise ValueError(str(error)) from None
        return self


def _on_the_grid(line: _Line) -> _Line | None:
    x1, y1, x2, y2 = (each // UNIT for each in line)
    fits = all(each % UNIT == 0 and 0 <= each <= MAX_SIDE * UNIT for each in line)
    return (x1, y1, x2, y2) if fits else None


def written_map(it: Map) -> WrittenMap:
    """The reverse of `WrittenMap.read`."""
    doors = [(each, _on_the_grid(each.at)) for each in it.doors]
    return WrittenMap(
        name=it.name[:80],
        theme=it.theme,
        rows=it.rows,
        walls=tuple(filter(None, map(_on_the_grid, it.walls))),
        doors=tuple(WrittenDoor(at=at, open=each.open) for each, at in doors if at),
        start=it.start,
        fog=it.fog,
        traced=Tracing(
            picture=TracedPicture(key=it.picture.key, at=it.picture.at) if it.picture else None,
            walls=tuple(each for each in it.walls if not _on_the_grid(each)),
            doors=tuple(TracedDoor(at=each.at, open=each.open) for each, at in doors if not at),
        ),
    )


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
