"""Maps in a campaign file, and in the bin."""

from collections.abc import Iterable, Iterator

from django.db.models import QuerySet

from fftable.accounts.models import User
from fftable.archive import bin, shapes
from fftable.archive.models import BinnedMap
from fftable.archive.references import fault, tried, validated
from fftable.campaigns import log
from fftable.campaigns.models import Campaign
from fftable.encounters import preparations
from fftable.maps import drafts, library
from fftable.maps.models import StoredMap
from fftable.storage.pacing import briefly
from fftable.web.writes import Notice
from rules.files.maps import named
from rules.grid.files import map_document, read_map
from rules.grid.maps import Map


def written(campaign: Campaign) -> Iterator[dict[str, object]]:
    for each in library.saved(campaign).values_list("map", flat=True).iterator(5):
        yield {"map": each}
    for at, each in enumerate(
        preparations.saved(campaign).values_list("map", flat=True).iterator(5), 1
    ):
        if each:
            yield {"map": each, "encounter": at}


def read(file: shapes.File) -> Iterator[tuple[int, Map]]:
    """Each after the number of its encounter, or 0."""
    kept = 0
    for at, raw in enumerate(file.maps, 1):
        given = validated(shapes.StoredMap, raw, f"maps.{at}")
        kept += not given.encounter
        if given.encounter > len(file.encounters):
            raise fault(f"maps.{at}.encounter", "there is no such encounter")
        if kept > library.MAX_MAPS:
            raise fault("maps", f"a campaign keeps {library.MAX_MAPS} maps")
        with tried(f"maps.{at}.map"):
            found = named(read_map(given.map))
            if given.encounter:
                found.require_ground()
        yield given.encounter, found


def add(campaign: Campaign, maps: Iterable[tuple[int, Map]]) -> None:
    """After the encounters."""
    keys = list(preparations.saved(campaign).values_list("pk", flat=True))
    for encounter, each in maps:
        with briefly():
            if encounter:
                preparations.saved(campaign).filter(pk=keys[encounter - 1]).update(
                    map=map_document(each)
                )
            else:
                library.row_for(campaign, each).save()


def of(user: User) -> QuerySet[BinnedMap]:
    return bin.of_gm(BinnedMap.objects.all(), user)


def delete(row: StoredMap) -> Notice:
    BinnedMap.objects.create(campaign=row.campaign, name=row.name, values=bin.values_of(row))
    drafts.edits(row).delete()
    row.delete()
    log.wake(row.campaign, players=[])
    return bin.farewell(row)


def restore(binned: BinnedMap) -> Notice:
    """Call this with its campaign locked."""
    campaign = binned.campaign
    library.require_room(campaign)
    StoredMap.objects.create(campaign=campaign, **binned.values)
    binned.delete()
    log.wake(campaign, players=[])
    return Notice(f"{binned} is back among the maps of {campaign}.")
