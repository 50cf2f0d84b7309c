"""From where a door can be worked and seen."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from rules.grid.layout import Layout, layout_of
from rules.grid.maps import Map
from rules.grid.segments import UNIT, Segment, centre, point_along, squares_touched, touch
from rules.grid.squares import Space, Square


@lru_cache(maxsize=16)
def doorsteps(of: Map) -> dict[Segment, frozenset[Square]]:
    """For each door, the squares beside it with no wall in between."""
    layout = layout_of(replace(of, doors=()))
    return {each.at: _beside(layout, each.at) for each in of.doors}


def _beside(layout: Layout, door: Segment) -> frozenset[Square]:
    """A wide door has a handle for each square of its width."""
    leaves = max(round(max(abs(door[2] - door[0]), abs(door[3] - door[1])) / UNIT), 1)
    found = set()
    for leaf in range(leaves):
        x, y = point_along(door, Fraction(2 * leaf + 1, 2 * leaves))
        for square in filter(layout.is_open, Space(x // UNIT, y // UNIT).around(1).squares):
            cx, cy = centre(square)
            if abs(cx - x) <= UNIT >= abs(cy - y) and not layout.blocks((cx, cy, x, y)):
                found.add(square)
    return frozenset(found)


def runs_through(door: Segment, space: Space) -> bool:
    """Whether shutting it would cut a creature in two."""
    centres = [centre(each) for each in space.squares]
    near = not set(space.squares).isdisjoint(squares_touched(door))
    return near and any(touch((*one, *other), door) for one in centres for other in centres)


def door_name(door: Segment) -> str:
    """For a form. A number would tell how many doors are still unseen."""
    return ",".join(map(str, door))
