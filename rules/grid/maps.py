"""A map, as an immutable value."""

from dataclasses import dataclass, replace
from functools import cached_property

from rules.grid.marks import MARKS, THEMES, Ground, Mark
from rules.grid.segments import Segment, runs_along, without
from rules.grid.squares import Square, square_name

MAX_SIDE, MAX_SEGMENTS = 100, 20_000


@dataclass(frozen=True, slots=True)
class Door:
    at: Segment
    open: bool = False


@dataclass(frozen=True, slots=True)
class Picture:
    """`at` is where its top left and bottom right corners lie on the map."""

    key: str
    at: Segment


@dataclass(frozen=True)
class Map:
    """`rows` are of `MARKS`, and segments are in hundredths of a square.

    The party enters at `start`. `fog` and each door's `open` are as play begins.
    """

    name: str
    rows: tuple[str, ...]
    walls: tuple[Segment, ...] = ()
    doors: tuple[Door, ...] = ()
    theme: str = THEMES[0]
    start: tuple[Square, ...] = ()
    fog: bool = False
    picture: Picture | None = None

    def __hash__(self) -> int:
        """What is worked out for a map is looked up by it, and it may have thousands of walls."""
        return hash(self.rows)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @cached_property
    def ground(self) -> dict[Square, Ground]:
        """Of every square on it, row by row."""
        return {
            (x, y): MARKS[mark].ground
            for y, row in enumerate(self.rows)
            for x, mark in enumerate(row)
        }

    @cached_property
    def open_doors(self) -> frozenset[Segment]:
        return frozenset(each.at for each in self.doors if each.open)

    def mark(self, square: Square) -> Mark:
        return MARKS[self.rows[square[1]][square[0]]]

    def why_off(self, square: Square) -> str:
        if square in self.ground:
            return ""
        last = square_name((self.width - 1, self.height - 1))
        return f"{square_name(square)} is off the map, which runs from 0,0 to {last}."

    def why_not_stand(self, square: Square) -> str:
        solid = self.ground.get(square) is Ground.SOLID
        return f"{square_name(square)} is solid." if solid else self.why_off(square)

    def painted(self, corner: Square, other: Square, mark: str) -> "Map":
        """With the mark on every square of a rectangle on it."""
        (left, right), (top, bottom) = map(sorted, zip(corner, other, strict=True))
        rows = list(self.rows)
        for y in range(top, bottom + 1):
            rows[y] = rows[y][:left] + mark * (right + 1 - left) + rows[y][right + 1 :]
        return replace(self, rows=tuple(rows))

    def cleared(self, line: Segment) -> "Map":
        """With no wall or door along the line."""
        walls = tuple(part for each in self.walls for part in without(each, line))
        doors = tuple(each for each in self.doors if not runs_along(each.at, line))
        return replace(self, walls=walls, doors=doors)
