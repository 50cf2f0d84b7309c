"""Universal VTT files, which map-drawing programs export as .dd2vtt, .uvtt and .df2vtt."""

from itertools import pairwise
from math import ceil
from typing import Annotated

from pydantic import BaseModel, Field, FiniteFloat, ValidationError

from rules.core.character.stored import JsonObject
from rules.errors import Unreadable
from rules.grid import cutting
from rules.grid.files import check_segments
from rules.grid.maps import MAX_SIDE, Door, Map, check_side
from rules.grid.segments import UNIT, Segment

# A map that was exported in part still has the walls of the rest, this many squares away at most.
_FURTHEST = 2 * MAX_SIDE


class _Point(BaseModel):
    x: FiniteFloat
    y: FiniteFloat


class _Resolution(BaseModel):
    map_origin: _Point = _Point(x=0, y=0)
    map_size: _Point


class _Portal(BaseModel):
    bounds: tuple[_Point, _Point]
    closed: bool = True


_Lines = Annotated[list[Annotated[list[_Point], Field(fail_fast=True)]], Field(fail_fast=True)]


class _File(BaseModel):
    resolution: _Resolution
    line_of_sight: _Lines | None = None
    objects_line_of_sight: _Lines | None = None
    portals: Annotated[list[_Portal], Field(fail_fast=True)] | None = None
    image: str | None = Field(default=None, repr=False)


def read(document: JsonObject, name: str) -> tuple[Map, Segment, str]:
    """The map, where its picture lies, and the picture in Base64. Objects are walled round."""
    file = _parsed(document)
    size = file.resolution.map_size
    if min(size.x, size.y) < 1:
        raise Unreadable("The map has no squares: see its resolution.map_size.")
    width, height = ceil(round(size.x, 2)), ceil(round(size.y, 2))
    check_side(width, "columns")
    check_side(height, "rows")
    lines = (*(file.line_of_sight or ()), *(file.objects_line_of_sight or ()))
    pairs, portals = [it for each in lines for it in pairwise(each)], file.portals or []
    check_segments(len(pairs) + len(portals))
    walls = (_segment(each, file.resolution) for each in pairs)
    doors = {_segment(each.bounds, file.resolution): not each.closed for each in portals}
    made = Map(
        name,
        ("." * width,) * height,
        tuple(dict.fromkeys(filter(None, walls))),
        tuple(Door(at, is_open) for at, is_open in doors.items() if at),
    )
    return made, _box(size), file.image or ""


def _parsed(document: JsonObject) -> _File:
    try:
        return _File.model_validate(document)
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"]))
        raise Unreadable(f"In the Universal VTT file, {place}: {fault['msg']}.") from None


def _box(size: _Point) -> Segment:
    return 0, 0, round(size.x * UNIT), round(size.y * UNIT)


def _segment(ends: tuple[_Point, _Point], resolution: _Resolution) -> Segment | None:
    """Its part on the map, counted from the picture's top left."""
    origin, size = resolution.map_origin, resolution.map_size
    values = [each for end in ends for each in (end.x - origin.x, end.y - origin.y)]
    if (furthest := max(map(abs, values))) > _FURTHEST:
        raise Unreadable(
            f"A wall reaches {furthest:g}, far off a map of {size.x:g} × {size.y:g}. "
            "Positions are in squares, not pixels."
        )
    x1, y1, x2, y2 = (round(each * UNIT) for each in values)
    return cutting.inside((x1, y1, x2, y2), _box(size))
