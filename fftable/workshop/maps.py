"""The maps in a pack. They wait unlisted for the GM's yes, so that they are sent only once."""

from collections.abc import Collection, Sequence

from django.http import HttpRequest

from fftable.campaigns.access import table_access_or_404
from fftable.campaigns.models import Campaign
from fftable.maps import library
from fftable.maps.models import StoredMap
from fftable.storage.pacing import briefly
from fftable.web.writes import Stale
from rules.errors import Unreadable
from rules.files import maps
from rules.grid.maps import Map


def read(campaign: Campaign, lines: Sequence[str]) -> list[Map]:
    """Those that the campaign does not have already."""
    if len(lines) > library.MAX_MAPS:
        raise Unreadable(f"A pack holds {library.MAX_MAPS} maps, and this has {len(lines):,}.")
    new = library.not_held(campaign, map(maps.read_line, lines))
    library.require_room(campaign, len(new))
    return new


def take_in(request: HttpRequest, code: str, new: Sequence[Map]) -> list[StoredMap]:
    if not new:
        return []
    with briefly():
        campaign = table_access_or_404(request, code, gm=True, lock=True).campaign
        campaign.maps.filter(saved=False).delete()
        return StoredMap.objects.bulk_create(
            library.row_for(campaign, it, saved=False) for it in new
        )


def waiting(campaign: Campaign, codes: Collection[str] | None) -> list[StoredMap]:
    return list(campaign.maps.filter(saved=False, code__in=codes or ()).defer("map"))


def accept(campaign: Campaign, codes: Collection[str]) -> None:
    library.require_room(campaign, len(codes))
    if campaign.maps.filter(code__in=codes).update(saved=True) < len(codes):
        raise Stale("Another pack has been opened meanwhile. Choose this one again.")
