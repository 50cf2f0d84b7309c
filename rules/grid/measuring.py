"""The ruler: what lies between two squares of a map, with its doors as they stand."""

from typing import NamedTuple

from rules.errors import Unreadable
from rules.grid.layout import layout_of
from rules.grid.maps import Map
from rules.grid.paths import route_to
from rules.grid.sight import Cover, cover
from rules.grid.squares import Space, Square, distance


class Measure(NamedTuple):
    """`cost` is None where there is no way."""

    distance: int
    cost: int | None
    cover: Cover


def measure(of: Map, start: Square, end: Square) -> Measure:
    """Raises `Unreadable` for a square that is solid or off the map."""
    if fault := of.why_not_stand(start) or of.why_not_stand(end):
        raise Unreadable(fault)
    layout, one, other = layout_of(of), Space(*start), Space(*end)
    route = route_to(layout, start, end)
    return Measure(distance(one, other), route.cost if route else None, cover(layout, one, other))
