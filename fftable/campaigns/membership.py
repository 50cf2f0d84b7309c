"""Founding a campaign, and people joining, rejoining and leaving it."""

from datetime import timedelta

from django.utils import timezone

from fftable.accounts.models import User
from fftable.campaigns import log, party, whispers
from fftable.campaigns.models import MAX_NAME, MAX_SEATS, Campaign, Seat
from fftable.live import relay
from fftable.live.tickets import SPECTATOR
from fftable.web.codes import new_secret
from fftable.web.writes import Refused
from rules import systems
from rules.shapes.words import as_line

REJOIN_LIFETIME = timedelta(hours=24)


def _checked_name(text: str) -> str:
    name = as_line(text)
    if not 1 <= len(name) <= MAX_NAME:
        raise Refused(f"A campaign's name takes 1 to {MAX_NAME} characters.")
    return name


def found(gm: User, name: str, system: str) -> Campaign:
    if gm.is_guest:
        raise Refused("Running a campaign takes an account, and you are a guest.")
    campaign = Campaign.objects.create(name=_checked_name(name), system=systems.game(system).KEY)
    Seat.objects.create(campaign=campaign, user=gm, is_gm=True)
    return campaign


def rename(campaign: Campaign, name: str) -> None:
    campaign.name = _checked_name(name)
    campaign.save(update_fields=["name"])
    log.wake(campaign)


def why_not_join(campaign: Campaign, guest_name: str = "") -> str:
    names = [name.casefold() for name in campaign.seats.values_list("user__name", flat=True)]
    if len(names) >= MAX_SEATS:
        return f"This table has {MAX_SEATS} members, which is the limit."
    if guest_name.casefold() in names:
        return (
            f"Someone called {guest_name} is at this table already. Use another name, or if that "
            "is you on another device, ask the GM for a rejoin link."
        )
    return ""


def join(campaign: Campaign, user: User) -> None:
    Seat.objects.create(campaign=campaign, user=user)
    log.announce(campaign, f"{user} sits down at the table.", "quiet")


def remove(seat: Seat) -> None:
    campaign = seat.campaign
    if seat.is_gm:
        raise Refused("The GM cannot leave their own campaign. Hand it over or step down first.")
    for place in campaign.places.filter(hero__owner=seat.user):
        party.dismiss(campaign, place)
    seat.delete()
    relay.dismiss(campaign.pk, seat.user_id)
    log.announce(campaign, f"{seat.user} leaves the table.", "quiet")


def set_invitation(campaign: Campaign, secret: str) -> None:
    """With no secret, nobody can join."""
    campaign.invitation = secret
    campaign.save(update_fields=["invitation"])
    log.wake(campaign, players=[])


def set_display(campaign: Campaign, secret: str) -> None:
    """Every screen that shows the old link stops. With no secret, there is no link."""
    campaign.display = secret
    campaign.save(update_fields=["display"])
    relay.dismiss(campaign.pk, SPECTATOR)
    log.wake(campaign, players=[])


def issue_rejoin(seat: Seat) -> None:
    if not seat.user.is_guest:
        raise Refused(f"{seat.user} has an account, and can sign in with it.")
    seat.rejoin, seat.rejoin_until = new_secret(), timezone.now() + REJOIN_LIFETIME
    seat.save()
    log.wake(seat.campaign, players=[])


def revoke_rejoin(seat: Seat) -> None:
    seat.rejoin, seat.rejoin_until = "", None
    seat.save()
    log.wake(seat.campaign, players=[])


def rejoin(seat: Seat) -> User:
    """The seat and its heroes pass to a new guest, so the link opens this campaign alone."""
    lost, campaign = seat.user, seat.campaign
    seat.user = User.objects.create_guest(lost.name, rejoined=True)
    seat.rejoin, seat.rejoin_until = "", None
    seat.save()
    whispers.leave_behind(seat)
    lost.heroes.filter(place__campaign=campaign).update(owner=seat.user)
    relay.dismiss(campaign.pk, lost.pk)
    log.announce(campaign, f"{lost} is back on another device.", "quiet")
    return seat.user
