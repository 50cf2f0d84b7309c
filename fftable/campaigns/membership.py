"""Founding a campaign, and people joining, rejoining and leaving it."""

from datetime import timedelta

from django.utils import timezone

from fftable.accounts.models import User
from fftable.campaigns import log, party
from fftable.campaigns.models import Campaign, Membership, SeatRequest
from fftable.characters.creating import MAX_HEROES
from fftable.characters.models import Hero
from fftable.live import relay
from fftable.live.tickets import SPECTATOR
from fftable.web.codes import new_code, new_secret
from fftable.web.writes import Refused
from rules import systems

REJOIN_LIFETIME = timedelta(hours=24)


def found(gm: User, name: str, system: str) -> Campaign:
    if gm.is_guest:
        raise Refused("Running a campaign takes an account, and you are a guest.")
    campaign = Campaign.objects.create(name=name, system=systems.game(system).KEY)
    Membership.objects.create(campaign=campaign, user=gm, is_gm=True)
    return campaign


def rename(campaign: Campaign, name: str) -> None:
    campaign.name = name
    campaign.save(update_fields=["name"])
    log.wake(campaign)


def join(campaign: Campaign, user: User) -> None:
    Membership.objects.create(campaign=campaign, user=user)
    log.announce(campaign, f"{user} sits down at the table.", "quiet")


def remove(seat: Membership, *, keep_copies: bool = False) -> None:
    """The member takes their own heroes with them. With `keep_copies`, so does the party."""
    campaign = seat.campaign
    if seat.is_gm:
        raise Refused("The GM cannot leave their own campaign. Hand it over or step down first.")
    for place in campaign.places.filter(hero__owner=seat.user):
        party.dismiss(campaign, place)
        if keep_copies and not place.lent:
            _keep_copy(campaign, place.hero_id)
    seat.delete()
    relay.dismiss(campaign.pk, seat.user_id)
    log.announce(campaign, f"{seat.user} leaves the table.", "quiet")


def _keep_copy(campaign: Campaign, original: int) -> None:
    """The copy is the GM's, on offer, and keeps this table's waivers."""
    hero, gm = Hero.objects.get(pk=original), party.head_gm(campaign).user
    if gm.heroes.count() >= MAX_HEROES:
        raise Refused(f"{gm} has {MAX_HEROES} heroes, so there is no room for a copy of {hero}.")
    hero.pk, hero.code, hero.owner = None, new_code(), gm
    hero.save()
    campaign.places.create(hero=hero, lent=True)
    log.announce(campaign, f"A copy of {hero} stays, free for someone else to play.", "quiet")


def set_invitation(campaign: Campaign, secret: str) -> None:
    """With no secret, nobody can join. Requests that came by the old one are void."""
    SeatRequest.objects.filter(seat__campaign=campaign).delete()
    campaign.invitation = secret
    campaign.save(update_fields=["invitation"])
    log.wake(campaign, players=[])


def set_display(campaign: Campaign, secret: str) -> None:
    """Every screen that shows the old link stops. With no secret, there is no link."""
    campaign.display = secret
    campaign.save(update_fields=["display"])
    relay.dismiss(campaign.pk, SPECTATOR)
    log.wake(campaign, players=[])


def check_returnable(seat: Membership) -> None:
    """Only a seat that nobody could sign in to may pass to someone else."""
    if seat.is_gm or not seat.user.is_guest:
        raise Refused(f"{seat} has an account, and can sign in with it.")
    if seat.user.has_password:
        raise Refused(f"{seat} has a password, and can sign in with it.")


def issue_rejoin(seat: Membership) -> None:
    check_returnable(seat)
    seat.rejoin, seat.rejoin_until = new_secret(), timezone.now() + REJOIN_LIFETIME
    seat.save()
    log.wake(seat.campaign, players=[])


def revoke_rejoin(seat: Membership) -> None:
    seat.rejoin, seat.rejoin_until = "", None
    seat.save()
    log.wake(seat.campaign, players=[])
