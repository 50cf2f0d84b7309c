"""The pictures of home-made entries, into and out of a pack."""

from collections.abc import Iterable, Mapping

from django.http import HttpRequest

from fftable.campaigns.access import table_access_or_404
from fftable.campaigns.models import Campaign
from fftable.pictures import albums, carrying
from fftable.pictures.uses import MONSTER
from fftable.storage.pacing import briefly
from rules.errors import Unreadable
from rules.homemade.pieces import Piece


def _names_by_key(pieces: Iterable[Piece]) -> dict[str, str]:
    return {str(each.data["picture"]): each.name for each in pieces if "picture" in each.data}


def written(campaign: Campaign, pieces: Iterable[Piece]) -> dict[str, str]:
    found = albums.of(campaign.code).filter(key__in=_names_by_key(pieces))
    return {each.key: carrying.written(each) for each in found}


def take_in(
    request: HttpRequest, code: str, pieces: Iterable[Piece], carried: Mapping[str, str]
) -> None:
    """Before the GM says yes, so that they are sent only once. Unwanted, they are swept away."""
    held = set(albums.of(code).values_list("key", flat=True))
    for key, name in _names_by_key(pieces).items():
        if key in carried and key not in held:
            try:
                made = carrying.read(carried[key], MONSTER)
            except Unreadable as error:
                raise Unreadable(f"The picture of “{name}” cannot be used. {error}") from None
            with briefly():
                table_access_or_404(request, code, gm=True, lock=True)
                if not albums.of(code).filter(key=key).exists():
                    albums.require_room(code, 1, made.size)
                    albums.put(code, key, made)
