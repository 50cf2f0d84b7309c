"""Handing a campaign's home-made content to its table."""

from django.db.models import Exists, OuterRef, QuerySet

from fftable.campaigns.models import Campaign
from fftable.characters.homemade import edition_of
from fftable.characters.models import Edition, Hero
from rules.core.content.packs import Pack


def publish(campaign: Campaign, pack: Pack) -> None:
    """Heroes in a battle follow when it is finished."""
    campaign.edition = edition_of(pack)
    campaign.save(update_fields=["edition"])
    for hero in Hero.objects.filter(party_member__campaign=campaign, in_battle=False):
        hero.follow(campaign)
        hero.save(update_fields=["edition", "choices", "play"])
    sweep()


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
