"""Handing a campaign's home-made content to its table."""

import hashlib

from django.db.models import Exists, OuterRef, QuerySet

from fftable.campaigns import house
from fftable.campaigns.models import Campaign
from fftable.characters.models import Edition
from rules.shapes.events import Event
from rules.shapes.packs import NO_PACK, Pack


def publish(campaign: Campaign, pack: Pack) -> list[Event]:
    """Returns word of the heroes who no longer fit."""
    campaign.edition = None if pack == NO_PACK else edition_of(pack)
    campaign.save(update_fields=["edition"])
    spoilt = house.follow(campaign)
    sweep()
    return spoilt


def edition_of(pack: Pack) -> Edition:
    """Locked, so that another campaign with the same content cannot sweep it away meanwhile."""
    digest = hashlib.sha256(pack.text.encode()).hexdigest()
    editions = Edition.objects.select_for_update(no_key=True)
    return editions.get_or_create(digest=digest, defaults={"text": pack.text})[0]


def sweep() -> None:
    idle = list(_unused().select_for_update(skip_locked=True).values_list("pk", flat=True))
    if idle:
        _unused().filter(pk__in=idle).delete()


def _unused() -> QuerySet[Edition]:
    found = Edition.objects.all()
    for link in Edition._meta.get_fields(include_hidden=True):
        if link.one_to_many and isinstance(link.related_model, type):
            users = link.related_model._base_manager.filter(edition=OuterRef("pk"))
            found = found.filter(~Exists(users))
    return found
