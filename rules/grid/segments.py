"""Line segments in hundredths of a square. They are whole numbers, so touching is exact."""

from collections.abc import Iterator
from fractions import Fraction
from typing import TypeAlias

from rules.grid.squares import Square

UNIT = 100

Point: TypeAlias = tuple[int, int]
Segment: TypeAlias = tuple[int, int, int, int]


def centre(square: Square) -> Point:
    return square[0] * UNIT + UNIT // 2, square[1] * UNIT + UNIT // 2


def touch(one: Segment, other: Segment) -> bool:
    """Whether they have any point in common."""
    ax, ay, bx, by = one
    cx, cy, dx, dy = other
    c_side = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
    d_side = (bx - ax) * (dy - ay) - (by - ay) * (dx - ax)
    if c_side * d_side > 0:
        return False
    a_side = (dx - cx) * (ay - cy) - (dy - cy) * (ax - cx)
    b_side = (dx - cx) * (by - cy) - (dy - cy) * (bx - cx)
    if a_side or b_side or c_side or d_side:
        return a_side * b_side <= 0
    return _overlap(ax, bx, cx, dx) and _overlap(ay, by, cy, dy)


def _overlap(a: int, b: int, c: int, d: int) -> bool:
    return max(a, b) >= min(c, d) and max(c, d) >= min(a, b)


def runs_along(one: Segment, other: Segment) -> bool:
    """Whether they share more than a point."""
    ax, ay, bx, by = other
    (first, last), (start, end) = sorted((one[:2], one[2:])), sorted((other[:2], other[2:]))
    in_line = all((bx - ax) * (y - ay) == (by - ay) * (x - ax) for x, y in (first, last))
    return in_line and max(first, start) < min(last, end)


def without(segment: Segment, gap: Segment) -> list[Segment]:
    """What is left of it."""
    if not runs_along(segment, gap):
        return [segment]
    (first, last), (start, end) = sorted((segment[:2], segment[2:])), sorted((gap[:2], gap[2:]))
    return [(*one, *other) for one, other in ((first, start), (end, last)) if one < other]


def squares_touched(segment: Segment) -> Iterator[Square]:
    """Even at one corner."""
    x1, y1, x2, y2 = segment
    if x2 < x1:
        x1, y1, x2, y2 = x2, y2, x1, y1
    run, rise = x2 - x1, y2 - y1
    for column in range((x1 - 1) // UNIT, x2 // UNIT + 1):
        # The heights at which it enters and leaves the column, over `scale`.
        enters, leaves, scale = y1, y2, UNIT
        if run:
            enters = y1 * run + (max(column * UNIT, x1) - x1) * rise
            leaves = y1 * run + (min((column + 1) * UNIT, x2) - x1) * rise
            scale *= run
        top, bottom = (enters, leaves) if rise > 0 else (leaves, enters)
        for row in range((top - 1) // scale, bottom // scale + 1):
            yield column, row


def sides(square: Square) -> dict[Square, Segment]:
    """By the neighbour with which it shares each."""
    x, y = square
    left, top, right, bottom = x * UNIT, y * UNIT, (x + 1) * UNIT, (y + 1) * UNIT
    return {
        (x, y - 1): (left, top, right, top),
        (x, y + 1): (left, bottom, right, bottom),
        (x - 1, y): (left, top, left, bottom),
        (x + 1, y): (right, top, right, bottom),
    }


def part_within(segment: Segment, square: Square) -> tuple[Point, Point] | None:
    """The ends of the part that lies in or along a square that it touches, if it has a length."""
    first, last = Fraction(0), Fraction(1)
    for axis in (0, 1):
        start, change = segment[axis], segment[axis + 2] - segment[axis]
        if change:
            edges = [Fraction((square[axis] + far) * UNIT - start, change) for far in (0, 1)]
            first, last = max(first, min(edges)), min(last, max(edges))
    return (point_along(segment, first), point_along(segment, last)) if first < last else None


def point_along(segment: Segment, share: Fraction) -> Point:
    x1, y1, x2, y2 = segment
    return round(x1 + (x2 - x1) * share), round(y1 + (y2 - y1) * share)
