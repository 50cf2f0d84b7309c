"""Cutting segments with a box, and joining them up again."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from rules.grid.segments import Point, Segment, point_along


def box_of(one: Point, other: Point) -> Segment:
    """Left, top, right and bottom. It may have no width or no height."""
    (left, right), (top, bottom) = map(sorted, zip(one, other, strict=True))
    return left, top, right, bottom


def inside(segment: Segment, box: Segment) -> Segment | None:
    """The part that lies in the box or along its edge, if it has a length."""
    first, last = Fraction(0), Fraction(1)
    for axis in (0, 1):
        start, end, least, most = segment[axis], segment[axis + 2], box[axis], box[axis + 2]
        if max(start, end) < least or min(start, end) > most:
            return None
        if min(start, end) < least or max(start, end) > most:
            edges = [Fraction(each - start, end - start) for each in (least, most)]
            first, last = max(first, min(edges)), min(last, max(edges))
    part = (*point_along(segment, first), *point_along(segment, last))
    return part if first < last and part[:2] != part[2:] else None


def outside(segments: Iterable[Segment], box: Segment) -> Iterator[Segment]:
    for each in segments:
        part = inside(each, box)
        ends = ((*each[:2], *part[:2]), (*part[2:], *each[2:])) if part else (each,)
        yield from (it for it in ends if it[:2] != it[2:])


def _in_line(segment: Segment, line: Segment) -> bool:
    x, y, across, down = line[0], line[1], line[2] - line[0], line[3] - line[1]
    return all(across * (b - y) == down * (a - x) for a, b in (segment[:2], segment[2:]))


def joined(segments: Iterable[Segment]) -> list[Segment]:
    """Those that run rightwards or downwards become one where they meet end to end."""
    found: list[Segment] = []
    for each in sorted(segments, key=lambda it: (1, it[1], it[0]) if it[1] == it[3] else (0, *it)):
        meets = found and found[-1][2:] == each[:2] and _in_line(each, found[-1])
        found.append((*found.pop()[:2], *each[2:]) if meets else each)
    return found


def nearest_point(segment: Segment, to: Point) -> Point:
    x, y, across, down = segment[0], segment[1], segment[2] - segment[0], segment[3] - segment[1]
    whole = across * across + down * down
    along = min(max((to[0] - x) * across + (to[1] - y) * down, 0), whole)
    return x + across * along // whole, y + down * along // whole
