"""The pictures of home-made entries and of maps, into and out of a pack."""

from collections.abc import Iterable, Iterator, Mapping

from django.http import HttpRequest
from pydantic import JsonValue

from fftable.campaigns.access import table_access_or_404
from fftable.campaigns.models import Campaign
from fftable.pictures import albums, carrying
from fftable.pictures.uses import BACKDROP, MAP, MONSTER, Use
from fftable.storage.pacing import briefly
from rules.core.pictures import is_picture
from rules.errors import Unreadable
from rules.grid.maps import Map
from rules.homemade.pieces import Piece

# By the field of an entry that a picture is under. Any other is a figure.
_USES = {"backdrop": BACKDROP, "handout": BACKDROP, "map": MAP}


def _pictures_in(value: JsonValue, use: Use = MONSTER) -> Iterator[tuple[str, Use]]:
    if isinstance(value, dict):
        for name, each in value.items():
            yield from _pictures_in(each, _USES.get(name, use))
    elif isinstance(value, list):
        for each in value:
            yield from _pictures_in(each, use)
    elif isinstance(value, str) and is_picture(value):
        yield value, use


def _users_by_key(pieces: Iterable[Piece], maps: Iterable[Map]) -> dict[str, tuple[str, Use]]:
    found = {key: (it.name, use) for it in pieces for key, use in _pictures_in(it.data)}
    return found | {each.picture.key: (each.name, MAP) for each in maps if each.picture}


def written(campaign: Campaign, pieces: Iterable[Piece], maps: Iterable[Map]) -> dict[str, str]:
    found = albums.of(campaign.code).filter(key__in=_users_by_key(pieces, maps))
    return {each.key: carrying.written(each) for each in found}


def take_in(
    request: HttpRequest,
    code: str,
    pieces: Iterable[Piece],
    maps: Iterable[Map],
    carried: Mapping[str, str],
) -> None:
    """Before the GM says yes, so that they are sent only once. Unwanted, they are swept away."""
    held = set(albums.of(code).values_list("key", flat=True))
    for key, (name, use) in _users_by_key(pieces, maps).items():
        if key in carried and key not in held:
            try:
                made = carrying.read(carried[key], use)
            except Unreadable as error:
                raise Unreadable(f"The picture of “{name}” cannot be used. {error}") from None
            with briefly():
                table_access_or_404(request, code, gm=True, lock=True)
                if not albums.of(code).filter(key=key).exists():
                    albums.require_room(code, 1, made.size)
                    albums.put(code, key, made)
