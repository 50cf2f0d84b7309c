"""All that a square can see, by the same rule as cover but without trying every line.

From each sight point, light spreads one column (or row) at a time as open ranges of slopes, and
each barrier met takes its shadow out of them. So the work goes by what is seen, not by the map.
A slope is one division of whole numbers: equal ones give the same float, and on a map of this
size unequal ones never do.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import ceil, floor, inf
from typing import TypeAlias

from rules.grid.layout import Layout
from rules.grid.segments import UNIT, Point, Segment
from rules.grid.sight import INSETS, sight_points
from rules.grid.squares import Space, Square

# The slopes strictly between two.
Beam: TypeAlias = tuple[float, float]

# A little over a quarter of the circle, so that the diagonals are inside.
_QUARTER = (-1.001, 1.001)


@lru_cache(maxsize=256)
def seen_from(layout: Layout, square: Square) -> frozenset[Square]:
    """The open squares that are not out of sight."""
    lit = {square}
    for eye in sight_points(square):
        for axis in (0, 1):
            for sign in (1, -1):
                lit.update(_Sweep(layout, eye, axis, sign).lit())
    return frozenset(filter(layout.is_open, lit))


def seen_by(layout: Layout, space: Space) -> frozenset[Square]:
    first, *rest = (seen_from(layout, each) for each in space.squares)
    return first.union(*rest) if rest else first


class _Sweep:
    """One quarter of the view. `depth` runs from the eye along `axis`, and `side` across it."""

    def __init__(self, layout: Layout, eye: Point, axis: int, sign: int) -> None:
        self.barriers, self.axis, self.sign = layout.barriers, axis, sign
        self.eye_depth, self.eye_side = eye[axis], eye[1 - axis]
        extent = layout.map.width, layout.map.height
        self.bands = range(eye[axis] // UNIT, extent[axis] if sign > 0 else -1, sign)
        self.breadth = extent[1 - axis]

    def lit(self) -> Iterator[Square]:
        if any(self._covers_eye(it) for it in self._barriers(self.bands[0], [_QUARTER], 0, 0)):
            return
        beams, behind = [_QUARTER], list[Segment]()
        for band in self.bands:
            near, far = sorted((band * UNIT + it - self.eye_depth) * self.sign for it in INSETS)
            met = self._barriers(band, beams, max(near - INSETS[0], 0), far + INSETS[0])
            for depth, barriers in ((near, behind + met), (far, met)):
                if depth > 0:
                    beams = _shaded(beams, (_shadow(each, depth) for each in barriers))
                    yield from self._squares(band, self._points_in(beams, depth))
            if not beams:
                return
            behind = met

    def _squares(self, band: int, places: Iterable[int]) -> list[Square]:
        return [(each, band) if self.axis else (band, each) for each in places]

    def _barriers(self, band: int, beams: list[Beam], near: int, far: int) -> list[Segment]:
        """Of the squares that the beams cross, as depths and sides, the nearer end first."""
        places: set[int] = set()
        for low, high in beams:
            first = floor((self.eye_side + min(low * near, low * far)) / UNIT)
            last = floor((self.eye_side + max(high * near, high * far)) / UNIT)
            places.update(range(first, last + 1))
        found = {it for at in self._squares(band, places) for it in self.barriers.get(at, ())}
        return [self._turned(each) for each in found]

    def _turned(self, barrier: Segment) -> Segment:
        axis, depth, side = self.axis, self.eye_depth, self.eye_side
        one = (barrier[axis] - depth) * self.sign, barrier[1 - axis] - side
        other = (barrier[2 + axis] - depth) * self.sign, barrier[3 - axis] - side
        return (*one, *other) if one < other else (*other, *one)

    @staticmethod
    def _covers_eye(barrier: Segment) -> bool:
        d1, s1, d2, s2 = barrier
        return d1 * s2 == d2 * s1 and d1 * d2 + s1 * s2 <= 0

    def _points_in(self, beams: list[Beam], depth: int) -> Iterator[int]:
        """The places along the band of the squares that have a sight point in a beam."""
        for low, high in beams:
            for inset in INSETS:
                side = inset - self.eye_side
                first = max(floor((low * depth - side) / UNIT), 0)
                last = min(ceil((high * depth - side) / UNIT), self.breadth - 1)
                while first <= last and (first * UNIT + side) / depth <= low:
                    first += 1
                while first <= last and (last * UNIT + side) / depth >= high:
                    last -= 1
                yield from range(first, last + 1)


def _shadow(barrier: Segment, depth: int) -> tuple[float, float] | None:
    """The slopes that the barrier blocks between the eye and that depth."""
    d1, s1, d2, s2 = barrier
    if d1 > depth or d2 <= 0:
        return None
    run, rise = d2 - d1, s2 - s1
    # One that passes beside the eye shades everything to that side of its far end.
    one = s1 / d1 if d1 > 0 else inf if s1 * run - d1 * rise > 0 else -inf
    other = s2 / d2 if d2 <= depth else (s1 * run + (depth - d1) * rise) / (run * depth)
    return (one, other) if one < other else (other, one)


def _shaded(beams: list[Beam], shadows: Iterable[tuple[float, float] | None]) -> list[Beam]:
    """The beams are in order, and stay so."""
    ahead, left, dark_to = sorted(filter(None, shadows), reverse=True), list[Beam](), -inf
    for low, high in beams:
        while ahead and ahead[-1][0] < high:
            first, last = ahead.pop()
            if low < first > dark_to:
                left.append((max(low, dark_to), first))
            dark_to = max(dark_to, last)
        if dark_to < high:
            left.append((max(low, dark_to), high))
    return left
