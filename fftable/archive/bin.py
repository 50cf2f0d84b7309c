"""Deleted heroes and saved encounters, what each person may bring back, and emptying the bin."""

from datetime import datetime
from typing import TypeVar

from django.db import transaction
from django.db.models import Model, Q, QuerySet
from django.utils import timezone

from fftable.accounts.models import User
from fftable.archive import scrap
from fftable.archive.models import (
    DAYS,
    LIFETIME,
    BinnedCampaign,
    BinnedHero,
    BinnedPart,
    BinnedPlan,
    FormerSeat,
)
from fftable.campaigns import log, party
from fftable.campaigns.models import MAX_PARTY, Campaign, PartyMember
from fftable.characters import homemade
from fftable.characters.creating import MAX_HEROES
from fftable.characters.models import Hero
from fftable.encounters import preparations
from fftable.encounters.models import PreparedEncounter
from fftable.web.writes import Notice, Refused
from rules.core.log import LogLine

Part = TypeVar("Part", bound=BinnedPart)

GONE = "That is no longer among the things that you can bring back."


def oldest() -> datetime:
    return timezone.now() - LIFETIME


def heroes_of(user: User) -> QuerySet[BinnedHero]:
    return BinnedHero.objects.filter(owner=user, deleted__gt=oldest())


def of_gm(rows: QuerySet[Part], user: User) -> QuerySet[Part]:
    return rows.filter(
        campaign__memberships__user=user, campaign__memberships__is_gm=True, deleted__gt=oldest()
    )


def prepared_of(user: User) -> QuerySet[BinnedPlan]:
    return of_gm(BinnedPlan.objects.all(), user)


def managers() -> QuerySet[FormerSeat]:
    """The seats of the people who may bring a campaign back. A GM who is a guest is the app."""
    people = Q(is_gm=True, user__is_guest=False) | Q(is_organiser=True, user__isnull=False)
    return FormerSeat.objects.filter(people)


def campaigns_of(user: User) -> QuerySet[BinnedCampaign]:
    own = managers().filter(user=user).values("binned")
    return BinnedCampaign.objects.filter(pk__in=own, deleted__gt=oldest())


def farewell(name: object) -> Notice:
    return Notice(
        f"{name} is deleted. For {DAYS} days you can bring it back from Recently deleted, "
        "on the home page."
    )


def values_of(row: Model) -> dict[str, object]:
    plain = (each for each in row._meta.concrete_fields if not each.is_relation)
    return {each.name: getattr(row, each.name) for each in plain if not each.primary_key}


def delete_hero(hero: Hero) -> Notice:
    binned = BinnedHero(owner_id=hero.owner_id, name=str(hero), values=values_of(hero))
    binned.follow(hero)
    if party_member := PartyMember.objects.filter(hero=hero).first():
        binned.campaign_id, binned.lent, binned.ally = (
            party_member.campaign_id,
            party_member.lent,
            party_member.ally,
        )
    binned.save()
    hero.delete()
    return farewell(binned)


def restore_hero(binned: BinnedHero) -> Notice:
    """Call this with its campaign locked."""
    if binned.owner.heroes.count() >= MAX_HEROES:
        raise Refused(f"You have {MAX_HEROES} heroes, which is the limit. Delete one first.")
    hero = Hero.objects.create(owner=binned.owner, edition_id=binned.edition_id, **binned.values)
    news = _return_to_party(hero, binned, binned.campaign) if binned.campaign else ""
    if not PartyMember.objects.filter(hero=hero).exists():
        homemade.leave(hero)
    binned.delete()
    return Notice(f"{hero} is back{news}.")


def _return_to_party(hero: Hero, binned: BinnedHero, campaign: Campaign) -> str:
    member = campaign.memberships.filter(user=hero.owner).first()
    if not member:
        return ", but not in the party, since you are no longer at that table"
    if campaign.party_members.count() >= MAX_PARTY:
        return f", but not in the party of {campaign}, which is full"
    lent, ally = member.is_gm and binned.lent, member.is_gm and binned.ally
    campaign.party_members.create(hero=hero, lent=lent, ally=ally)
    waiting = party.adopt(campaign, hero)
    hero.save()
    log.write(campaign, [LogLine(f"{hero} is back in the party.", True, "quiet"), *waiting])
    return f" in the party of {campaign}"


def delete_prepared(prepared: PreparedEncounter) -> Notice:
    BinnedPlan.objects.create(
        campaign=prepared.campaign, name=prepared.name, values=values_of(prepared)
    )
    prepared.delete()
    log.wake(prepared.campaign, players=[])
    return farewell(prepared)


def restore_prepared(binned: BinnedPlan) -> Notice:
    """Call this with its campaign locked."""
    campaign = binned.campaign
    preparations.added(PreparedEncounter(campaign=campaign, **binned.values))
    binned.delete()
    log.wake(campaign, players=[])
    return Notice(f"{binned} is back among the encounters of {campaign}.")


def destroy(campaigns: QuerySet[BinnedCampaign]) -> None:
    """Each is looked for again under its lock, in case it has just been brought back."""
    for key in list(campaigns.order_by("campaign").values_list("campaign", flat=True)):
        with transaction.atomic():
            campaign = Campaign.objects.select_for_update().filter(pk=key).first()
            app = FormerSeat.objects.filter(binned__campaign=key, is_gm=True, user__is_guest=True)
            stand_ins = list(app.values_list("user", flat=True))
            if campaign and campaigns.filter(campaign=campaign).delete()[0]:
                User.objects.filter(pk__in=stand_ins).delete()
                scrap.discard(campaign)
