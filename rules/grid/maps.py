"""A map, as an immutable value."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from rules.errors import Unreadable
from rules.grid.floors import Floor, Gate, sides_along
from rules.grid.marks import MARKS, THEMES, Ground, Mark
from rules.grid.segments import UNIT, Segment, runs_along, without
from rules.grid.squares import Space, Square, square_name

MAX_SIDE, MAX_SEGMENTS = 100, 20_000
# How many squares past the edge a wall may run, as those traced on a picture often do.
MARGIN = 10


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

    The party enters at `start`. `fog` and each door's `open` are as play begins. One with a
    `floor` is part of a maze.
    """

    name: str
    rows: tuple[str, ...]
    walls: tuple[Segment, ...] = ()
    doors: tuple[Door, ...] = ()
    theme: str = THEMES[0]
    start: tuple[Square, ...] = ()
    fog: bool = False
    picture: Picture | None = None
    floor: Floor | None = None

    def __post_init__(self) -> None:
        """One comes in a stored battle too, and not only through `read_map`."""
        _check_rows(self.rows)
        segments = (*self.walls, *(each.at for each in self.doors))
        furthest = max((abs(number) for each in segments for number in each), default=0)
        if len(segments) > MAX_SEGMENTS or furthest > (MAX_SIDE + MARGIN) * UNIT:
            raise Unreadable("The map has too many walls, or one that is far off it.")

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

    @cached_property
    def sides(self) -> dict[Segment, Literal["wall"] | Door | Gate]:
        """On a floor, what stands on the side of a square. Ask `floors.between`."""
        found: dict[Segment, Literal["wall"] | Door | Gate]
        found = {each: "wall" for line in self.walls for each in sides_along(line)}
        found.update((each.at, each) for each in self.doors)
        found.update((each.at, each) for each in (self.floor.gates if self.floor else ()))
        return found

    def mark(self, square: Square) -> Mark:
        return MARKS[self.rows[square[1]][square[0]]]

    def squares_in(self, space: Space) -> list[Square]:
        """Those of its squares that are on the map, row by row."""
        across = range(max(space.x, 0), min(space.x + space.size, self.width))
        down = range(max(space.y, 0), min(space.y + space.size, self.height))
        return [(x, y) for y in down for x in across]

    def require_ground(self) -> None:
        if self.floor:
            raise Unreadable(
                f"{self.name} is a floor of Wizardry's maze, which is walked in the first person. "
                "A battle or a dungeon needs a map with no `entrance`."
            )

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


def check_side(count: int, things: str) -> None:
    if count > MAX_SIDE:
        raise Unreadable(
            f"The map has {count:,} {things}. The limit is {MAX_SIDE} × {MAX_SIDE} squares."
        )


def _check_rows(rows: tuple[str, ...]) -> None:
    if not any(rows):
        raise Unreadable("The map has no squares.")
    check_side(len(rows), "rows")
    check_side(max(map(len, rows)), "columns")
    for y, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise Unreadable(
                f"The map's rows must all be as long: row {y} has {len(row)} squares, "
                f"and row 0 has {len(rows[0])}."
            )
        for x, mark in enumerate(row):
            if mark not in MARKS:
                raise Unreadable(
                    f"The map has {mark!r} at {x},{y}. The marks are {' '.join(MARKS)}"
                )
