"""The maps that a campaign keeps."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from django.db.models import QuerySet

from fftable.campaigns.models import Campaign
from fftable.encounters.models import PreparedEncounter
from fftable.maps.models import StoredMap
from fftable.web.writes import Refused
from rules.files.maps import MAX_NAME
from rules.grid.files import map_document
from rules.grid.maps import Map

MAX_MAPS = 100


def saved(campaign: Campaign) -> QuerySet[StoredMap]:
    return campaign.maps.filter(saved=True)


def require_room(campaign: Campaign, count: int = 1) -> None:
    if saved(campaign).count() + count > MAX_MAPS:
        raise Refused(f"A campaign keeps {MAX_MAPS} maps. Delete some first.")


def row_for(campaign: Campaign, new: Map, *, saved: bool = True) -> StoredMap:
    row = StoredMap(campaign=campaign, saved=saved)
    row.battle_map = new
    return row


def add(campaign: Campaign, new: Map) -> StoredMap:
    """It is numbered if another has its name."""
    require_room(campaign)
    taken = set(saved(campaign).values_list("name", flat=True))
    numbered = (f"{new.name[: MAX_NAME - 4]} {at}" for at in range(2, MAX_MAPS + 2))
    name = next(each for each in (new.name, *numbered) if each not in taken)
    row = row_for(campaign, replace(new, name=name))
    row.save()
    return row


def holding(campaign: Campaign, it: Map) -> StoredMap | None:
    return next((row for row in saved(campaign).filter(name=it.name) if row.battle_map == it), None)


def not_held(campaign: Campaign, maps: Iterable[Map]) -> list[Map]:
    held = list(saved(campaign).values_list("map", flat=True))
    return [each for each in dict.fromkeys(maps) if map_document(each) not in held]


def pictured(campaign: Campaign) -> Iterator[tuple[StoredMap | PreparedEncounter, str]]:
    """Each map and encounter that has a picture, with its key."""
    for rows in (saved(campaign), campaign.prepared_encounters.all()):
        keys = dict(rows.filter(map__has_key="picture").values_list("pk", "map__picture__key"))
        yield from ((each, keys[each.pk]) for each in rows.filter(pk__in=keys).defer("map"))
