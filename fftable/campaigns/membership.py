"""Founding a campaign, and people joining, rejoining and leaving it."""

from datetime import timedelta

from django.utils import timezone

from fftable.accounts.models import User
from fftable.campaigns import app_gm, log, party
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


def remove(member: Membership, *, keep_copies: bool = False) -> None:
    """The member takes their own heroes with them. With `keep_copies`, so does the party."""
    campaign = member.campaign
    if member.is_gm:
        raise Refused("The GM cannot leave their own campaign. Hand it over or step down first.")
    if member.is_organiser:
        app_gm.pass_on(member)
    for party_member in campaign.party_members.filter(hero__owner=member.user):
        party.dismiss(campaign, party_member)
        if keep_copies and not party_member.lent:
            _keep_copy(campaign, party_member.hero_id)
    member.delete()
    relay.dismiss(campaign.pk, member.user_id)
    log.announce(campaign, f"{member.user} leaves the table.", "quiet")


def _keep_copy(campaign: Campaign, original: int) -> None:
    """The copy is the GM's, on offer, and keeps this table's waivers."""
    hero, gm = Hero.objects.get(pk=original), party.head_gm(campaign).user
    if gm.heroes.count() >= MAX_HEROES:
        raise Refused(f"{gm} has {MAX_HEROES} heroes, so there is no room for a copy of {hero}.")
    hero.pk, hero.code, hero.owner = None, new_code(), gm
    hero.save()
    campaign.party_members.create(hero=hero, lent=True)
    log.announce(campaign, f"A copy of {hero} stays, free for someone else to play.", "quiet")


def set_invitation(campaign: Campaign, secret: str) -> None:
    """With no secret, nobody can join. Requests that came by the old one are void."""
    SeatRequest.objects.filter(seat__campaign=campaign).delete()
    campaign.invitation = secret
    campaign.save(update_fields=["invitation"])
    show_invitation(campaign, shown=False)


def show_invitation(campaign: Campaign, *, shown: bool) -> None:
    """On the display."""
    if shown and not campaign.invitation:
        raise Refused("The invitation is revoked. Make a new one under Members and GMs.")
    campaign.invitation_shown = shown
    campaign.save(update_fields=["invitation_shown"])
    log.wake(campaign, players=[SPECTATOR])


def set_display(campaign: Campaign, secret: str) -> None:
    """Every screen that shows the old link stops. With no secret, there is no link."""
    campaign.display = secret
    campaign.save(update_fields=["display"])
    relay.dismiss(campaign.pk, SPECTATOR)
    show_invitation(campaign, shown=False)


def check_returnable(member: Membership) -> None:
    """Only a seat that nobody could sign in to may pass to someone else."""
    if member.is_gm or not member.user.is_guest:
        raise Refused(f"{member} has an account, and can sign in with it.")
    if member.user.has_password:
        raise Refused(f"{member} has a password, and can sign in with it.")


def issue_rejoin(member: Membership) -> None:
    check_returnable(member)
    member.rejoin, member.rejoin_until = new_secret(), timezone.now() + REJOIN_LIFETIME
    member.save()
    log.wake(member.campaign, players=[])


def revoke_rejoin(member: Membership) -> None:
    member.rejoin, member.rejoin_until = "", None
    member.save()
    log.wake(member.campaign, players=[])
