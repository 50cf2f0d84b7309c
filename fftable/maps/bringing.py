"""A map from a file or a picture."""

from dataclasses import replace
from itertools import chain, islice
from pathlib import PurePath
from typing import NamedTuple

from django.http import HttpRequest

from fftable.pictures import albums, carrying, uploads
from fftable.pictures.preparing import Prepared, prepared
from fftable.pictures.uses import MAP, MAX_PIXELS
from fftable.web.writes import Refused
from rules.core.words import as_line
from rules.errors import Unreadable
from rules.files import maps
from rules.grid import aligning
from rules.grid.doors import doorsteps
from rules.grid.layout import layout_of
from rules.grid.maps import Map
from rules.grid.paths import routes

_PARTY = 6
_PICTURES = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".heic", ".heif")
_SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff", b"RIFF", b"GIF8", b"\0\0\0")


class Brought(NamedTuple):
    map: Map
    picture: Prepared | None

    def stored(self, album: str) -> Map:
        """Call this with the campaign locked."""
        if not (self.picture and self.map.picture):
            return replace(self.map, picture=None)
        key = albums.add(album, self.picture).key
        return replace(self.map, picture=replace(self.map.picture, key=key))


def sent(request: HttpRequest) -> Brought:
    """It is slow, so call it with no lock held."""
    if not (upload := request.FILES.get(uploads.FIELD)):
        raise Refused("Choose a picture or a map file first.")
    uploads.count(request)
    file, data = PurePath(upload.name or ""), upload.read(maps.MAX_BYTES + 1)
    name = as_line(file.stem.replace("_", " "))[: maps.MAX_NAME] or "Map"
    if data.startswith(_SIGNATURES) or file.suffix.lower() in _PICTURES:
        made = prepared(data, MAP, most_bytes=maps.MAX_BYTES)
        grid = aligning.guessed(made.width, made.height, name)
        on = aligning.aligned(Map(name, (".",)), maps.UNSTORED, (made.width, made.height), grid)
        return Brought(on, made)
    on, text = maps.read_file(data, name)
    try:
        picture = carrying.read(text, MAP, maps.MAX_BYTES, MAX_PIXELS) if text else None
    except Unreadable as error:
        raise Unreadable(f"The map's picture cannot be used. {error}") from None
    return Brought(on if on.start or on.floor else _starting_by_a_door(on), picture)


def _starting_by_a_door(on: Map) -> Map:
    """The edge of a building's map is often outside it, with no way in."""
    steps = doorsteps(replace(on, doors=on.doors[:1])).values() if on.doors else ()
    if not (first := min(chain(*steps), default=None)):
        return on
    near = (each.to for each in routes(layout_of(on, ()), first, 2))
    return replace(on, start=tuple(islice(near, _PARTY)))
