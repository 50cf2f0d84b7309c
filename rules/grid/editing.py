"""What can be drawn on a map. A stroke is the points that the hand passed, in hundredths."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from math import dist
from typing import TypeAlias

from rules.errors import Unreadable
from rules.grid import cutting
from rules.grid.maps import MAX_SIDE, Door, Map
from rules.grid.marks import MARKS, Ground
from rules.grid.segments import UNIT, Point, Segment, sides, without
from rules.grid.squares import Square

Stroke: TypeAlias = Sequence[Point]

FLOOR, ROCK = ".", "#"
MOST_STARTS = 12
# How near a wall or a door a tap must be to mean it.
_NEAR = 0.25 * UNIT


def square_at(on: Map, point: Point) -> Square:
    """The nearest, for a point that is off the map."""
    return _within(point[0] // UNIT, on.width - 1), _within(point[1] // UNIT, on.height - 1)


def _corner_at(on: Map, point: Point) -> Point:
    x, y = ((each + UNIT // 2) // UNIT for each in point)
    return _within(x, on.width) * UNIT, _within(y, on.height) * UNIT


def _within(value: int, most: int) -> int:
    return min(max(value, 0), most)


def line_of(on: Map, stroke: Stroke) -> Segment:
    """From corner to corner, or for a tap the nearest side of the square."""
    start, end = sorted((_corner_at(on, stroke[0]), _corner_at(on, stroke[-1])))
    if start != end and dist(stroke[0], stroke[-1]) > _NEAR:
        return (*start, *end)
    return min(sides(square_at(on, stroke[0])).values(), key=lambda it: _gap(it, stroke[0]))


def _gap(segment: Segment, point: Point) -> float:
    return dist(cutting.nearest_point(segment, point), point)


def block_of(on: Map, stroke: Stroke) -> list[Square]:
    left, top, right, bottom = cutting.box_of(square_at(on, stroke[0]), square_at(on, stroke[-1]))
    return [(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]


def trail_of(on: Map, stroke: Stroke) -> Iterator[Square]:
    """With no gaps, however quick the hand."""
    squares = [square_at(on, each) for each in stroke]
    yield squares[0]
    for (x, y), (to_x, to_y) in pairwise(squares):
        steps = max(abs(to_x - x), abs(to_y - y))
        for step in range(1, steps + 1):
            yield round(x + (to_x - x) * step / steps), round(y + (to_y - y) * step / steps)


def marked(on: Map, squares: Iterable[Square], mark: str) -> Map:
    """The party does not start where it could not stand."""
    rows = [list(each) for each in on.rows]
    for x, y in squares:
        rows[y][x] = mark
    start = tuple((x, y) for x, y in on.start if _bears(rows[y][x]))
    return replace(on, rows=tuple(map("".join, rows)), start=start)


def _bears(mark: str) -> bool:
    return MARKS[mark].ground not in (Ground.SOLID, Ground.PIT)


def brush(mark: str, on: Map, stroke: Stroke) -> Map:
    return marked(on, trail_of(on, stroke), mark)


def fill(mark: str, on: Map, stroke: Stroke) -> Map:
    return marked(on, block_of(on, stroke), mark)


def wall(on: Map, stroke: Stroke) -> Map:
    line = line_of(on, stroke)
    on = on.cleared(line)
    return replace(on, walls=(*on.walls, line))


def door(on: Map, stroke: Stroke) -> Map:
    """It makes its own gap in a wall. A tap on a door opens or shuts it."""
    if is_tap(stroke) and (tapped := _door_near(on, stroke[0])):
        doors = (Door(it.at, it.open != (it == tapped)) for it in on.doors)
        return replace(on, doors=tuple(doors))
    line = line_of(on, stroke)
    on = on.cleared(line)
    return replace(on, doors=(*on.doors, Door(line)))


def is_tap(stroke: Stroke) -> bool:
    return dist(stroke[0], stroke[-1]) <= _NEAR


def _door_near(on: Map, point: Point) -> Door | None:
    near = (each for each in on.doors if _gap(each.at, point) <= _NEAR)
    return min(near, key=lambda it: _gap(it.at, point), default=None)


def room(on: Map, stroke: Stroke) -> Map:
    """It is dug out of solid wall, and walled wherever it is not. Doors are kept."""
    block = set(block_of(on, stroke))
    rock = {(x, y) for x, y in on.ground if on.rows[y][x] == ROCK}
    around = (each for square in block for each in sides(square).items())
    new = cutting.joined(side for beyond, side in around if not (beyond in block or beyond in rock))
    for taken in (*on.walls, *(each.at for each in on.doors)):
        new = [part for each in new for part in without(each, taken)]
    return replace(marked(on, block & rock, FLOOR), walls=(*on.walls, *new))


def party_start(on: Map, stroke: Stroke) -> Map:
    """A tap adds a square or takes it away, and a drag replaces them all."""
    block = block_of(on, stroke)
    if not (free := [(x, y) for x, y in block if _bears(on.rows[y][x])]):
        raise Unreadable("The party cannot start on solid ground or in a pit.")
    if len(block) == 1:
        kept = [each for each in on.start if each not in block]
        free = kept if block[0] in on.start else [*kept, *block]
    return replace(on, start=tuple(free[-MOST_STARTS:]))


def erased_squares(on: Map, stroke: Stroke) -> list[Square]:
    """A drag clears the box between two corners, and a tap beside a wall clears no square."""
    if is_tap(stroke):
        lines = (*on.walls, *(each.at for each in on.doors))
        beside = any(_gap(each, stroke[0]) <= _NEAR for each in lines)
        return [] if beside else [square_at(on, stroke[0])]
    left, top, right, bottom = (each // UNIT for each in box_of(on, stroke))
    return [(x, y) for y in range(top, bottom) for x in range(left, right)]


def box_of(on: Map, stroke: Stroke) -> Segment:
    return cutting.box_of(_corner_at(on, stroke[0]), _corner_at(on, stroke[-1]))


def erase(on: Map, stroke: Stroke) -> Map:
    squares = set(erased_squares(on, stroke))
    on = replace(
        marked(on, squares, FLOOR), start=tuple(it for it in on.start if it not in squares)
    )
    if not is_tap(stroke):
        box = box_of(on, stroke)
        doors = tuple(each for each in on.doors if not cutting.inside(each.at, box))
        return replace(on, walls=tuple(cutting.outside(on.walls, box)), doors=doors)
    if tapped := _door_near(on, stroke[0]):
        return replace(on, doors=tuple(each for each in on.doors if each != tapped))
    return on if squares else _without_wall_at(on, stroke[0])


def _without_wall_at(on: Map, point: Point) -> Map:
    """One square's length of the nearest."""
    nearest = min(on.walls, key=lambda it: _gap(it, point))
    x, y = (each // UNIT * UNIT for each in cutting.nearest_point(nearest, point))
    piece = cutting.inside(nearest, (x, y, x + UNIT, y + UNIT))
    rest = without(nearest, piece) if piece else [nearest]
    return replace(on, walls=(*(each for each in on.walls if each != nearest), *rest))


def resized(on: Map, width: int, height: int, shift: Square = (0, 0)) -> Map:
    """What is drawn moves by `shift` squares, and is cut off at the new edges."""
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise Unreadable(
            f"That would be {width:,} × {height:,} squares. "
            f"A map is from 1 × 1 to {MAX_SIDE} × {MAX_SIDE}."
        )
    across, down = shift

    def mark(x: int, y: int) -> str:
        return on.rows[y][x] if (x, y) in on.ground else FLOOR

    def moved(at: Segment) -> Segment:
        x, y = across * UNIT, down * UNIT
        return at[0] + x, at[1] + y, at[2] + x, at[3] + y

    def kept(at: Segment) -> Segment | None:
        return cutting.inside(moved(at), (0, 0, width * UNIT, height * UNIT))

    rows = ("".join(mark(x - across, y - down) for x in range(width)) for y in range(height))
    start = ((x + across, y + down) for x, y in on.start)
    return replace(
        on,
        rows=tuple(rows),
        walls=tuple(filter(None, map(kept, on.walls))),
        doors=tuple(Door(at, each.open) for each in on.doors if (at := kept(each.at))),
        start=tuple((x, y) for x, y in start if 0 <= x < width and 0 <= y < height),
        picture=on.picture and replace(on.picture, at=moved(on.picture.at)),
    )
