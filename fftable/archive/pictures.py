"""Pictures in a campaign file, and clearing away those that nothing can show again."""

import json
from collections.abc import Iterable, Iterator
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from fftable.activities.models import Block
from fftable.archive import shapes
from fftable.archive.models import BinnedCreation, BinnedHero, BinnedMap, BinnedPlan
from fftable.archive.references import fault, tried, validated
from fftable.campaigns.models import Campaign
from fftable.characters.models import Hero
from fftable.gallery import places
from fftable.journal.models import Revision
from fftable.pictures import albums, carrying
from fftable.pictures.models import Picture
from fftable.pictures.preparing import Prepared
from fftable.pictures.uses import USES
from fftable.storage.pacing import briefly, snapshot
from rules.core.pictures import pictures_in

# Long enough for a form that was left open, and for a change of mind.
GRACE = timedelta(days=7)


def written(campaign: Campaign) -> Iterator[dict[str, str]]:
    keys = _outside_the_bin(campaign)
    for each in albums.of(campaign.code):
        if each.key in keys:
            yield {"key": each.key, "use": each.use, "data": carrying.written(each)}


def read(items: Iterable[object]) -> Iterator[tuple[str, Prepared]]:
    keys, size = set[str](), 0
    for at, raw in enumerate(items, 1):
        given = validated(shapes.Picture, raw, f"pictures.{at}")
        if given.key in keys:
            raise fault(f"pictures.{at}.key", "an earlier entry has the same")
        with tried(f"pictures.{at}.data"):
            made = carrying.read(given.data, USES[given.use])
        keys.add(given.key)
        size += made.size
        # Encoded afresh, a full album can come out a little larger.
        if size > 1.25 * albums.QUOTA:
            raise fault("pictures", f"they are over the limit of {albums.QUOTA // 10**6} MB")
        yield given.key, made


def _named_in(texts: Iterable[str]) -> set[str]:
    return {key for text in texts for key in pictures_in(text)}


def _outside_the_bin(campaign: Campaign) -> set[str]:
    """Those in use, and those that an earlier version or an undo can bring back."""
    earlier = Revision.objects.filter(note__campaign=campaign, note__binned=False)
    blocks = Block.objects.filter(activity__campaign=campaign, activity__open=True)
    texts = (rows.values_list("text", flat=True).iterator(20) for rows in (earlier, blocks))
    return set(places.in_use(campaign)).union(*map(_named_in, texts))


def _in_the_bin(campaign: Campaign) -> Iterator[str]:
    for model in (BinnedPlan, BinnedMap, BinnedCreation):
        yield from (json.dumps(each.values) for each in model.objects.filter(campaign=campaign))
    edits = campaign.map_edits.filter(before__has_key="picture")
    yield from map(json.dumps, edits.values_list("before__picture", "after__picture"))
    for note in campaign.notes.filter(binned=True).only("text").iterator(20):
        yield note.text
        yield from note.revisions.values_list("text", flat=True)


def sweep() -> None:
    """Part of the hourly pruning. Only a picture that was last needed long ago is looked into."""
    old = Picture.objects.filter(needed__lt=timezone.now() - timedelta(days=1))
    for campaign in Campaign.objects.filter(code__in=old.values("album")):
        _sweep(campaign)
    with snapshot():
        orphans = _orphans()
    for key in orphans:
        with briefly():
            Picture.objects.filter(pk=key).delete()


def _needed(campaign: Campaign) -> set[str]:
    """Of those that it has. Its text can name more keys than a query can."""
    named = _outside_the_bin(campaign) | _named_in(_in_the_bin(campaign))
    return named.intersection(albums.of(campaign.code).values_list("key", flat=True))


def _sweep(campaign: Campaign) -> None:
    """What is to go is looked for again under the lock, in case it has just been put to use."""
    album, now = albums.of(campaign.code), timezone.now()
    album.filter(key__in=_needed(campaign)).update(needed=now)
    idle = album.filter(needed__lt=now - GRACE)
    if idle.exists():
        with transaction.atomic():
            list(Campaign.objects.select_for_update(no_key=True).filter(pk=campaign.pk))
            idle.exclude(key__in=_needed(campaign)).delete()


def _orphans() -> list[int]:
    """Those whose campaign or hero is gone for good."""
    album = OuterRef("album")
    owned = Exists(Campaign.objects.filter(code=album)) | Exists(Hero.objects.filter(code=album))
    binned = set(BinnedHero.objects.values_list("values__portrait", flat=True))
    return [each.pk for each in Picture.objects.filter(~owned) if each.key not in binned]
